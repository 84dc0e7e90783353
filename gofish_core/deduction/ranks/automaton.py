"""One hidden hand as a weighted automaton, with a layer of edges for each rank.

A path from the first layer to the last picks how many extra cards of each rank the hand holds.
The weights along it multiply to the number of ways to give the hand's slots those ranks.
A node stands for the slots that are still unused.
"""

from collections import defaultdict
from math import comb, gcd, lcm
from typing import NamedTuple

from ..certain import Spans
from .ledger import Hand, RankSlots

Edge = tuple[int, int, int, int]  # from node, cards taken, to node, weight
Layer = list[Edge]

BITS = 7  # a state is one number, with this many bits for each class's count of unused slots
FIELD = (1 << BITS) - 1
OUTSIDE, IN_WINDOW, IN_PIN, JUST_DRAWN = range(4)  # how one portion treats one slot


class TooBig(Exception):
    """It would take more steps than were allowed."""


class Automaton(NamedTuple):
    layers: list[Layer]
    widths: list[int]  # the number of nodes before each layer, and after the last
    scale: int  # every path weighs this many times too much, to stay in whole numbers

    def weighted(self, weights: list[list[int] | None]) -> "Automaton":
        """With each layer's edges multiplied by a weight for the number of cards taken."""
        layers = [
            [(at, k, to, ways * by_cards[k]) for at, k, to, ways in layer] if by_cards else layer
            for layer, by_cards in zip(self.layers, weights, strict=True)
        ]
        return self._replace(layers=layers)


class Portion(NamedTuple):
    """The slots that one layer gives to a rank, and how many of them it may take."""

    """Give some slots the rank of one tally."""

    tally: RankSlots
    takes: range
    just_drawn: int = 0

    def role(self, slot: int) -> int:
        if not self.takes[-1]:
            return OUTSIDE
        if self.just_drawn >> slot & 1:
            return JUST_DRAWN
        if self.tally.pin >> slot & 1:
            return IN_PIN
        return IN_WINDOW if self.tally.window >> slot & 1 else OUTSIDE

    @property
    def scale(self) -> int:
        pinned = self.tally.pinned
        return lcm(*(comb(pinned + more, pinned) for more in range(self.takes.stop)))


