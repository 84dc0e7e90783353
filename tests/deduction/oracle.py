"""Odds by brute force: replay deck orders through the engine, and keep those that look the same.

It knows no rule of the game and shares nothing with `gofish_core.deduction`. Orders that agree in
the ranks of the cards taken so far play alike, so one of them stands for them all.
"""

from collections import Counter
from dataclasses import fields, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from gofish_core import Card, Game, IllegalMove, events


class World(NamedTuple):
    game: Game
    orders: int  # how many orders of the cards taken so far it stands for


class Truth:
    """The fitting worlds after the first `at` events."""

    def __init__(self, worlds, at, taken):
        self.worlds = worlds
        self.total = sum(world.orders for world in worlds)
        self.deals, self._ocean = Counter(), Counter()
        for game, orders in worlds:
            hands = (game.view(seat, at).hand for seat in range(game.players))
            self.deals[tuple(tuple(card.rank for card in hand) for hand in hands)] += orders
            for card in game.start.deck[taken:]:
                self._ocean[card.rank] += orders

    def hands(self, player):
        """The chance of each hand that the player could hold."""
        orders = Counter()
        for deal, ways in self.deals.items():
            orders[deal[player]] += ways
        return {hand: Fraction(ways, self.total) for hand, ways in orders.items()}

    def counts(self, player, rank):
        """The chance of each number of the rank that the player could hold."""
        orders = Counter()
        for deal, ways in self.deals.items():
            orders[deal[player].count(rank)] += ways
        return {cards: Fraction(ways, self.total) for cards, ways in orders.items()}

    def next_card(self, rank):
        return Fraction(self._ocean[rank], self._ocean.total() or 1)


def truths(game, seat):
    """(view, truth) before the deal and after each event, for a seat or a spectator."""
    worlds, taken, moves = [World(Game.begin(game.rules, game.start), 1)], 0, 0
    yield game.view(seat, 0), Truth(worlds, 0, 0)
    for at, event in enumerate(game.events, 1):
        view = game.view(seat, at)
        if isinstance(event, events.Asked):
            moves += 1
            worlds = [
                World(g, n) for old, n in worlds if (g := _played(old, game.moves[moves - 1]))
            ]
        if len(game.rules.deck) - view.ocean_size > taken:
            worlds = [new for world in worlds for new in _with_each_next_card(world, taken)]
            taken += 1
        seen = without_suits(event.seen_by(seat))
        worlds = [w for w in worlds if without_suits(w.game.events[at - 1].seen_by(seat)) == seen]
        yield view, Truth(worlds, at, taken)


def truth(game, seat):
    *_, (_, last) = truths(game, seat)
    return last


def _with_each_next_card(world, taken):
    game, orders = world
    deck = game.start.deck
    for rank, copies in Counter(card.rank for card in deck[taken:]).items():
        rest = list(deck[taken:])
        card = next(card for card in rest if card.rank == rank)
        rest.remove(card)
        start = replace(game.start, deck=(*deck[:taken], card, *rest))
        yield World(Game.begin(game.rules, start).play(*game.moves), orders * copies)


def _played(game, move):
    try:
        return game.play(move)
    except IllegalMove:
        return None


@cache
def without_suits(event):
    def blurred(value):
        if isinstance(value, Card):
            return value.rank
        return tuple(map(blurred, value)) if isinstance(value, tuple) else value

    facts = (getattr(event, field.name) for field in fields(event) if field.compare)
    return type(event), *map(blurred, facts)
