"""The API as people use it: typed ranks, mistakes, impossible histories and the manual."""

import pytest

from gofish_core import Card, Game, Refusal, Rule, Rules, View, deduce, events
from gofish_core.deduction import Contradiction, cases, certainties, suspects

GAME = Game.arrange(["A A", "Q K"], "K A A K K Q Q Q", Rules(ranks="A K Q"))
VIEW = GAME.ask(1, "A").ask(0, "Q").view(0)


@pytest.mark.parametrize("typed", ["k", " Kings ", "KING", "K's"])
def test_ranks_as_typed(typed):
    odds = deduce(VIEW)
    assert odds.holds(1, typed) == odds.holds(1, "K")
    assert odds.next_card(typed) == odds.next_card("K")
    assert odds.most(1, typed) == 2


@pytest.mark.parametrize(
    ("player", "rank", "message"),
    [(2, "A", "no seat 2"), (-1, "A", "no seat"), (1, "7", "no 7s"), (1, "fish", "not a rank")],
)
def test_a_bad_seat_or_rank_is_named(player, rank, message):
    for ask in (deduce(VIEW).holds, certainties(VIEW).least, lambda *cell: suspects(VIEW, *cell)):
        with pytest.raises(Refusal, match=message):
            ask(player, rank)


def test_only_a_card_drawn_since_a_refusal_is_a_suspect():
    assert suspects(VIEW, 1, "A") == (1, 0, (2,))
    assert suspects(VIEW, 1, "K") == (2, 1, (2,))
    assert suspects(VIEW, 0, "Q") == (0, 0, ())


def test_too_many_cases_are_not_listed():
    assert cases(VIEW, 1, limit=3) is None
    assert cases(Game.deal(6, 1).view(None), 1) is None


def refused(asker, target, rank):
    return [
        events.Asked(asker, target, rank),
        events.ToldToFish(target, asker, rank),
        events.Drew(asker, None),
        events.TookTurn(target, Rule.PASS_TURN),
    ]


@pytest.mark.parametrize(
    "history",
    [
        [*refused(0, 1, "A"), events.Asked(1, 0, "A")],  # he has just said that he has none
        [*refused(0, 1, "A"), *refused(1, 0, "K"), *refused(0, 1, "K")],  # he asked for Kings
        [events.Asked(0, 1, "A"), events.HandedOver(1, 0, (Card("A", "♠"),) * 3)],  # of 2 cards
    ],
)
def test_an_impossible_history_is_refused(history):
    dealt = View.before_the_deal(GAME.rules, 2, None).after(GAME.events)
    for reason in (certainties, deduce):
        with pytest.raises(Contradiction):
            reason(dealt.after(history))
