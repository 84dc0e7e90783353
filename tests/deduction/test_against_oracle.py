"""Small decks, at every event: equal as fractions to replaying the deck orders."""

from collections import Counter
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from gofish_core import Game, Rules, deduce
from gofish_core.deduction import cases, certainties, fitting_deals
from gofish_core.deduction.ranks.position import RankPosition
from tests.deduction.oracle import truth, truths
from tests.playing import finish

AKQ, PAIRS = Rules(ranks="A K Q"), Rules(ranks="A K Q", book_size=2)
STARTS = {
    "two": Game.deal(2, 1, Rules(ranks="A K Q", hand_size=2)),
    "three": Game.deal(3, 2, Rules(ranks="A K Q", hand_size=2), first=1),
    "four ranks": Game.deal(2, 3, Rules(ranks="A K Q J", hand_size=2)),
    "five ranks": Game.deal(2, 4, Rules(ranks="A K Q J 10", hand_size=1)),
    "six players": Game.deal(6, 5, Rules(ranks="A K", hand_size=1)),
    "no ocean": Game.deal(4, 6, Rules(ranks="A K", hand_size=2)),
    "uneven": Game.arrange(["", "A K Q", "K"], rules=AKQ),
    "dealt book": Game.arrange(["A", "K K K K Q"], rules=AKQ),
    "pairs": Game.deal(3, 7, Rules(ranks="A K Q J", book_size=2, hand_size=1)),
    "dealt pair and a third": Game.arrange(["K K K", "A Q"], rules=PAIRS),
    "two dealt pairs": Game.arrange(["A", "K K K K Q"], rules=PAIRS),
}


def assert_agrees(view, expected):
    odds, certain = deduce(view), certainties(view)
    assert odds.exact
    for rank in view.rules.ranks:
        assert odds.next_card(rank) == expected.next_card(rank)
        for player in range(view.players):
            counts = expected.counts(player, rank)
            assert [odds.count(player, rank, k) for k in range(5)] == [
                counts.get(k, 0) for k in range(5)
            ]
            assert list(certain.possible(player, rank)) == sorted(counts)
    player = len(view.events) % view.players
    listed, hands = cases(view, player, limit=10), expected.hands(player)
    if len(hands) > 10:
        assert listed is None
    else:
        total = sum(case.ways for case in listed)
        assert {case.ranks: Fraction(case.ways, total) for case in listed} == hands


@pytest.mark.parametrize("seat", [0, 1, None])
@pytest.mark.parametrize("name", STARTS)
def test_every_view_of_a_game(name, seat):
    for view, expected in truths(finish(STARTS[name], seed=len(name)), seat):
        assert_agrees(view, expected)


def test_cards_that_came_at_different_times_have_faced_different_questions():
    game = Game.arrange(["A A", "Q K"], "K A A K K Q Q Q", AKQ).ask(1, "A").ask(0, "Q")
    view = game.view(0)
    assert_agrees(view, truth(game, 0))
    assert deduce(view).holds(1, "A") == Fraction(6, 13)
    assert sum(case.ways for case in cases(view, 1)) == 78
    assert sum(case.ways for case in cases(view, 1) if "A" in case.ranks) == 36


def test_two_of_the_other_six():
    game = Game.arrange(["K K K Q J J", "Q J"], rules=Rules(ranks="K Q J"))
    view = game.view(0)
    assert_agrees(view, truth(game, 0))
    assert [deduce(view).holds(1, rank) * 15 for rank in "KQJ"] == [5, 12, 9]
    assert sum(case.ways for case in cases(view, 1)) == 15


@pytest.mark.parametrize("method", ["counting", "sampling"])
@pytest.mark.parametrize("name", ["three", "dealt pair and a third"])
def test_fitting_deals_come_as_often_as_their_orders(name, method, monkeypatch):
    if method == "sampling":
        monkeypatch.setattr(RankPosition, "join", lambda *_: None)
        monkeypatch.setattr("gofish_core.deduction.ranks.position.TRADES_A_ROUND", 5)
    game = finish(STARTS[name]).rewind(2)
    moments = [moment for moment in truths(game, None) if len(moment[1].deals) > 3]
    for view, expected in moments[-3:]:
        dealt = Counter(islice(fitting_deals(view, Random(1)), 1000))
        assert set(dealt) <= set(expected.deals)
        for deal, orders in expected.deals.items():
            chance = orders / expected.total
            spread = (1000 * chance * (1 - chance)) ** 0.5
            assert abs(dealt[deal] - 1000 * chance) < 4 * spread + 2
