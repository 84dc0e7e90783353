"""Running totals. They are whole numbers, so it can't matter how the deals were shared out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain
from math import lcm, sqrt
from operator import add
from statistics import NormalDist

from ...engine.rules import MAX_PLAYERS
from ..guard import KEPT_PRINT, Guard, guarding
from .faults import Fault
from .schedule import Schedule

WIN = lcm(*range(1, MAX_PLAYERS + 1))  # points, so that any tie splits evenly
KEPT_GAMES = 100
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Score:
    """One bot's totals."""

    points: int = 0
    squares: int = 0  # of its points on each deal
    faults: int = 0
    wins: tuple[int, ...] = ()
    losses: tuple[int, ...] = ()

    def __add__(self, later: "Score") -> "Score":
        return Score(
            self.points + later.points,
            self.squares + later.squares,
            self.faults + later.faults,
            (self.wins + later.wins)[:KEPT_GAMES],
            (self.losses + later.losses)[:KEPT_GAMES],
        )

    def estimate(self, deals: int, seats: int) -> tuple[float, float, float]:
        """The share of wins, and the ends of its 95% interval.

        Games on one deal are not independent, so each deal is one observation. As in Agresti and
        Coull's interval, about two won and two lost deals are added, which keeps a short or
        one-sided run from looking certain. The margin is kept around the plain share as well.
        """
        if not deals:
            return 0.0, 0.0, 1.0
        whole, padded = WIN * seats, deals + _Z**2
        middle = (self.points / whole + _Z**2 / 2) / padded
        variance = (self.squares / whole**2 + _Z**2 / 2) / padded - middle**2
        margin = _Z * sqrt(variance / padded)
        share = self.points / (whole * deals)
        return share, max(0.0, min(share, middle) - margin), min(1.0, max(share, middle) + margin)


@dataclass(frozen=True)
class Tally:
    """The totals of some deals. Add tallies in the order of their deals."""

    scores: tuple[Score, ...]
    deals: int = 0
    unfinished: int = 0
    forfeited: int = 0
    faults: tuple[Fault, ...] = ()
    printed: str = ""
    halted: bool = False  # a bot never returned, and waiting for it in every game would take hours

    @classmethod
    def empty(cls, schedule: Schedule) -> "Tally":
        return cls((Score(),) * schedule.seats)

    @classmethod
    def of(cls, schedule: Schedule, deals: Iterable[int]) -> "Tally":
        """Play these deals, in this process."""
        with guarding(schedule.bots, schedule.move_seconds) as guard:
            return reduce(add, _until_halted(schedule, deals, guard), cls.empty(schedule))

    def __add__(self, later: "Tally") -> "Tally":
        if self.halted:
            return self
        faults = _grouped(self.faults + later.faults)
        return Tally(
            tuple(map(add, self.scores, later.scores)),
            self.deals + later.deals,
            self.unfinished + later.unfinished,
            self.forfeited + later.forfeited,
            faults,
            (self.printed + later.printed)[:KEPT_PRINT],
            later.halted,
        )


def _grouped(faults: Iterable[Fault]) -> tuple[Fault, ...]:
    """One for each cause. There are only as many causes as rules and lines of code."""
    firsts: dict[tuple[object, ...], Fault] = {}
    for fault in faults:
        first = firsts.get(fault.cause)
        firsts[fault.cause] = replace(first, count=first.count + fault.count) if first else fault
    return tuple(firsts.values())


def _until_halted(schedule: Schedule, deals: Iterable[int], guard: Guard) -> Iterator[Tally]:
    for deal in deals:
        guard.printout.kept = ""
        tally = replace(_deal(schedule, deal, guard), printed=guard.printout.kept)
        yield tally
        if tally.halted:
            return


def _deal(schedule: Schedule, deal: int, guard: Guard) -> Tally:
    places = range(schedule.seats)
    scores = [Score()] * schedule.seats
    faults = []
    for number in range(deal * schedule.seats, (deal + 1) * schedule.seats):
        game, fault = schedule.play(number, guard)
        if fault is None:
            seating = schedule.seating(number)
            winners = [seating[seat] for seat in game.winners]
            tied = sum(side[0] in winners for side in schedule.sides)
            for place in places:
                if place in winners:
                    scores[place] += Score(WIN // tied, wins=(number,) if tied == 1 else ())
                else:
                    scores[place] += Score(losses=(number,))
        elif fault.kind == "timeout":
            # Part of a deal would favour some seats, so none of it counts.
            blamed = tuple(Score(faults=int(place in fault.culprits)) for place in places)
            return Tally(blamed, faults=(fault,), halted=True)
        else:
            faults.append(fault)
            for place in fault.culprits:
                scores[place] += Score(faults=1)
    stalls = sum(fault.kind == "stall" for fault in faults)
    # A broken bot must not win games just because another one broke first.
    sound = [side for side in schedule.sides if not any(scores[place].faults for place in side)]
    for place in chain(*sound):
        scores[place] += Score((len(faults) - stalls) * WIN // len(sound))
    squared = tuple(replace(score, squares=score.points**2) for score in scores)
    return Tally(squared, 1, stalls, len(faults) - stalls, _grouped(faults))
