import copy
import json
from functools import reduce
from operator import getitem

import pytest

from gofish_core import DamagedSave, Game, Rules
from gofish_core.engine import saves
from tests.playing import finish, random_games, random_positions

GAME = finish(Game.deal(3, 1, Rules(ranks="A 2 3 4", book_size=2, hand_size=3)))
DATA = json.loads(GAME.to_json())
VALUES = [None, True, 1, 1.0, float("inf"), "", "1", [], [[]], {}, {"A": 1, "2": 1}]


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else (0, -1):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def changed(path, value):
    data = copy.deepcopy(DATA)
    reduce(getitem, path[:-1], data)[path[-1]] = value
    return data


def test_a_saved_game_reopens_equal():
    for game in (*random_games(), *random_positions(), Game.arrange(["7 7", "", "2"], first=1)):
        again = Game.from_json(game.to_json())
        assert (again, again.table, again.events) == (game, game.table, game.events)
        assert Game.from_data(game.to_data()) == game


def test_a_save_in_format_1_still_opens():
    game = Game.from_json(
        '{"format":"gofish-game","version":1,"rules":{"ranks":["A","K"]},"first":1,'
        '"deck":["A♠","A♥","K♠","K♥","A♦","A♣","K♦","K♣"],"hand_sizes":[2,2],"moves":[[0,"K"]]}'
    )
    assert repr(game.hands) == "((A♥,), (A♠, K♠, K♥))"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_save_opens_after_a_windows_editor(encoding):
    saved = (json.dumps(DATA, indent="\t") + "\n").replace("\n", "\r\n").encode(encoding)
    assert Game.from_json(saved) == Game.from_json(memoryview(saved)) == GAME


def test_a_save_opens_from_text_that_kept_its_byte_order_mark():
    assert Game.from_json("\ufeff" + GAME.to_json()) == GAME


@pytest.mark.parametrize("path", list(paths(DATA)), ids=str)
def test_every_wrong_type_in_every_field_is_damage(path):
    right = type(reduce(getitem, path, DATA))
    for value in VALUES:
        if type(value) is not right and (path, value) != (("rules", "hand_size"), None):
            with pytest.raises(DamagedSave):
                Game.from_json(json.dumps(changed(path, value)))


@pytest.mark.parametrize("field", DATA)
def test_a_missing_field_is_damage(field):
    with pytest.raises(DamagedSave):
        Game.from_data({name: value for name, value in DATA.items() if name != field})


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["version"], saves.VERSION + 1, "newer version"),
        (["format"], "chess", "not saved by Go Fish"),
        (["format"], "gofish-lesson", "“gofish-lesson” save"),
        (["deck", 0], "K♠", "“K♠” is not a card"),
        (["deck", 0], DATA["deck"][1], "exactly once"),
        (["hand_sizes", 0], 10**30, "deck has only"),
        (["hand_sizes", 0], -1, "whole number"),
        (["first"], 3, "no seat 3"),
        (["rules", "jokers"], 2, "no rule called “jokers”"),
        (["moves", 0, 0], 9, "breaks a rule: There is no player 9"),
        (["moves"], DATA["moves"] * 2, "game is over"),
        (["moves"], [[1, "A"]] * 10_001, "10,000 moves"),
    ],
)
def test_damage_is_named(path, value, cause):
    with pytest.raises(DamagedSave, match=cause):
        Game.from_json(json.dumps(changed(path, value)))


def test_a_save_cut_short_anywhere_is_damage():
    text = GAME.to_json()
    for length in range(len(text)):
        with pytest.raises(DamagedSave):
            Game.from_json(text[:length])


@pytest.mark.parametrize(
    "text", ["null", "[]", "7", "hello", "\ud800", b"\x89PNG\r\n\x1a\n\xff"], ids=ascii
)
def test_what_is_not_a_save_is_refused(text):
    with pytest.raises(DamagedSave, match="not"):
        Game.from_json(text)


def test_an_oversized_save_is_refused():
    assert Game.from_json(GAME.to_json().ljust(saves.MAX_BYTES)) == GAME
    with pytest.raises(DamagedSave, match="1,000,000 bytes"):
        Game.from_json(GAME.to_json().ljust(saves.MAX_BYTES + 1))


@pytest.mark.parametrize("depth", [500, 950, 1400, 100_000])
def test_deep_nesting_in_any_field_is_damage(depth):
    for path in paths(DATA):
        text = json.dumps(changed(path, "?")).replace('"?"', "[" * depth + "]" * depth)
        with pytest.raises(DamagedSave):
            Game.from_json(text)
