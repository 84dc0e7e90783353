"""Your exact chance of winning a game for two, with your best play from here on."""

from fractions import Fraction
from functools import lru_cache

from ..engine import View
from .model import House
from .positions import Outcomes, SolverPosition, Transitions

MAX_WORK = 30_000  # hands visited: a count and not a clock, so a view always gets the same answer
MAX_OCEAN = 11  # as many as three ranks can leave

LOSS, TIE, WIN = Fraction(0), Fraction(1, 2), Fraction(1)


class TooMuchWork(Exception):
    """More hands would be visited than were allowed."""


class Solver:
    def __init__(self, duel: Transitions, start: SolverPosition) -> None:
        self.duel, self.start = duel, start
        self.work = 0
        self.allowance: float = MAX_WORK
        self._known: dict[SolverPosition, Fraction] = {}

    def wins(self, position: SolverPosition) -> Fraction:
        duel = self.duel
        if (lead := duel.final_lead(position)) is not None:
            return WIN if lead > 0 else LOSS if lead else TIE
        if (wins := self._known.get(position)) is None:
            if outcomes := duel.unchosen(position):
                wins = self._mean(position, outcomes)
            else:
                wins = LOSS
                for rank, _ in duel.counts(position.mine):
                    wins = max(wins, self.wins_by_asking(position, rank))
                    if wins == 1:
                        break
            self._known[position] = wins
        return wins

    def wins_by_asking(self, position: SolverPosition, rank: int) -> Fraction:
        if self.duel.final_lead(position) is not None:
            return self.wins(position)
        return self._mean(position, self.duel.your_ask(position, rank))

    def _mean(self, position: SolverPosition, outcomes: Outcomes) -> Fraction:
        # Added up as whole numbers, since making a Fraction is slow.
        above, below, total = 0, 1, 0
        for sight, hands in outcomes.items():
            self.work += len(hands)
            if self.work > self.allowance:
                raise TooMuchWork
            weight = sum(hands.values())
            wins, out_of = self.wins(self.duel.after(position, sight, hands)).as_integer_ratio()
            above, below = above * out_of + weight * wins * below, below * out_of
            total += weight
        return Fraction(above, below * total)


@lru_cache(maxsize=8)
def solve(view: View, listens: bool) -> Solver | None:
    """A solver that has valued each of the view's asks, or None if that is too much work."""
    house = House.of(view.rules, view.players)
    if view.players != 2 or house.refill > 1 or view.ocean_size > MAX_OCEAN:
        return None
    duel = Transitions(view, house, listens)
    if (start := duel.start()) is None:
        return None
    solver = Solver(duel, start)
    try:
        for rank, _ in duel.counts(start.mine):
            solver.wins_by_asking(start, rank)
    except TooMuchWork:
        return None
    solver.allowance = float("inf")  # trees and trials only go over the same ground
    return solver
