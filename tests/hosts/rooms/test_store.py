"""Rooms on disk: restarts, two servers, damage and deletion."""

import os
import re
import sqlite3
from contextlib import closing

import pytest

from gofish_core.hosts.rooms import limits
from gofish_core.hosts.rooms.live import CLOSED, REMOVED, farewell
from gofish_core.hosts.rooms.store import default_path
from tests.hosts.rooms.serving import Server, on_a_loop, sql
from tests.room_client import open_room

ENDED = farewell("lost")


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
        closed = {"gone": CLOSED, "cause": "closed"}
        assert await teacher.do("end") == await pupil.reply() == closed
        late = await server.enter(code, secret=pupil.greeting["secret"])
        assert late.greeting == {"gone": ENDED, "cause": "lost"}
        assert not sql("SELECT * FROM rooms")
        assert "No room" in (await server.enter(code, name="Bo")).greeting["gone"]
