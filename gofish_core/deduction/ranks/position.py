"""One view made ready for counting, and the choice of how to count it.

Every choice goes by steps counted and never by a clock, so a view always gets the same answer.
"""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from itertools import islice
from math import perm
from random import Random
from weakref import WeakValueDictionary

from ...engine import View
from . import beliefs, joining_dense
from .automaton import Automaton, AutomatonBuilder, TooBig
from .certain import extras_and_certainties
from .joining import Counts, Join, work
from .ledger import Ledger
from .placing import Placing
from .sampling import Sampler, Weights

MAX_BUILDING = 650_000  # steps, for all of a position's automata
MAX_WORK = 400_000  # multiplications, for joining them
MAX_WORK_IN_PAIRS = 10_000_000
SAVING_WITH_NO_OCEAN = 5
TRADES_A_ROUND, ROUNDS_TO_MIX, ROUNDS_TO_ESTIMATE = 50, 100, 16_000

Chances = list[list[list[Fraction]]] | beliefs.Estimates  # by hidden hand, open rank and extras


class RankPosition:
    def __init__(self, view: View) -> None:
        self.ledger = ledger = Ledger(view)
        placing = Placing(ledger)
        self._example = placing.example()
        extras, self.certain = extras_and_certainties(ledger, placing)
        # Only the hands that could hold extra cards, and the ranks that those could be.
        self.hidden = [p for p, spans in enumerate(extras) if any(s[-1] for s in spans.values())]
        self.ranks = sorted(
            (rank for rank in ledger.ranks if any(spans[rank][-1] for spans in extras)),
            key=lambda rank: sum(hand.open[rank].window.bit_count() for hand in ledger.hands),
        )
        self._copies = [ledger.unplaced[rank] for rank in self.ranks]
        self._takings = [  # the ways to take c copies of a rank, if the ocean can hold the rest
            [perm(u, c) * (u - c in self.certain.in_ocean(rank)) for c in range(u + 1)]
            for rank, u in zip(self.ranks, self._copies, strict=True)
        ]
        builder = AutomatonBuilder(self.ranks, MAX_BUILDING)
        self.automata: list[Automaton] | None
        try:
            self.automata = [builder.build(ledger.hands[p], extras[p]) for p in self.hidden]
        except TooBig:
            self.automata = None
        self._joins: dict[int, Join | None] = {}
        self._weights: Weights = {}

    def weighted(self, weights: Weights) -> "RankPosition":
        """The same deals, each counted as often as the product of its hands' weights."""
        weighted = copy(self)
        weighted._joins, weighted._weights = {}, weights
        if self.automata:
            weighted.automata = [
                hand.weighted([weights.get((player, rank)) for rank in self.ranks])
                for player, hand in zip(self.hidden, self.automata, strict=True)
            ]
        return weighted

    def join(self, max_work: int) -> Join | None:
        if max_work not in self._joins:
            self._joins[max_work] = self._join(max_work)
        return self._joins[max_work]

    def _join(self, max_work: int) -> Join | None:
        # The less room the ocean has for these ranks, the fewer combinations can be reached.
        others = sum(self.ledger.unplaced.values()) - sum(self._copies)
        ocean = self.ledger.ocean_size - others
        saving = 1 + SAVING_WITH_NO_OCEAN / (1 + ocean)
        if self.automata is None or work(self.automata, self._copies) > max_work * saving:
            return None
        try:
            return Join(self.automata, self._takings, ocean, max_work)
        except TooBig:
            return None

    def chances(self) -> tuple[Chances, bool]:
        """The chances, and whether they are exact."""
        if not (counted := self._count()):
            return self.by_beliefs() or self.by_sampling(), False
        counts, total = counted
        return [
            [[Fraction(ways, total) for ways in rank] for rank in hand] for hand in counts
        ], True

    def _count(self) -> tuple[Counts, int] | None:
        pairs = self.automata if self.ledger.rules.book_size == 2 else None
        if pairs and work(pairs, self._copies) <= MAX_WORK_IN_PAIRS:
            return joining_dense.count(pairs, self._takings)
        join = self.join(MAX_WORK)
        return (join.counts, join.total) if join else None

    def by_beliefs(self) -> beliefs.Estimates | None:
        return beliefs.estimate(self.automata, self._takings) if self.automata else None

    def by_sampling(self) -> beliefs.Estimates:
        seen = [[[0] * (copies + 1) for copies in self._copies] for _ in self.hidden]
        for sample in islice(self._traded(Random(0), 1), ROUNDS_TO_ESTIMATE):
            for hand, extras in zip(seen, sample, strict=True):
                for rank, k in enumerate(extras):
                    hand[rank][k] += 1
        return [[[times / ROUNDS_TO_ESTIMATE for times in rank] for rank in hand] for hand in seen]

    def samples(self, rng: Random) -> Iterator[list[list[int]]]:
        """The extras of each hidden hand and open rank, in one fitting deal after another."""
        join = self.join(MAX_WORK)
        return join.samples(rng) if join else self._traded(rng, ROUNDS_TO_MIX // 5)

    def _traded(self, rng: Random, rounds_apart: int) -> Iterator[list[list[int]]]:
        sampler = Sampler(self.ledger, self._example, rng, self._weights)
        for _ in islice(sampler.rounds(TRADES_A_ROUND), ROUNDS_TO_MIX, None, rounds_apart):
            yield [[sampler.extras(p, rank) for rank in self.ranks] for p in self.hidden]

    def cards(self, player: int, extras: list[int] | tuple[int, ...] = ()) -> tuple[str, ...]:
        """The player's hand in order, with these extras of the open ranks."""
        more = dict(zip(self.ranks, extras, strict=False))
        known = self.ledger.hands[player].known
        return tuple(rank for rank in known for _ in range(known[rank] + more.get(rank, 0)))

    def arrangements(self, player: int, hand: tuple[str, ...]) -> int:
        """The ways to give a hidden player's slots ranks that leave them with this hand."""
        if self.automata is None:
            raise TooBig
        automaton, known = self.automata[self.hidden.index(player)], self.ledger.hands[player].known
        paths = Counter({0: 1})
        for rank, layer in zip(self.ranks, automaton.layers, strict=True):
            before, paths, extras = paths, Counter(), hand.count(rank) - known[rank]
            for at, taken, to, weight in layer:
                if taken == extras:
                    paths[to] += before[at] * weight
        return paths[0] // automaton.scale


_in_use: WeakValueDictionary[View, RankPosition] = WeakValueDictionary()


def position_of(view: View) -> RankPosition:
    """Shared while deals are drawn from it, so that the odds needn't count them again."""
    position = _in_use[view] = _in_use.get(view) or RankPosition(view)
    return position
