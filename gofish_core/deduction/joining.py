"""Exact counting: run all the hidden hands' automata together, one rank at a time.

A *table* holds a weight for each combination of one node from each hand, as a flat list. A hand
steps while it is the table's first axis and comes out as the last, so after every hand has
stepped the axes are back in order. Within a rank there is a table for each number of copies
taken so far, since taking c of the u unplaced copies can be done in u! / (u - c)! ways.
"""

from collections.abc import Iterator
from math import perm, prod
from operator import mul
from random import Random

from .automaton import Automaton, Layer

Table = list[int]
Tables = dict[int, Table]  # by the number of copies taken
Counts = list[list[list[int]]]  # by hand, rank and number of extra cards: the ways it can be so


def work(hands: list[Automaton], copies: list[int]) -> int:
    """About how many multiplications one run through the ranks takes."""
    total = 0
    for rank, unplaced in enumerate(copies):
        size, taken = prod(hand.widths[rank] for hand in hands), {0}
        for hand in hands:
            rest = size // hand.widths[rank]
            sums = [c + edge[1] for edge in hand.layers[rank] for c in taken]
            sums = [c for c in sums if c <= unplaced]
            total += len(sums) * (rest + 5)  # even a short row costs something to start
            size, taken = rest * hand.widths[rank + 1], set(sums)
    return total


class Join:
    def __init__(self, hands: list[Automaton], copies: list[int]) -> None:
        self._hands, self._copies = hands, copies
        self._stages: list[list[Tables]] = []  # for each rank: before each hand steps, and after
        table = [1]
        for rank in range(len(copies)):
            stages, table = self._through(rank, table, [hand.layers[rank] for hand in hands])
            self._stages.append(stages)
        self.total = table[0]

    def _through(self, rank: int, table: Table, layers: list[Layer]) -> tuple[list[Tables], Table]:
        unplaced, stages = self._copies[rank], [{0: table}]
        for hand, layer in zip(self._hands, layers, strict=True):
            stages.append(_step(stages[-1], layer, *hand.widths[rank : rank + 2], unplaced))
        result = [0] * prod(hand.widths[rank + 1] for hand in self._hands)
        for taken, part in stages[-1].items():
            result = _plus(result, perm(unplaced, taken), part)
        return stages, result

    def counts(self) -> Counts:
        return self._run_backward()[0]

    def _run_backward(self) -> tuple[Counts, list[Table]]:
        """The counts, and for each rank the ways to finish from each place in its last table."""
        counts = [[[0] * (copies + 1) for copies in self._copies] for _ in self._hands]
        endings = [[1]]
        for rank, stages in reversed(list(enumerate(self._stages))):
            factors = {taken: perm(self._copies[rank], taken) for taken in stages[-1]}
            after = {c: [factor * ways for ways in endings[-1]] for c, factor in factors.items()}
            for index, hand in reversed(list(enumerate(self._hands))):
                width, next_width = hand.widths[rank : rank + 2]
                columns = {c: _columns(table, next_width) for c, table in after.items()}
                after = {}
                for taken, table in stages[index].items():
                    rows = _rows(table, width)
                    back = [[0] * len(rows[0])] * width
                    for at, k, to, weight in hand.layers[rank]:
                        if taken + k in columns:
                            column = columns[taken + k][to]
                            counts[index][rank][k] += weight * sum(map(mul, rows[at], column))
                            back[at] = _plus(back[at], weight, column)
                    after[taken] = [ways for row in back for ways in row]
            endings.append(after[0])
        return counts, endings[-2::-1]

    def samples(self, rng: Random) -> Iterator[list[list[int]]]:
        """Each hand's extras of each rank, drawn in proportion to their ways, without end."""
        while True:
            extras = [[0] * len(self._copies) for _ in self._hands]
            place = 0
            for rank, stages in reversed(list(enumerate(self._stages))):
                ways = [perm(self._copies[rank], c) * t[place] for c, t in stages[-1].items()]
                (taken,) = rng.choices(list(stages[-1]), ways)
                for index, hand in reversed(list(enumerate(self._hands))):
                    rest, node = divmod(place, hand.widths[rank + 1])
                    before = stages[index]
                    row = len(before[min(before)]) // hand.widths[rank]
                    steps = [
                        (at * row + rest, k, weight)
                        for at, k, to, weight in hand.layers[rank]
                        if to == node and taken - k in before
                    ]
                    ways = [weight * before[taken - k][source] for source, k, weight in steps]
                    ((place, k, _),) = rng.choices(steps, ways)
                    extras[index][rank] = k
                    taken -= k
            yield extras

    def choices(self, index: int, limit: int) -> dict[tuple[int, ...], int] | None:
        """The ways for each choice of extras that one hand could have. None past the limit."""
        begun: dict[tuple[int, ...], Table] = {(): [1]}
        for rank, ending in enumerate(self._run_backward()[1]):
            layers = [hand.layers[rank] for hand in self._hands]
            own, shorter, begun = layers[index], begun, {}
            for k in sorted({edge[1] for edge in own}):
                layers[index] = [edge for edge in own if edge[1] == k]
                for extras, before in shorter.items():
                    _, table = self._through(rank, before, layers)
                    if any(map(mul, table, ending)):
                        begun[*extras, k] = table
                    if len(begun) > limit:
                        return None
        return {extras: table[0] for extras, table in begun.items()}


def _step(tables: Tables, layer: Layer, width: int, next_width: int, unplaced: int) -> Tables:
    columns: dict[int, list[Table]] = {}
    for taken, table in tables.items():
        rows = _rows(table, width)
        for at, k, to, weight in layer:
            if taken + k <= unplaced:
                if taken + k not in columns:
                    columns[taken + k] = [[0] * len(rows[0])] * next_width
                sums = columns[taken + k]
                sums[to] = _plus(sums[to], weight, rows[at])
    return {
        taken: [ways for row in zip(*sums, strict=True) for ways in row]
        for taken, sums in columns.items()
    }


def _plus(table: Table, factor: int, other: Table) -> Table:
    return [ways + factor * more for ways, more in zip(table, other, strict=True)]


def _rows(table: Table, width: int) -> list[Table]:
    """The table cut up by its first axis."""
    length = len(table) // width
    return [table[start : start + length] for start in range(0, len(table), length)]


def _columns(table: Table, width: int) -> list[Table]:
    """The table cut up by its last axis."""
    return [table[start::width] for start in range(width)]
