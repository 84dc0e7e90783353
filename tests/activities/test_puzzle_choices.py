"""Nothing about a list of choices tells which is right."""

from collections import Counter

import pytest

from gofish_core import Game
from gofish_core.activities.puzzles.finder import HUNTS, find_best_ask, find_puzzle
from gofish_core.activities.puzzles.kinds import WhatChance
from gofish_core.activities.puzzles.page import puzzles
from gofish_core.activities.questions.certain import NOBODY
from gofish_core.activities.questions.chances import spelled
from tests.pressing import Page

KINDS = [(level, at) for level, hunts in HUNTS.items() for at in range(len(hunts))]


def assert_no_place_is_a_good_bet(found):
    """Counted from either end, no place is right three standard deviations more than by luck."""
    lists = [[it in puzzle.right for it in puzzle.choices if it != NOBODY] for puzzle in found]
    chances = [sum(it) / len(it) for it in lists]
    most = sum(chances) + 3 * sum(it * (1 - it) for it in chances) ** 0.5
    for step in 1, -1:
        places = Counter(at for it in lists for at, right in enumerate(it[::step]) if right)
        assert max(places.values()) < most


@pytest.mark.parametrize(("level", "at"), KINDS)
@pytest.mark.slow
def test_no_place_in_the_list_is_a_good_bet(level, at):
    kinds = len(HUNTS[level])
    seeds = range(at, kinds * (16 if level == 3 else 40), kinds)  # Hard ones are slow to find.
    assert_no_place_is_a_good_bet([find_puzzle(level, seed) for seed in seeds])


@pytest.mark.slow
@pytest.mark.parametrize("level", HUNTS)
def test_nor_is_one_in_a_best_ask(level):
    assert_no_place_is_a_good_bet([find_best_ask(level, seed) for seed in range(80)])


@pytest.mark.parametrize("level", [2, 3])
def test_a_found_chance_is_a_fraction_among_others_and_its_link_keeps_its_choices(level):
    for seed in range(5, 65, 6):
        puzzle = find_puzzle(level, seed)
        values = [float(it.rstrip("%)").rpartition("(")[2]) for it in puzzle.choices]
        assert values == sorted(values)
        assert "/" in puzzle.right[0]
        assert sum("/" in it for it in puzzle.choices) > 1
        page = puzzles(puzzle)
        assert page.resume(page._opening(puzzle, None).bookmark()).puzzle.choices == puzzle.choices


def test_an_answer_with_no_handy_fraction_looks_like_the_rest_and_keeps_its_label():
    game = Game.deal(2, seed=1)
    puzzle = WhatChance("Big deck", game, player=1, rank=game.hands[0][0].rank)
    assert puzzle.value.denominator > 1000
    assert puzzle.right == (spelled(puzzle.value),)
    assert "1/2 (50%)" in puzzle.choices  # as links hold it
    page = Page(puzzles(puzzle))
    assert page.offers("50%")
    assert not any("/" in puzzle.shown(it) for it in puzzle.choices)
