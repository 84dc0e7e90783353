"""The rooms' server, through real sockets on loopback, with a room that only counts."""

import asyncio
import gzip
import os
import random
import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import wraps

import pytest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application
from websockets.exceptions import ConnectionClosed, InvalidStatus

from gofish_core.hosts.rooms import invites, limits
from gofish_core.hosts.rooms.handler import Hosting
from gofish_core.hosts.rooms.hub import Hub
from gofish_core.hosts.rooms.live import ELSEWHERE, ENDED, REMOVED
from gofish_core.hosts.rooms.routes import routes
from gofish_core.hosts.rooms.store import Store, default_path
from gofish_core.rooms import room as rooms
from gofish_core.rooms.kinds import KINDS, page_for
from tests.room_client import FRIENDS, Client, fetch, open_room

THOUGHT_ENDS = threading.Event()


@dataclass(frozen=True, kw_only=True)
class Counter(rooms.Room):
    kind = "counter"
    count: int = 0
    padding: int = 0

    @classmethod
    def opened(cls, wishes):
        return cls(**(wishes or {}))

    def timers(self):
        def think():
            THOUGHT_ENDS.wait(20)
            return lambda room: replace(room, count=100)

        return {"negative": rooms.Timer(0, think)} if self.count < 0 else {}

    def to_data(self):
        return {**super().to_data(), "count": self.count, "padding": self.padding}

    @classmethod
    def from_data(cls, data):
        return cls(**cls.membership(data), count=data["count"], padding=data["padding"])


@dataclass(frozen=True)
class CounterPage(rooms.Page):
    moves = frozenset({"add"})
    room: Counter
    member: int
    invite: rooms.Invite

    position = looks = property(lambda self: self.room.count)

    def seeing(self, room, online):
        return replace(self, room=room)

    def chore(self):
        return None if THOUGHT_ENDS.is_set() else lambda: THOUGHT_ENDS.wait(20)

    def on_add(self, note: str = ""):
        return replace(self, room=replace(self.room, count=self.room.count + 1))

    def on_remove(self, member: int):
        return replace(self, room=self.room.without(member))

    def on_break(self):
        raise KeyError("the queen of spades")

    def html(self):
        link, local = self.invite.link, self.invite.local_only
        return f"[{self.room.count}] #{self.member} {link} {local} {'x' * self.room.padding}"


page_for.register(Counter, CounterPage)


class Server:
    def __init__(self, may_host=lambda request: True, public_address=None):
        self.hub = Hub(Store(default_path()))
        hosting = Hosting(self.hub, "/a+b/", may_host, public_address)
        self.app = Application(routes(hosting), last_activity_times={})
        self.http = HTTPServer(self.app)
        [socket] = bind_sockets(0, "127.0.0.1")
        self.http.add_socket(socket)
        self.origin = f"http://127.0.0.1:{socket.getsockname()[1]}"
        self.url = f"{self.origin}/a+b/"
        self.clients = []

    async def enter(self, code, options=None, **who):
        self.clients.append(client := await Client.enter(self.url, code, options, **who))
        return client

    async def hosted(self, kind="counter", **wishes):
        opened = await open_room(self.url, kind, wishes)
        return opened["code"], await self.enter(opened["code"], secret=opened["secret"])

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        THOUGHT_ENDS.set()
        self.http.stop()
        for client in self.clients:
            client.socket.transport.abort()
        await eventually(lambda: not self.hub.connections)
        await self.http.close_all_connections()
        self.hub.store.close()


