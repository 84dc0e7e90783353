"""Positions too large for the oracle: what must hold in any of them, and how close "about" is."""

from itertools import islice
from random import Random

import pytest

from gofish_core import Game, Rules, deduce
from gofish_core.deduction import certainties, fitting_deals, suspects
from gofish_core.deduction.ranks.position import RankPosition
from tests.playing import finish, look_alikes, random_games


def ranks_held(game, at):
    return [[card.rank for card in game.view(seat, at).hand] for seat in range(game.players)]


def some_views():
    for seed, game in enumerate(random_games(each=1)):
        rng = Random(seed)
        for at in sorted(rng.sample(range(len(game.events) + 1), 5)):
            yield game, at, game.view(rng.choice([None, *range(game.players)]), at)


def test_the_truth_is_always_possible_and_the_counts_add_up():
    for game, at, view in some_views():
        odds, ranks = deduce(view), view.rules.ranks
        for player, hand in enumerate(ranks_held(game, at)):
            size = sum(odds.expected(player, rank) for rank in ranks)
            assert size == (len(hand) if odds.exact else pytest.approx(len(hand), abs=0.01))
            for rank in ranks:
                least, most = odds.least(player, rank), odds.most(player, rank)
                assert odds.count(player, rank, hand.count(rank)) > 0
                assert (odds.holds(player, rank) == 1) == (least > 0)
                assert (odds.holds(player, rank) == 0) == (most == 0)
        if view.ocean_size:
            assert odds.next_card(game.start.deck[-view.ocean_size].rank) > 0
            assert sum(map(odds.next_card, ranks)) == pytest.approx(1)


def test_an_uncertain_holding_has_enough_suspects():
    for _, at, view in some_views():
        certain, player = certainties(view), at % view.players
        for rank in view.rules.ranks[:4]:
            assert suspects(view, player, rank).cards >= len(certain.possible(player, rank)) - 1


def test_hidden_cards_make_no_difference():
    for game, twin, seat in look_alikes(tables=[(2, Rules()), (3, Rules())]):
        assert deduce.__wrapped__(game.view(seat)) == deduce.__wrapped__(twin.view(seat))


def test_deals_fit_a_position_that_is_too_large_to_count():
    view = finish(Game.deal(6, 1)).rewind(12).view(None)
    odds = deduce(view)
    assert not odds.exact
    assert "(about)" in repr(odds)
    deals = list(islice(fitting_deals(view, Random(0)), 30))
    assert len(set(deals)) == 30
    for hands in deals:
        assert tuple(map(len, hands)) == view.hand_sizes
        for rank in view.rules.ranks:
            assert sum(hand.count(rank) for hand in hands) <= 4
            assert all(odds.count(p, rank, hand.count(rank)) for p, hand in enumerate(hands))


@pytest.mark.parametrize(
    ("method", "players", "moves"),
    [("beliefs", 4, 10), ("beliefs", 4, 35), ("beliefs", 5, 45), ("sampling", 2, 35)],
)
def test_estimates_are_close_to_the_exact_odds(method, players, moves, monkeypatch):
    view = finish(Game.deal(players, 3)).rewind(moves).view(0)
    exact = deduce(view)
    monkeypatch.setattr(RankPosition, "join", lambda *_: None)
    monkeypatch.setattr(
        RankPosition, "by_sampling" if method == "beliefs" else "by_beliefs", _nothing
    )
    about = deduce.__wrapped__(view)
    assert exact.exact
    assert not about.exact
    for rank in view.rules.ranks:
        chances = [(about.next_card(rank), exact.next_card(rank))]
        for player in range(players):
            chances += [(about.holds(player, rank), exact.holds(player, rank))]
            chances += [tuple(o.count(player, rank, k) for o in (about, exact)) for k in range(4)]
        for estimate, chance in chances:
            assert abs(estimate - chance) < 0.03
            assert (estimate in (0, 1)) == (chance in (0, 1))


def test_a_hand_that_is_too_big_to_build_is_still_estimated(monkeypatch):
    view = finish(Game.deal(3, 5)).rewind(20).view(0)
    exact = deduce(view)
    monkeypatch.setattr("gofish_core.deduction.ranks.position.MAX_BUILDING", 10)
    about = deduce.__wrapped__(view)
    assert not about.exact
    assert max(abs(about.holds(1, r) - exact.holds(1, r)) for r in view.rules.ranks) < 0.03


def _nothing(_):
    return None
