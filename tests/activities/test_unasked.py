"""The lesson on the ask that wasn't made, checked against games that the engine plays."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import islice, permutations
from random import Random

import pytest

from gofish_core import Ask, Game, ImpossibleGame, deduce
from gofish_core.activities.library import notebooks
from gofish_core.bots.simple import best_remembered
from gofish_core.hosts import course
from gofish_core.notebook import lesson
from tests.notebook_cells import NOTEBOOKS, activities
from tests.pressing import Page

(LESSON,) = activities("unasked")
BET, COUNT, STRIKE_OUT, TEST, NO_LISTENER, GUESSER, BLUFF, FOOLED = LESSON.steps
WRITTEN = notebooks.values("unasked")


def king_after_these_moves(asks_of):
    """Every deck that gives you the same cards, weighed by the chance that Bo makes these asks."""
    weights = Counter()
    for dealt, first, second in permutations("JJJJAAQK", 3):
        ocean = f"Q {first} A {second} ..."
        game = Game.arrange(["A Q Q K K K", dealt], ocean, BET.game.rules)
        weight = Fraction(1)
        for ask, past in zip(BET.game.moves, BET.game.view(0).history, strict=True):
            if game.turn != past.asker:
                weight = 0
            elif game.turn == 1:
                asks = asks_of(game.view(1))
                weight *= Fraction(ask in asks, len(asks))
            if not weight:
                break
            game = game.play(ask)
        if weight and game.turn == 0 and game.view(0).hand_sizes == (8, 3):
            weights[game.view(1).count("K")] += weight
    return weights[1] / weights.total()


def test_both_figures_are_what_the_bots_really_give():
    assert WRITTEN["heard"] == king_after_these_moves(best_remembered) == Fraction(1, 3)
    at_random = king_after_these_moves(lambda view: view.legal_asks())
    assert WRITTEN["counted"] == at_random == deduce(BET.game.view(0)).holds(1, "K")


def test_the_ways_that_go_are_those_with_a_king_first():
    page = Page(lesson("", STRIKE_OUT))
    for at, drawn in enumerate(STRIKE_OUT.hands):
        if drawn[0].rank == "K":
            page.press(do="mark", index=at)
    page.press("Check")
    assert page.activity.solved
    assert NO_LISTENER.right == {"0"}
    assert "2 of the 6 ways have a King. The chance is 1/3" in page.text


@pytest.mark.parametrize(("step", "figure"), [(TEST, "heard"), (GUESSER, "counted")])
def test_a_thousand_games_land_by_the_figure_for_that_bot(step, figure):
    page = Page(lesson("", step))
    page.press("Play 1,000")
    kings = sum("K" in hand for hand in step.hands(page.activity))
    assert f"{kings} of 1,000 had a King" in page.text
    assert kings / 1000 == pytest.approx(float(WRITTEN[figure]), abs=0.04)


def test_the_bluff_fools_a_player_who_crosses_out():
    assert (BET.right, BLUFF.right, FOOLED.right) == ({"Probably not"}, {"Jacks"}, {"Aces"})
    assert WRITTEN["believed"]["A"] == 1
    assert FOOLED.position.view(0).count("A") == 0
    assert FOOLED.game.view(0).books[0] == ("K",)


def test_an_author_is_told_of_a_player_who_never_makes_the_asks():
    with pytest.raises(ImpossibleGame, match="never have made"):
        replace(STRIKE_OUT, habit=lambda view: [])
    with pytest.raises(ImpossibleGame, match="never makes"):
        list(islice(replace(TEST, bot=lambda view, rng: Ask(0, "Q")).dealt(Random(0)), 1))
    with pytest.raises(ImpossibleGame, match="draws alone"):
        replace(STRIKE_OUT, rank="J")


def test_it_follows_odds_and_takes_nobodys_treasure():
    found = course.read(NOTEBOOKS)
    assert found.after("07_odds.ipynb").file == "unasked.ipynb"
    assert activities("07_odds")[0].then[1] == "unasked.ipynb"
    assert [it.file for it in found.lessons if it.is_extra] == ["unasked.ipynb"]
