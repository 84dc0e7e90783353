"""Getting into a room and acting in it, through real sockets on loopback."""

import asyncio
import gzip
import os
import random
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from gofish_core.hosts.rooms import invites, limits
from gofish_core.hosts.rooms.live import ELSEWHERE, REMOVED
from gofish_core.rooms import room as rooms
from tests.hosts.rooms.serving import THOUGHT_ENDS, Server, eventually, on_a_loop
from tests.room_client import FRIENDS, Client, fetch, open_room


def test_a_code_survives_the_way_people_type_it():
    dice = random.Random(1)
    for _ in range(200):
        code = invites.new_code()
        typed = "".join(dice.choice([it, it.lower()]) + dice.choice(" -–\u00a0") for it in code)
        assert invites.tidy_code(typed) == code
        assert invites.tidy_code(f" http://host:1/gofish/join/{code}/\n") == code
    assert invites.tidy_code("5286u\uff43") == "SZBGVC"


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
async def test_a_removed_guest_is_told_and_stays_out():
    async with Server() as server:
        code, host = await server.hosted()
        guest = await server.enter(code, name="Ada")
        await host.do("remove", member=1)
        assert (await guest.reply())["gone"] == REMOVED
        again = await server.enter(code, secret=guest.greeting["secret"])
        assert again.greeting == {"gone": REMOVED, "cause": "removed"}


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
        assert await first.reply() == {"gone": ELSEWHERE, "cause": "elsewhere"}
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
