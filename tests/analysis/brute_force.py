"""Best play by brute force: every fitting deck is played on the engine, against the real bot.

It knows no rule of the game and shares nothing with `gofish_core.analysis` or `deduce`.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from gofish_core import Game
from tests.deduction.oracle import truth, without_suits


def values(game, bot):
    """For each ask of the seat on turn, its share of the win."""
    worlds = list(_worlds(game, bot))
    total = sum(weight for _, weight in worlds)
    return {ask: _asking(worlds, ask, game.turn, bot) / total for ask in game.legal_asks()}


def hands(game, bot):
    """The chance of each opposing hand, given the asks that the bot chose. Empty if none fits."""
    weights, _ = _hands(game, bot)
    return {hand: weight / weights.total() for hand, weight in weights.items()}


def _hands(game, bot):
    weights, games = Counter(), {}
    for fitting, orders in truth(game, game.turn).worlds:
        if chance := _chance_of_its_asks(fitting, game.scripted, bot):
            hand = tuple(card.rank for card in fitting.hands[1 - game.turn])
            weights[hand] += orders * chance
            games[hand] = fitting
    return weights, games


def _chance_of_its_asks(game, scripted, bot):
    chance, past = Fraction(1), game.rewind(scripted)
    for move in game.moves[scripted:]:
        if past.turn != game.turn:
            asks = bot(past.view(past.turn), _Choices)
            chance *= Fraction(move in asks, len(asks))
        past = past.play(move)
    return chance


def _worlds(game, bot):
    """A game for each opposing hand and order of the ocean's ranks, with its weight."""
    weights, games = _hands(game, bot)
    for hand, fitting in games.items():
        taken = fitting.start.deck[: len(game.rules.deck) - len(game.ocean)]
        oceans = {tuple(card.rank for card in it): it for it in permutations(fitting.ocean)}
        for ocean in oceans.values():
            start = replace(fitting.start, deck=taken + ocean)
            world = Game.begin(game.rules, start).play(*game.moves)
            yield world, Fraction(weights[hand], len(oceans))


class _Choices:
    """Stands in for a bot's dice, and hands back all that it would have chosen among."""

    @staticmethod
    def choice(asks):
        return asks


def _asking(worlds, ask, seat, bot):
    return _after([(game, ask, weight) for game, weight in worlds], seat, bot)


def _after(moves, seat, bot):
    alike = defaultdict(list)
    for game, ask, weight in moves:
        played = game.play(ask)
        seen = (without_suits(it.seen_by(seat)) for it in played.events[len(game.events) :])
        alike[tuple(seen)].append((played, weight))
    return sum(_won(worlds, seat, bot) for worlds in alike.values())


def _won(worlds, seat, bot):
    """The weight that is won, of games that look alike from the seat."""
    first = worlds[0][0]
    if first.over:
        return sum(weight for _, weight in worlds) * (seat in first.winners) / len(first.winners)
    if first.turn == seat:
        return max(_asking(worlds, ask, seat, bot) for ask in first.legal_asks())
    moves = []
    for game, weight in worlds:
        asks = bot(game.view(game.turn), _Choices)
        moves += [(game, ask, weight / len(asks)) for ask in asks]
    return _after(moves, seat, bot)
