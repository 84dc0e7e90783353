"""Exact-card games, against an oracle that knows nothing but how to replay deals."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from gofish_core import Game, IllegalMove, Rules, events
from gofish_core.deduction.cards import OCEAN, chances, clues, owners, whereabouts
from tests.playing import VARIANT_TABLES, finish, random_games


def suits(ranks="A K", hand_size=2, **house):
    return Rules.named("suits", ranks=ranks, hand_size=hand_size, **house)


SMALL = [
    (2, suits()),
    (3, suits()),
    (3, suits(hand_size=1)),
    (2, suits("A K Q", 4)),
    (2, suits("A K Q", 4, lucky_draw="secret")),
    (3, suits(lucky_draw="secret", after_miss="asked")),
    (3, suits(empty_hand="at once", refill="fresh hand")),
    (3, suits(refill="fresh hand")),
    (2, suits(ends="first empty")),
    (3, Rules.named("authors", ranks="A K Q")),
    (4, Rules.named("authors", ranks="A K Q")),
    (3, Rules.named("happy-families", ranks="Crab, Snail, Squid")),
    (6, Rules.named("literature", ranks="2 3")),
]
EXACT_TABLES = [table for table in VARIANT_TABLES if table[1].exact]


def orders(cards, sizes):
    """Every way to deal hands of these sizes, one after the other."""
    if not sizes:
        yield ()
        return
    for hand in combinations(cards, sizes[0]):
        for rest in orders([card for card in cards if card not in hand], sizes[1:]):
            yield hand + rest


def every_deal(game, seat):
    """Each deck that gives the seat the same hand. The order within a dealt hand is left out."""
    dealt = [event.player for event in game.events if type(event) is events.Dealt]
    hands = [[at for at, to in enumerate(dealt) if to == it] for it in set(dealt) - {seat}]
    hands += [[at] for at in range(len(dealt), len(game.start.deck))]
    places, deck = [at for hand in hands for at in hand], list(game.start.deck)
    for order in orders([deck[at] for at in places], [len(hand) for hand in hands]):
        for at, card in zip(places, order, strict=True):
            deck[at] = card
        yield Game.begin(game.rules, replace(game.start, deck=tuple(deck)))


def places(game, shown):
    where = dict.fromkeys(game.rules.deck, OCEAN)
    for event in game.events[:shown]:
        if isinstance(event, events.Dealt | events.Drew):
            where[event.card] = event.player
        elif isinstance(event, events.HandedOver):
            where[event.cards[0]] = event.asker
        elif isinstance(event, events.Booked | events.Settled):
            where = {card: place for card, place in where.items() if card not in event.cards}
    return where


def played(worlds, move):
    for world in worlds:
        try:
            yield world.play(move)
        except IllegalMove:
            continue


def brute_force(game, seat):
    """(view, the true chances), at each event from the end of the deal on."""
    worlds, moves, dealt = list(every_deal(game, seat)), iter(game.moves), game.rewind(0).events
    for at, event in enumerate(game.events):
        if isinstance(event, events.Moved):
            worlds = list(played(worlds, next(moves)))
        seen = event.seen_by(seat)
        worlds = [it for it in worlds if it.events[at].seen_by(seat) == seen]
        if at >= len(dealt) - 1:
            truth = {}
            tally = Counter(pair for it in worlds for pair in places(it, at + 1).items())
            for (card, place), ways in tally.items():
                truth.setdefault(card, {})[place] = Fraction(ways, len(worlds))
            yield game.view(seat, at + 1), truth


@pytest.mark.parametrize(("players", "rules"), SMALL, ids=str)
def test_odds_equal_brute_force_at_every_event(players, rules):
    for seed in range(2):
        game = finish(Game.deal(players, seed, rules), seed)
        for view, truth in brute_force(game, seed):
            assert whereabouts(view) == (True, truth)


def test_a_spectators_odds_equal_brute_force():
    game = finish(Game.deal(3, 0, Rules.named("authors", ranks="A K")))
    for view, truth in brute_force(game, None):
        assert whereabouts(view) == (True, truth)


def test_estimates_are_close_to_the_count_that_they_stand_in_for(monkeypatch):
    game = finish(Game.deal(4, 1, Rules.named("authors")), 1)
    views = [game.rewind(moves).view(0) for moves in (5, 20, 40)]
    counts = [whereabouts(view) for view in views]
    monkeypatch.setattr(chances, "MAX_WORK", 0)
    for view, counted in zip(views, counts, strict=True):
        about = whereabouts.__wrapped__(view)
        assert (counted.exact, about.exact) == (True, False)
        for card, shares in counted.chances.items():
            assert about.chances[card] == pytest.approx(shares, abs=0.03)


@pytest.mark.parametrize("table", EXACT_TABLES, ids=str)
def test_certainties_are_sound_in_whole_games(table):
    (game,) = random_games(1, [table])
    for turn, shown in enumerate(range(0, len(game.events), len(game.events) // 40 + 1)):
        view, truth = game.view((0, None, 1)[turn % 3], shown), places(game, shown)
        possible = owners(view)
        assert possible.keys() == truth.keys()
        assert all(truth[card] in possible[card] for card in truth)
        assert all(any(truth[card] == it.player for card in it.cards) for it in clues(view))
        if turn % 10 == 4:
            for card, shares in whereabouts(view).chances.items():
                assert truth[card] in shares.keys() <= possible[card]
                assert sum(shares.values()) == pytest.approx(1)
                assert len(shares) == 1 or all(0 < share < 1 for share in shares.values())
