"""Played-out figures, against games of the real `memory` on the real engine."""

from fractions import Fraction
from itertools import islice, permutations
from random import Random
from statistics import fmean, mean

import pytest

from gofish_core import Ask, Game, Rules, bots
from gofish_core.analysis import playouts
from gofish_core.analysis.playouts import narrowing, trials
from gofish_core.bots.simple import best_remembered
from gofish_core.deduction.choices import weighing

SMALL = Rules(ranks="J Q K")


def played_out(view, seed=0):
    return [*narrowing(view, seed)][-1]


def share(game, seat):
    """Over every line that `memory` may take, with the cards as they lie."""
    if game.over:
        return Fraction(seat in game.winners, len(game.winners))
    return mean(share(game.play(ask), seat) for ask in best_remembered(game.view(game.turn)))


def every_deal(mine, unseen, sizes):
    for order in sorted(set(permutations(unseen))):
        cards = iter(order)
        hands = [" ".join(islice(cards, size)) for size in sizes]
        yield Game.arrange([mine, *hands], " ".join(cards), SMALL)


def after(players, moves, rules=Rules(), seed=1):  # noqa: B008
    game, rng = Game.deal(players, seed, rules), Random(seed)
    for _ in range(moves):
        game = game.play(bots.memory(game.view(game.turn), rng))
    return game


@pytest.mark.parametrize(
    ("mine", "unseen", "sizes"), [("J J Q K K K", "JJQQQK", [2]), ("J J Q Q K K", "JJQQKK", [2, 2])]
)
@pytest.mark.slow
def test_about_95_in_100_figures_are_within_their_margin_of_the_exact_value(
    mine, unseen, sizes, monkeypatch
):
    monkeypatch.setattr(playouts, "MOST_DEALS", 100)
    games = list(every_deal(mine, unseen, sizes))
    view = games[0].view(0)
    exact = {ask: mean(share(game.play(ask), 0) for game in games) for ask in view.legal_asks()}
    runs = [played_out(view, seed) for seed in range(150)]
    within = [abs(run.wins[ask] - exact[ask]) <= run.margins[ask] for run in runs for ask in exact]
    assert 0.92 <= fmean(within) <= 0.985
    for ask, wins in exact.items():
        assert fmean(run.wins[ask] for run in runs) == pytest.approx(wins, abs=0.012)
        assert fmean(islice(trials(view, ask), 2000)) == pytest.approx(wins, abs=0.035)


def test_asks_that_are_equal_are_seldom_told_apart(monkeypatch):
    monkeypatch.setattr(playouts, "_stand_ins", lambda view: {it: it for it in view.legal_asks()})
    view = Game.arrange(["2 3 4 5 6 7", "2 3 4"], rules=Rules(ranks="2 3 4 5 6 7")).view(0)
    runs = [next(narrowing(view, seed)) for seed in range(40)]
    assert all(len(set(run.wins.values())) > 1 for run in runs)
    assert sum(len(run.best) < 6 for run in runs) <= 4


def test_a_clear_winner_stands_alone():
    view = Game.arrange(["J J Q K K K", "J Q"], rules=SMALL).view(0)
    assert played_out(view).best == (Ask(1, "K"),)


def test_ranks_are_one_ask_only_if_held_as_often_and_never_named():
    game = Game.arrange(["2 3 4 5 5", "2 9", "9 K"], "Q J 8 ...").ask(1, "3")
    wins = next(narrowing(game.ask(2, "2").ask(1, "K").view(0))).wins
    assert wins[Ask(1, "4")] == wins[Ask(1, "Q")]
    stand_ins = playouts._stand_ins(game.ask(2, "2").ask(1, "K").view(0))
    assert [(ask, played) for ask, played in stand_ins.items() if ask != played] == [
        (Ask(target, "Q"), Ask(target, "4")) for target in (1, 2)
    ]


@pytest.mark.parametrize(
    ("players", "moves", "house"),
    [(2, 30, {}), (3, 36, {}), (6, 40, {}), (4, 12, {"book_size": 2, "ends": "first empty"})],
)
def test_slices_narrow_to_three_points(players, moves, house):
    game = after(players, moves, Rules(**house))
    *early, last = narrowing(game.view(game.turn))
    assert early
    assert last.done
    assert not any(step.done for step in early)
    assert list(last.wins) == game.legal_asks()
    assert 0 < max(last.margins.values()) <= 0.03
    assert last.wins[last.best[0]] == max(last.wins.values())


def test_only_the_latest_first_figures_keep_their_count_of_the_deals():
    views = [after(3, moves).view(after(3, moves).turn) for moves in (20, 21)]
    begun = [narrowing(view) for view in views]
    for slices in begun:
        next(slices)
    assert [view in weighing._in_use for view in views] == [False, True]
    assert [*begun[0]][-1] == played_out(views[0])


def test_deals_that_look_alike_get_the_same_figures():
    one, other = (Game.arrange(["J Q Q", hand, "K"], rules=SMALL) for hand in ("J J", "Q K"))
    assert played_out(one.view(0)) == played_out(other.view(0))
