"""Files of rooms, as each format wrote them. Add a sample for a new format; edit none."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from gofish_core.hosts.rooms.store import SCHEMA_VERSION, default_path
from gofish_core.locale import speaking
from gofish_core.rooms.classroom import by_name
from tests.hosts.rooms.serving import Server, on_a_loop

TABLE = "CREATE TABLE rooms (code TEXT PRIMARY KEY, changed, revision, kind, keys, data)"


@pytest.mark.parametrize("version", range(1, SCHEMA_VERSION + 1))
@on_a_loop
async def test_stored_rooms_open_whole(version, monkeypatch, tmp_path):
    monkeypatch.setenv("GOFISH_DATA_DIR", str(tmp_path))
    rows = json.loads(Path(__file__).with_name(f"rooms_{version}.json").read_bytes())
    with closing(sqlite3.connect(default_path(), isolation_level=None)) as database:
        database.executescript(f"{TABLE}; PRAGMA user_version = {version}")
        insert = f"INSERT INTO rooms VALUES (:code, {time.time()}, 0, :kind, :keys, :data)"
        database.executemany(insert, rows)

    async with Server() as server:
        rooms = [(await server.hub.store.load(row["code"])).room for row in rows]
        for row, room in zip(rows, rooms, strict=True):
            assert list(map(list, room.members)) == json.loads(row["data"])["members"]
            assert row["shows"] in (await server.enter(row["code"], secret="guest")).html
            assert "notice" not in (await server.enter(row["code"], secret="host")).greeting
            again = type(room).from_data(json.loads(json.dumps(room.to_data())))
            assert again.to_data() == room.to_data()

    voting, playing, at_tables, _ = rooms
    assert next(iter(voting.polls.values())).counts == (1, 1)
    assert (voting.answer.right, str(voting.answer.reason)) == ((1,), "Bo has no sevens.")
    with speaking("es"):
        assert str(voting.poll.choices[0]) == ("Toma" if version >= 3 else "Here you are")
    assert next(iter(voting.polls.values())).answer.right == (1,)
    replies = list(map(str, voting.answer.replies))
    assert replies == (["He has none.", "Bo has no sevens."] if version >= 4 else [])
    named = [it.ballots for it in by_name.named_polls(voting)]
    assert named == ([((1, 1), (2, 0))] if version >= 3 else [])
    erased = [(it.lesson, it.step, it.tally) for it in voting.polls.values() if it.erased_voters]
    assert erased == ([("Clues", 4, (0, 2))] if version >= 4 else [])
    assert playing.duel.last_vote.answered == 1
    assert playing.duel.last_vote.answer.right == (0,)
    room, late = at_tables.joined("Late")
    assert (room.tables.places[late], room.seating(1).tables.places[1]) == (1, 0)
