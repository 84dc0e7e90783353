"""What users stored must open in every later release. Add a file for a new version; edit none."""

import json
from html import unescape
from pathlib import Path

import pytest

from gofish_core import Game
from gofish_core.activities import links
from gofish_core.engine import saves
from gofish_core.rooms.kinds import KINDS, page_for
from gofish_core.rooms.room import Invite
from tests.notebook_cells import activities

FILES = sorted(Path(__file__).parent.glob("version_*.json"))


def stored(what):
    return [item for file in FILES for item in json.loads(file.read_bytes())[what]]


def test_the_current_version_has_samples():
    assert f"version_{saves.VERSION}.json" in [file.name for file in FILES]


@pytest.mark.parametrize("item", stored("games"))
def test_a_saved_game_ends_as_it_did(item):
    assert [list(books) for books in Game.from_json(item["saved"]).books] == item["books"]


@pytest.mark.parametrize("item", stored("links"), ids=lambda item: item["notebook"])
def test_a_link_opens_its_moment(item):
    [activity] = activities(item["notebook"])
    assert item["shows"] in unescape(str(activity.resume(links.unpack(item["link"])).html()))


@pytest.mark.parametrize("item", stored("rooms"), ids=lambda item: item["kind"])
def test_a_room_gives_its_guest_their_place(item):
    room = KINDS[item["kind"]].from_data(saves.loads(item["data"]))
    assert room.name_of(1) == item["guest"]
    assert page_for(room, 1, Invite("CODE", "link", "", local_only=True)).html()
