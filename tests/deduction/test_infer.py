"""`infer` weighs what players chose. benchmarks/inference.py checks that its odds come true."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import prod
from random import Random

import pytest

from gofish_core import Game, Refusal, Rules, bots, deduce, infer
from gofish_core.deduction import Cause, can_infer, difference, inferred_deals
from gofish_core.deduction.choices.hearing import Hearing
from gofish_core.deduction.choices.weighing import counted_once
from gofish_core.deduction.ranks import position
from gofish_core.engine import Rule
from gofish_core.engine.rules import CHOICES
from tests.deduction.oracle import truth

SMALL = Rules(ranks="A K Q", hand_size=3)
SHORT = Rules(ranks="A K Q J 9 8", hand_size=4)


def played(players, seed, rules, moves=999, bot=bots.memory):
    game, rng = Game.deal(players, seed, rules), Random(seed)
    while not game.over and len(game.moves) < moves:
        game = game.play(bot(game.view(game.turn), rng))
    return game


def arranged(hands, top):
    """A full deck, with these cards first in the ocean."""
    used = Counter(" ".join([*hands, top]).split())
    rest = [rank for rank in Rules().ranks for _ in range(4 - used[rank])]
    return Game.arrange(hands, " ".join([top, *rest]))


def sevens_untaken():
    """You ask for 7s and miss. Bo draws, and then twice asks for something else."""
    game = arranged(["7 7 2 3 4 5 6", "K K K Q J 10 9"], "A A 8 A 8 A")
    return game.ask(1, "7").ask(0, "K").ask(1, "2").ask(0, "K").ask(1, "3").ask(0, "K")


def test_a_rank_left_untaken_is_less_likely_and_the_moves_are_named():
    found = difference(sevens_untaken().view(0), 1, "sevens")
    assert 0 < found.inferred < 0.8 * found.counted
    assert (found.cause, found.moves, found.holder) == (Cause.UNTAKEN, (4, 6), 0)


def test_with_three_ranks_the_figure_is_close_to_one_worked_by_hand():
    """Bo had no Ace, asked for Queens, and drew. A guesser with Q K asks for Queens half the time,
    which halves 24 stories each of A Q K and Q K K, and leaves 12 of A Q Q and 18 of Q Q K."""
    game = Game.arrange(["A A", "Q K"], "K A A K K Q Q Q", Rules(ranks="A K Q"))
    view = game.ask(1, "A").ask(0, "Q").view(0)
    assert infer(view).holds(1, "A") == pytest.approx(24 / 54, abs=0.01)
    assert infer(view).holds(1, "A") < deduce(view).holds(1, "A")


def test_an_ask_with_nobody_left_to_ask_is_weighed():
    game = Game.arrange(["A", "A K Q"], "K K Q Q A A K Q", Rules(ranks="A K Q"), first=1)
    game = game.ask(0, "A").ask(0, "K")
    assert any(event.rule is Rule.NOBODY_TO_ASK for event in game.events)
    assert 0 < infer(game.view(None)).holds(1, "Q") < 1


def test_scripted_moves_are_no_evidence():
    game = sevens_untaken()
    view = game.as_scripted().view(0)
    assert infer(view) == deduce(view)
    assert difference(view, 1, "7").cause is Cause.NONE
    assert difference(replace(view, scripted=4), 1, "7").moves == (6,)


@pytest.mark.parametrize(
    ("bot", "style"),
    [(bots.random, "careless"), (bots.forgetful, "forgetful"), (bots.memory, "sharp")],
)
def test_a_game_shows_what_kind_of_player_somebody_is(bot, style):
    def likeliest(seed):
        hunches = Hearing(played(2, seed, Rules(), 40, bot).view(0)).watched[1].hunches
        return max(hunches, key=lambda it: hunches[it].belief).name

    assert Counter(map(likeliest, range(5))).most_common(1)[0][0] == style


def test_deals_that_look_alike_get_the_same_odds():
    other = arranged(["7 7 2 3 4 5 6", "K 9 9 9 J J Q"], "A 10 8 Q 8 Q")
    views = sevens_untaken().view(0), other.play(*sevens_untaken().moves).view(0)
    assert infer.__wrapped__(views[0])._hands == infer.__wrapped__(views[1])._hands


@pytest.mark.parametrize("name", ["pairs", "authors"])
def test_where_choices_are_not_weighed_it_is_the_count(name):
    rules = Rules.named(name)
    view = played(3, 1, rules, 6).view(0)
    assert not can_infer(rules)
    assert infer(view) is deduce(view)


def test_an_unknown_seat_or_rank_is_refused():
    for player, rank in (2, "7"), (1, "Z"):
        with pytest.raises(Refusal):
            difference(sevens_untaken().view(0), player, rank)


@pytest.mark.parametrize("seed", range(8))
def test_after_any_event_only_proofs_are_certain_and_hands_add_up(seed):
    rng = Random(seed)
    house = ("after_miss", "lucky_draw", "empty_hand", "refill")
    rules = SHORT.but(**{name: rng.choice(list(CHOICES[name])) for name in house})
    game = played(2 + seed % 3, seed, rules, bot=rng.choice([bots.random, bots.memory]))
    for at in rng.sample(range(len(game.events) + 1), 6):
        view = game.view(rng.choice([0, None]), at)
        odds, count = infer(view), deduce(view)
        for player, size in enumerate(view.hand_sizes):
            assert sum(odds.expected(player, r) for r in rules.ranks) == pytest.approx(
                size, abs=0.02
            )
            for rank in rules.ranks:
                found = difference(view, player, rank)
                assert (found.inferred == 0, found.inferred == 1) == (
                    found.counted == 0,
                    found.counted == 1,
                )
                assert odds.least(player, rank) == count.least(player, rank)
                if found.holder is not None:
                    check_untaken(game, player, rank, found)


def check_untaken(game, player, rank, found):
    asker = player if found.other is None else found.other
    rank = found.other_rank or rank
    for move in found.moves:
        before = game.rewind(move - 1)
        assert before.turn == asker
        assert game.moves[move - 1].wanted != rank
        assert deduce(before.view(None)).least(found.holder, rank)


def weighted_truth(game, seat):
    """The chance of each deal by brute force, with each deck order weighted as `infer` does."""
    hearing, orders = Hearing(game.view(seat)), Counter()
    adjusted = counted_once(position.position_of(game.view(seat)), hearing.weights)
    for deal, ways in truth(game, seat).deals.items():
        orders[deal] = ways * prod(
            weights[deal[player].count(rank) - hearing.hands[player].known[rank]]
            for (player, rank), weights in adjusted.items()
        )
    return {deal: Fraction(ways, orders.total()) for deal, ways in orders.items()}


@pytest.mark.parametrize(("seed", "seat"), [(1, 0), (2, 0), (4, None)])
def test_the_weighted_count_agrees_with_brute_force(seed, seat):
    game = Game.deal(2, seed, SMALL)
    while not Hearing(game.view(seat)).weights:
        game = game.play(bots.random(game.view(game.turn), Random(seed)))
    odds, deals = infer(game.view(seat)), weighted_truth(game, seat)
    for player in 0, 1:
        for rank in SMALL.ranks:
            for cards in range(4):
                chance = sum(p for deal, p in deals.items() if deal[player].count(rank) == cards)
                assert odds.count(player, rank, cards) == pytest.approx(chance, abs=1e-8)


@pytest.mark.parametrize("by_trading", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_inferred_deals_come_as_often_as_infer_says(by_trading, monkeypatch):
    view = sevens_untaken().view(0)
    odds = infer(view)
    if by_trading:
        monkeypatch.setattr(position, "MAX_WORK", 0)
        monkeypatch.setattr(position, "TRADES_A_ROUND", 5)
    hands = [deal[1] for deal in islice(inferred_deals(view, Random(0)), 600)]
    kings = sum(hand.count("K") for hand in hands) / len(hands)
    assert kings == pytest.approx(odds.expected(1, "K"), abs=0.2)
    assert kings > deduce(view).expected(1, "K") + 0.2
    for rank in "7", "Q":
        share = sum(rank in hand for hand in hands) / len(hands)
        assert share == pytest.approx(odds.holds(1, rank), abs=0.06)
