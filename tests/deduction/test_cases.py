"""The ways of `cases`, against every deal of real cards replayed through the engine."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from gofish_core import Game, IllegalMove, Rules, events
from gofish_core.deduction import cases
from tests.playing import finish

SHORT = Rules(ranks="A J Q K")
STARTS = {
    "two": Game.deal(2, 1, Rules(ranks="A K Q", hand_size=2)),
    "two more": Game.deal(2, 5, Rules(ranks="A K Q", hand_size=3)),
    "three": Game.deal(3, 2, Rules(ranks="A K Q", hand_size=1)),
    "uneven": Game.arrange(["A A K K Q", "K Q", "A"], rules=Rules(ranks="A K Q"), first=1),
    "pairs": Game.deal(2, 7, Rules(ranks="A K Q", book_size=2, hand_size=2)),
    "secret draws": Game.deal(2, 3, Rules(ranks="A K Q", hand_size=2, lucky_draw="secret")),
}


def real_deals(game, seat):
    """After each event: the view, and a game for each fitting way to deal and draw so far."""
    games, taken, moves = [Game.begin(game.rules, game.start)], 0, 0
    dealt = sum(game.start.hand_sizes)
    for at, event in enumerate(game.events, 1):
        if isinstance(event, events.Asked):
            moves += 1
            games = [new for old in games for new in played(old, game.moves[moves - 1])]
        if isinstance(event, events.Dealt | events.Drew):
            cards = [event.card] if event.player == seat else game.rules.deck
            games = [new for old in games for card in cards for new in taking(old, taken, card)]
            taken += 1
        if isinstance(event, events.Dealt):  # the order of a dealt hand is no part of a way
            games = list(
                {tuple(it.view(p, at).hand for p in range(it.players)): it for it in games}.values()
            )
        games = [it for it in games if it.events[at - 1].seen_by(seat) == event.seen_by(seat)]
        if taken >= dealt:
            yield at, game.view(seat, at), games


def played(game, move):
    try:
        return [game.play(move)]
    except IllegalMove:
        return []


def taking(game, taken, card):
    before, rest = game.start.deck[:taken], game.start.deck[taken:]
    if card not in rest:
        return []
    deck = (*before, card, *(other for other in rest if other != card))
    return [Game.begin(game.rules, replace(game.start, deck=deck)).play(*game.moves)]


def outcomes(games, at, player, counts):
    """For each hand by its ranks: how many deals give each of its real hands, or stories."""
    found = defaultdict(Counter)
    for game in games:
        hand = game.view(player, at).hand
        draws = [
            it.card for it in game.events[:at] if type(it) is events.Drew and it.player == player
        ]
        found[tuple(card.rank for card in hand)][hand, *(draws if counts == "stories" else ())] += 1
    return found


def equally_likely(found):
    return len({deals for ways in found.values() for deals in ways.values()}) == 1


def test_ways_are_real_and_equally_likely_or_else_marked_as_proportions():
    kinds = Counter()
    for name, start in STARTS.items():
        for at, view, games in real_deals(finish(start, seed=len(name)), 0):
            for player in range(view.players):
                listed = cases(view, player, limit=99)
                (counts,) = {case.counts for case in listed}
                ways = {case.ranks: case.ways for case in listed}
                found = outcomes(games, at, player, counts)
                kinds[counts] += len(listed) > 1
                if counts:
                    assert equally_likely(found), (name, at)
                    assert ways == {ranks: len(real) for ranks, real in found.items()}, (name, at)
                else:
                    assert not equally_likely(found), (name, at)
                    assert {r: Fraction(n, sum(ways.values())) for r, n in ways.items()} == {
                        ranks: Fraction(real.total(), len(games)) for ranks, real in found.items()
                    }
    assert min(kinds[counts] for counts in ("hands", "stories", None)) >= 5


@pytest.mark.parametrize(("asked", "total"), [(0, 286), (1, 202)])
def test_a_third_player_does_not_divide_the_ways_down(asked, total):
    start = Game.arrange(["A K K", "A J Q", "J Q Q"], "...", SHORT, first=1)
    listed = cases(start.ask(2, "Q").view(0, len(start.events) + asked), 1)
    unseen = [card.rank for card in SHORT.deck if card not in start.hands[0]]
    hands = [hand for hand in combinations(unseen, 3) if "Q" in hand or not asked]
    assert {case.ranks: case.ways for case in listed} == Counter(hands)
    assert len(hands) == total
    assert (("Q", "Q", "Q"), 4, "hands") in listed


def test_two_of_three_queens_and_four_kings():
    view = Game.arrange(["Q", "Q K", "K"], rules=Rules(ranks="Q K")).view(0)
    assert [case.ways for case in cases(view, 1)] == [3, 12, 6]