class AutomatonBuilder:
    """Builds the automata of one position, out of one allowance of effort."""

    def __init__(self, order: list[str], allowance: int) -> None:
        self.order = order
        self.allowance = allowance

    def build(self, hand: Hand, extras: Spans) -> Automaton:
        if all(len(span) == 1 for span in extras.values()):  # one path, whose weight cancels out
            path = [[(0, extras[rank][0], 0, 1)] for rank in self.order]
            return Automaton(path, [1] * (len(path) + 1), 1)
        demands = sorted(hand.demands(), key=_oldest_first)
        portions = [Portion(demand, range(demand.extras, demand.extras + 1)) for demand in demands]
        portions += [Portion(hand.open[rank], extras[rank], hand.just_drawn) for rank in self.order]
        # Slots that all the remaining portions treat alike are one class, and only counted.
        roles = [
            tuple(portion.role(slot) for portion in portions) for slot in range(len(hand.slots))
        ]
        classes = list(dict.fromkeys(roles))
        states = {sum(1 << BITS * classes.index(role) for role in roles): 0}
        layers: list[Layer] = []
        start, scale = {0: 1}, 1
        for done, portion in enumerate(portions):
            layer, states, classes = self._layer(portion, portions[done + 1 :], states, classes)
            scale *= portion.scale
            if layers:
                layers.append(layer)
            elif done == len(demands):
                layers.append([(0, k, to, start[at] * weight) for at, k, to, weight in layer])
            else:  # a demand leaves no choice, so it only changes where the paths start
                before, start = start, defaultdict(int)
                for at, _, to, weight in layer:
                    start[to] += before[at] * weight
        layers = _reversed(_merged(_reversed(_merged(layers))))
        widths = [1 + max(edge[0] for edge in layer) for layer in layers]
        return Automaton(layers, [*widths, 1], scale)

    def _layer(
        self,
        portion: Portion,
        later: list[Portion],
        states: dict[int, int],
        classes: list[tuple[int, ...]],
    ) -> tuple[Layer, dict[int, int], list[tuple[int, ...]]]:
        """This portion's edges, and the states and classes that they lead to."""
        next_classes = list(dict.fromkeys(roles[1:] for roles in classes))
        plan = [
            (BITS * index, roles[0], 1 << BITS * next_classes.index(roles[1:]), any(roles[1:]))
            for index, roles in enumerate(classes)
        ]
        plan.sort(key=lambda entry: entry[1])  # so that a just-drawn card is taken last
        fewest_left = sum(it.takes[0] for it in later)
        most_left = sum(it.takes[-1] for it in later)
        # Any `pinned` of this rank's cards in the pin could have been the ones counted earlier.
        pinned = portion.tally.pinned
        shares = [
            portion.scale // comb(pinned + more, pinned) for more in range(portion.takes.stop)
        ]
        layer: Layer = []
        next_states: dict[int, int] = {}
        for state, node in states.items():
            counts = [state >> entry[0] & FIELD for entry in plan]
            fewest = max(portion.takes[0], sum(counts) - most_left)
            most = min(portion.takes[-1], sum(counts) - fewest_left)
            untouched = sum(count * entry[2] for count, entry in zip(counts, plan, strict=True))
            choices = [(untouched, 0, 0, 1)]  # next state, taken, taken from the pin, ways
            for count, (_, role, unit, needed_later) in zip(counts, plan, strict=True):
                if count and role:
                    limit = most if role == JUST_DRAWN else min(most, portion.tally.extras)
                    more = [
                        (to - n * unit, k + n, pins + n * (role == IN_PIN), ways * comb(count, n))
                        for n in range(1 if needed_later else count, min(count, limit) + 1)
                        for to, k, pins, ways in choices
                        if k + n <= limit
                    ]
                    choices = choices + more if needed_later else more
            self.allowance -= len(choices) + len(plan)
            if self.allowance < 0:
                raise TooBig
            layer += [
                (node, k, next_states.setdefault(to, len(next_states)), ways * shares[pins])
                for to, k, pins, ways in choices
                if fewest <= k <= most
            ]
        return layer, next_states, next_classes


def _oldest_first(demand: RankSlots) -> tuple[int, int]:
    """Settling the old slots before touching new ones keeps the states few."""
    return demand.window.bit_length(), demand.window.bit_count()


def _merged(layers: list[Layer]) -> list[Layer]:
    """Drop nodes that lead nowhere, and join those whose edges differ only by a factor."""
    renamed = {0: (0, 1)}  # for each node of the layer after: its new number, and its factor
    merged: list[Layer] = []
    for layer in reversed(layers):
        exits: dict[int, dict[tuple[int, int], int]] = defaultdict(lambda: defaultdict(int))
        for at, k, to, weight in layer:
            if to in renamed:
                node, factor = renamed[to]
                exits[at][k, node] += weight * factor
        shapes: dict[frozenset[tuple[tuple[int, int], int]], int] = {}
        renamed = {}
        for at, edges in exits.items():
            factor = 1 if layer is layers[0] else gcd(*edges.values())
            shape = frozenset([(edge, weight // factor) for edge, weight in edges.items()])
            renamed[at] = shapes.setdefault(shape, len(shapes)), factor
        # Sorted, since a set's order differs in a browser, and seeded samples would differ with it.
        merged.append(
            sorted((at, k, to, weight) for shape, at in shapes.items() for (k, to), weight in shape)
        )
    return merged[::-1]


def _reversed(layers: list[Layer]) -> list[Layer]:
    return [[(to, k, at, weight) for at, k, to, weight in layer] for layer in reversed(layers)]
