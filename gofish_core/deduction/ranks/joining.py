"""Exact counting: run all the hidden hands' automata together, one rank at a time.

Within a rank the hands take their copies in turn, and the rest stay in the ocean. Taking c of the
u unplaced copies can be done in u! / (u - c)! ways, its *taking*.

A *state* packs into one number the copies of this rank taken so far, the cards left in the ocean
so far, and the node that each hand is at.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import inf, prod
from random import Random
from typing import NamedTuple

from .automaton import Automaton, TooBig

TAKEN_BITS, OCEAN_BITS = 3, 7
TAKEN = (1 << TAKEN_BITS) - 1

Ways = dict[int, int]  # the ways for each state
Takings = list[list[int]]  # by rank and number of copies taken
Move = tuple[int, int, int]  # what it adds to the state, cards taken, weight
Counts = list[list[list[int]]]  # by hand, rank and number of extra cards: the ways it can be so


class Stage(NamedTuple):
    hand: int | None  # None for the ocean
    rank: int
    mask: int  # the part of a state that decides its moves
    moves: dict[int, list[Move]]

    def advance(self, table: Ways) -> Ways:
        mask, moves = self.mask, self.moves
        after: Ways = defaultdict(int)
        for state, ways in table.items():
            for change, _, weight in moves[state & mask]:
                after[state + change] += ways * weight
        return after


def work(hands: list[Automaton], copies: list[int]) -> int:
    """How many multiplications a join takes if every combination of nodes can be reached."""
    total = 0
    for rank, unplaced in enumerate(copies):
        size, taken = prod(hand.widths[rank] for hand in hands), {0}
        for hand in hands:
            rest = size // hand.widths[rank]
            sums = [c + k for _, k, _, _ in hand.layers[rank] for c in taken if c + k <= unplaced]
            total += len(sums) * rest
            size, taken = rest * hand.widths[rank + 1], set(sums)
    return total


class Join:
    """Raises `TooBig` rather than start a stage that would take it past `max_work`."""

    def __init__(
        self, hands: list[Automaton], takings: Takings, ocean: int, max_work: float = inf
    ) -> None:
        self._stages = list(_stages(hands, takings, ocean))
        tables: list[Ways] = [{0: 1}]
        for stage in self._stages:
            moves, mask = stage.moves, stage.mask
            max_work -= sum([len(moves[state & mask]) for state in tables[-1]])
            if max_work < 0:
                raise TooBig
            tables.append(stage.advance(tables[-1]))
        self.total = sum(tables[-1].values())
        self.counts: Counts = [[[0] * len(ways) for ways in takings] for _ in hands]
        self._endings = [dict.fromkeys(tables.pop(), 1)]  # the ways to finish, after each stage
        for stage in reversed(self._stages):
            self._endings.insert(0, self._retreat(stage, tables.pop(), self._endings[0]))
        del self._endings[0]

    def _retreat(self, stage: Stage, table: Ways, ending: Ways) -> Ways:
        """The ways to finish from before a stage. Adds up the stage's counts on the way."""
        counts = [0] if stage.hand is None else self.counts[stage.hand][stage.rank]
        mask, moves, earlier = stage.mask, stage.moves, {}
        for state, ways in table.items():
            total = 0
            for change, k, weight in moves[state & mask]:
                if onward := ending.get(state + change):
                    onward *= weight
                    total += onward
                    counts[k] += ways * onward
            if total:
                earlier[state] = total
        return earlier

    def samples(self, rng: Random) -> Iterator[list[list[int]]]:
        """Each hand's extras of each rank, drawn in proportion to their ways, without end."""
        while True:
            extras: list[list[int]] = [[] for _ in self.counts]
            state = 0
            for stage, ending in zip(self._stages, self._endings, strict=True):
                moves = stage.moves[state & stage.mask]
                ways = [weight * ending.get(state + change, 0) for change, _, weight in moves]
                most = max(ways)  # weighted ways can be too large for a float
                ((change, k, _),) = rng.choices(moves, [share / most for share in ways])
                state += change
                if stage.hand is not None:
                    extras[stage.hand].append(k)
            yield extras

    def choices(self, hand: int, limit: int) -> dict[tuple[int, ...], int] | None:
        """The ways for each choice of extras that one hand could have. None past the limit."""
        begun: dict[tuple[int, ...], Ways] = {(): {0: 1}}
        for stage, ending in zip(self._stages, self._endings, strict=True):
            longer: dict[tuple[int, ...], Ways] = defaultdict(lambda: defaultdict(int))
            for extras, table in begun.items():
                for state, ways in table.items():
                    for change, k, weight in stage.moves[state & stage.mask]:
                        if state + change in ending:
                            choice = (*extras, k) if stage.hand == hand else extras
                            longer[choice][state + change] += ways * weight
            if len(longer) > limit:
                return None
            begun = longer
        return {extras: sum(table.values()) for extras, table in begun.items()}


def _stages(hands: list[Automaton], takings: Takings, ocean: int) -> Iterator[Stage]:
    for rank, ways in enumerate(takings):
        unplaced, shift = len(ways) - 1, TAKEN_BITS + OCEAN_BITS
        for index, hand in enumerate(hands):
            moves: dict[int, list[Move]] = defaultdict(list)
            for at, k, to, weight in hand.layers[rank]:
                for taken in range(unplaced - k + 1):
                    moves[(at << shift) + taken].append((((to - at) << shift) + k, k, weight))
            bits = max(hand.widths).bit_length()
            yield Stage(index, rank, ((1 << bits) - 1) << shift | TAKEN, moves)
            shift += bits
        moves = defaultdict(list)
        for taken in range(unplaced + 1):
            left = unplaced - taken
            move = (left << TAKEN_BITS) - taken, 0, ways[taken]
            for so_far in range(ocean - left + 1 if ways[taken] else 0):
                moves[(so_far << TAKEN_BITS) + taken].append(move)
        yield Stage(None, rank, (1 << TAKEN_BITS + OCEAN_BITS) - 1, moves)