@pytest.fixture(autouse=True)
def counting_rooms(monkeypatch, tmp_path):
    monkeypatch.setenv("GOFISH_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setitem(KINDS, "counter", Counter)
    THOUGHT_ENDS.clear()


def on_a_loop(test):
    @wraps(test)
    def run(**fixtures):
        # Once a browser test has run, Playwright's loop occupies the main thread.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(**fixtures)).result()

    return run


async def eventually(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


def sql(statement):
    with closing(sqlite3.connect(default_path(), isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def test_a_code_survives_the_way_people_type_it():
    dice = random.Random(1)
    for _ in range(200):
        code = invites.new_code()
        typed = "".join(dice.choice([it, it.lower()]) + dice.choice(" -–\u00a0") for it in code)
        assert invites.tidy_code(typed) == code
        assert invites.tidy_code(f" http://host:1/gofish/join/{code}/\n") == code
    assert invites.tidy_code("5286u\uff43") == "SZBGVC"


@on_a_loop
async def test_a_restart_returns_everyone_to_their_place_and_no_secret_is_on_disk():
    async with Server() as server:
        code, host = await server.hosted()
        guest = await server.enter(code.lower(), name="Ada")
        await guest.do("add")
        await host.sees("[1] #0")
        assert server.app.settings["last_activity_times"]
        secret = guest.greeting["secret"]
        for file in default_path().parent.iterdir():
            assert secret.encode() not in file.read_bytes()
            assert os.name != "posix" or not file.stat().st_mode & 0o077
    async with Server() as server:
        assert "[1] #1" in (await server.enter(code, secret=secret)).html
        assert (await server.enter(code, secret="guess")).greeting["gone"] == REMOVED
        other, _ = await server.hosted()
        assert "gone" in (await server.enter(other, secret=secret)).greeting


@on_a_loop
async def test_clicks_at_once_make_one_move():
    async with Server() as server:
        code, host = await server.hosted()
        clients = [host, await server.enter(code, name="Ada")]
        for client in clients * 2:
            await client.send({"action": {"do": "add"}, "moment": 0})
        replies = [await client.reply() for client in clients * 2]
        assert sum("notice" not in reply for reply in replies) == 1
        assert all("[1]" in client.html for client in clients)


@on_a_loop
async def test_a_failed_store_changes_nothing():
    async with Server() as server:
        code, host = await server.hosted()
        sql("CREATE TRIGGER jam BEFORE UPDATE ON rooms BEGIN SELECT RAISE(FAIL, 'disk full'); END")
        assert "disk full" in (await host.do("add"))["notice"]
        assert "disk full" in (await server.enter(code, name="Ada")).greeting["notice"]
        sql("DROP TRIGGER jam")
        assert "[1] #0" in (await host.do("add"))["html"]
        assert "[1] #1" in (await server.enter(code, name="Ada")).html


@on_a_loop
async def test_two_servers_on_one_file_lose_no_move():
    async with Server() as first, Server() as second:
        code, host = await first.hosted()
        guest = await second.enter(code, name="Ada")
        await guest.do("add")
        assert "moved on" in (await host.do("add"))["notice"]
        await host.sees("[1]")
        assert "[2]" in (await host.do("add"))["html"]


@on_a_loop
async def test_a_newer_file_is_refused_and_left_alone():
    default_path().parent.mkdir()
    sql("PRAGMA user_version = 99")
    before = default_path().read_bytes()
    async with Server() as server:
        assert "newer Go Fish" in (await open_room(server.url, "counter"))["notice"]
    assert default_path().read_bytes() == before


def set_aside():
    return list(default_path().parent.glob("*.damaged-?"))


DAMAGES = {
    "other bytes": lambda saved: b"Dear diary" * 500,
    "no header": lambda saved: bytes(100) + saved[100:],
    "cut short": lambda saved: saved[:5000],
    "a bad page": lambda saved: saved[:4096] + b"\xff" * 4096 + saved[8192:],
    "a bad table": lambda saved: saved.replace(b"revision", b"r\xffvision"),
}


@pytest.mark.parametrize("damage", DAMAGES)
@on_a_loop
async def test_a_damaged_file_is_set_aside_for_a_day_and_the_host_is_told(damage):
    async with Server() as server:
        await server.hosted()
    default_path().write_bytes(damaged := DAMAGES[damage](default_path().read_bytes()))
    async with Server() as server:
        _, host = await server.hosted()
        await server.hub.sweep()
        [aside] = set_aside()
        assert aside.read_bytes() == damaged
        assert f"damaged, and has been set aside as {aside.name}" in host.greeting["notice"]
        assert "[1]" in (await host.do("add"))["html"]
        os.utime(aside, (0, 0))
        await server.hub.sweep()
        assert not set_aside()


@on_a_loop
async def test_a_bad_page_costs_only_the_rooms_on_it():
    async with Server() as server:
        codes = [(await open_room(server.url, "counter"))["code"] for _ in range(80)]
    saved = default_path().read_bytes()
    start = saved.index(f"{codes[40]}".encode(), 3 * 4096) // 4096 * 4096
    spared = [it for it in codes if it.encode() not in saved[start : start + 4096]]
    default_path().write_bytes(saved[:start] + bytes(4096) + saved[start + 4096 :])
    async with Server() as server:
        assert [it for it in codes if await server.hub.store.load(it)] == spared
    assert 40 < len(spared) < 80
    assert set_aside()


@on_a_loop
async def test_a_room_in_use_outlives_its_file():
    async with Server() as server:
        code, host = await server.hosted()
        await host.do("add")
        sql("PRAGMA wal_checkpoint(TRUNCATE)")
        with default_path().open("r+b") as file:
            file.write(b"\xff" * 12288)
        assert "[2]" in (await host.do("add"))["html"]
        assert (await server.hub.store.load(code)).room.count == 2
        assert set_aside()


@pytest.mark.parametrize("change", ["data = '{'", "keys = '7'", "data = CAST(x'ff' AS TEXT)"])
@on_a_loop
async def test_a_damaged_row_costs_only_its_room(change):
    async with Server() as server:
        bad, good = [(await server.hosted())[0] for _ in range(2)]
    sql(f"UPDATE rooms SET {change} WHERE code = '{bad}'")
    async with Server() as server:
        assert "damaged" in (await server.enter(bad, name="Ada")).greeting["gone"]
        assert (await server.enter(good, name="Ada")).html
    assert not set_aside()


@pytest.mark.parametrize("option", ["mode=ro", "mode=rw"], ids=["read-only", "locked"])
@on_a_loop
async def test_a_locked_or_unwritable_file_is_left_alone(option, monkeypatch):
    async with Server() as server:
        code, _ = await server.hosted()
    with closing(sqlite3.connect(default_path())) as other, monkeypatch.context() as patch:
        if option == "mode=rw":
            other.execute("BEGIN IMMEDIATE")
        address, connect = f"{default_path().as_uri()}?{option}", sqlite3.connect
        patch.setattr(
            sqlite3,
            "connect",
            lambda _, **__: connect(address, timeout=0, isolation_level=None, uri=True),
        )
        async with Server() as server:
            assert re.search("locked|readonly", (await open_room(server.url, "counter"))["notice"])
    async with Server() as server:
        assert (await server.enter(code, name="Ada")).html
    assert not set_aside()


@on_a_loop
async def test_an_old_room_is_deleted_with_its_names():
    async with Server() as server:
        code, _ = await server.hosted()
        guest = await server.enter(code, name="Zephyrine")
        sql(f"UPDATE rooms SET changed = changed - {limits.KEEP_HOURS * 3600}")
        _, newer = await server.hosted()
        await server.hub.sweep()
        assert (await guest.reply())["gone"] == ENDED
        assert "[1]" in (await newer.do("add"))["html"]
        assert not any(b"Zephyrine" in it.read_bytes() for it in default_path().parent.iterdir())


@on_a_loop
async def test_a_room_that_its_host_ends_is_deleted_at_once():
    async with Server() as server:
        code, teacher = await server.hosted("class")
        pupil = await server.enter(code, name="Ada")
        assert (await teacher.do("end"))["gone"] == (await pupil.reply())["gone"] == ENDED
        assert not sql("SELECT * FROM rooms")
        assert "No room" in (await server.enter(code, name="Bo")).greeting["gone"]


@on_a_loop
async def test_a_removed_guest_is_told_and_stays_out():
    async with Server() as server:
        code, host = await server.hosted()
        guest = await server.enter(code, name="Ada")
        await host.do("remove", member=1)
        assert (await guest.reply())["gone"] == REMOVED
        again = await server.enter(code, secret=guest.greeting["secret"])
        assert again.greeting["gone"] == REMOVED


@on_a_loop
async def test_only_the_hosts_own_page_opens_a_room_or_a_socket():
    async with Server(may_host=lambda request: False) as server:
        assert "only on the computer" in (await open_room(server.url, "counter"))["notice"]
    async with Server() as server:
        code, _ = await server.hosted()
        for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
            assert "code" not in await open_room(server.url, "counter", headers={"Origin": origin})
            with pytest.raises(InvalidStatus, match="403"):
                await Client.knock(server.url, code, origin=origin)


@on_a_loop
async def test_an_invite_has_the_address_that_others_can_use():
    async with Server() as server:
        code, host = await server.hosted()
        assert f"{server.url}gofish/join/{code} True" in host.html
        proxy = {"X-Forwarded-Host": "hub.example"}
        behind = {"origin": "https://hub.example", "additional_headers": proxy}
        guest = await server.enter(code, behind, name="Ada")
        assert f"https://hub.example/a+b/gofish/join/{code} False" in guest.html
    async with Server(public_address="http://lan.example:8866") as server:
        code, host = await server.hosted()
        assert f"http://lan.example:8866/a+b/gofish/join/{code} False" in host.html


@on_a_loop
async def test_wrong_codes_are_limited_but_the_class_still_gets_in(monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES", 3)
    monkeypatch.setattr(limits, "WRONG_CODES_PER_SECOND", 0)
    monkeypatch.setattr(limits, "SLOWED_TRIES_PER_SECOND", 50)
    async with Server() as server:
        code, _ = await server.hosted()
        tries = [await fetch(f"{server.url}gofish/join/00000{last}") for last in "0134"]
        assert [it.code for it in tries] == [404, 404, 404, 429]
        assert "Too many" in (await server.enter("000000", name="Ada")).greeting["notice"]
        pupils = await asyncio.gather(*(server.enter(code, name=f"P{n}") for n in range(10)))
        assert all(pupil.html for pupil in pupils)
        # Once the queue is full, a right code looks like a wrong one; a secret still gets in.
        monkeypatch.setattr(limits, "LONGEST_WAIT_SECONDS", -1)
        assert (await fetch(f"{server.url}gofish/join/{code}")).code == 429
        assert (await server.enter(code, secret=pupils[0].greeting["secret"])).html


@on_a_loop
async def test_bad_messages_get_a_plain_notice_and_change_nothing():
    async with Server() as server:
        code, host = await server.hosted()
        guest = await server.enter(code, name="Ada")
        for text in ("{", "[" * 3000, b"\xff", "null", '{"action": 1}', '{"open": "x"}'):
            await guest.socket.send(text)
            assert (await guest.reply())["notice"]
        assert (await guest.do("break"))["notice"] == "Something went wrong. Nothing was changed."
        assert "4,000 bytes" in (await guest.do("add", note="x" * 4000))["notice"]
        with pytest.raises(ConnectionClosed, match="1009"):
            await guest.do("add", note=os.urandom(20_000).hex())
        assert "[1]" in (await host.do("add", note=os.urandom(150_000).hex()))["html"]
        for kind, wishes in (("other", None), ("friends", None), ("friends", {"rules": 1})):
            assert "went wrong" not in (await open_room(server.url, kind, wishes))["notice"]


@on_a_loop
async def test_too_much_of_anything_is_refused_with_its_limit(monkeypatch):
    for name, most in {"ROOMS": 1, "WINDOWS_PER_GUEST": 1, "MESSAGE_BURST": 3}.items():
        monkeypatch.setattr(limits, name, most)
    monkeypatch.setattr(rooms, "MAX_GUESTS", 1)
    async with Server() as server:
        code, _ = await server.hosted()
        assert "1 rooms already" in (await open_room(server.url, "counter"))["notice"]
        first = await server.enter(code, name="Ada")
        assert "1 guests" in (await server.enter(code, name="Bo")).greeting["notice"]
        second = await server.enter(code, secret=first.greeting["secret"])
        assert await first.reply() == {"gone": ELSEWHERE, "forget": False}
        for _ in range(50):
            await second.send({"ping": True})
        assert "too quick" in (await second.until(bool))["notice"]
        monkeypatch.setattr(limits, "CONNECTIONS", 2)
        late = await Client.knock(server.url, code)
        assert "2 connections" in (await late.next())["notice"]


@on_a_loop
async def test_a_silent_stranger_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.05)
    async with Server() as server:
        with pytest.raises(ConnectionClosed):
            await (await Client.knock(server.url, "000000")).next()
        assert not server.hub.strangers


@on_a_loop
async def test_a_slow_guest_is_skipped_then_caught_up_or_dropped(monkeypatch):
    async with Server() as server:
        code, host = await server.hosted(padding=1_000_000)
        slow = await server.enter(code, {"compression": None, "max_queue": None}, name="Slow")
        slow.socket.transport.pause_reading()
        for _ in range(30):
            await host.do("add")
        slow.socket.transport.resume_reading()
        drawings = 0
        while "[30]" not in slow.html:
            drawings += "html" in await slow.next()
        assert drawings < 25

        monkeypatch.setattr(limits, "STALLED_SECONDS", 0.3)
        slow.socket.transport.pause_reading()
        for _ in range(100):
            if server.hub.connections == 2:
                await host.do("add")
        await eventually(lambda: server.hub.connections == 1)


@on_a_loop
async def test_long_thinking_holds_up_nobody():
    async with Server() as server:
        _, waiting = await server.hosted(count=-5)
        _, working = await server.hosted()
        await working.send({"chore": True})
        assert "[1]" in (await working.do("add"))["html"]
        assert "[-4]" in (await waiting.do("add"))["html"]
        THOUGHT_ENDS.set()
        assert (await working.reply())["worked"]
        await waiting.sees("[100]")


@on_a_loop
async def test_a_move_out_of_turn_is_refused():
    async with Server() as server:
        code, host = await server.hosted("friends", **FRIENDS)
        guest = await server.enter(code, name="Ada")
        assert "Only the host" in (await guest.do("start"))["notice"]
        await host.do("start")
        await guest.sees("gf-hand")
        room = (await server.hub.store.load(code)).room
        turn = room.shared_game.game.turn
        other, hand = (guest, host)[turn], room.shared_game.game.hands[1 - turn]
        await other.do("pick", wanted=hand[0].rank)
        await other.do("ask", target=turn)
        assert (await server.hub.store.load(code)).room == room


@on_a_loop
async def test_the_guest_page_is_strict_light_and_forgiving():
    async with Server() as server:
        code, _ = await server.hosted()
        moved = await fetch(f"{server.url}gofish/join?code={code[:3].lower()}+-{code[3:]}")
        page = await fetch(server.origin + moved.headers["Location"])
        assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
        assert b"Your name" in page.body
        weight = 0
        for path in set(re.findall(r'"(/[^"]*/assets/[^"]*)"', page.body.decode())):
            zipped = {"headers": {"Accept-Encoding": "gzip"}, "decompress_response": False}
            asset = await fetch(server.origin + path, **zipped)
            assert gzip.decompress(asset.body)
            assert "immutable" in asset.headers["Cache-Control"]
            weight += len(asset.body)
        assert 0 < weight < 80_000
        wrong = await fetch(f"{server.url}gofish/join?code=%22%3E%3Cimg%3E")
        assert b'value="&#34;&gt;&lt;img&gt;"' in wrong.body
