"""Your exact chance of winning a game for two, with your best play from here on."""

from fractions import Fraction
from functools import lru_cache

from ..deduction import inferred_hands
from ..engine import Ask, View
from .model import House
from .past import fitting_hands
from .positions import FIELD, Outcomes, SolverPosition, Transitions

MAX_WORK = 30_000  # hands visited: a count and not a clock, so a view always gets the same answer
MAX_HANDS = 400
MAX_OCEAN = 11  # as many as three ranks can leave

LOSS, TIE, WIN = Fraction(0), Fraction(1, 2), Fraction(1)


class TooMuchWork(Exception):
    """More hands would be visited than were allowed."""


class Solver:
    def __init__(self, duel: Transitions, start: SolverPosition, fits: bool) -> None:
        self.duel, self.start = duel, start
        # A result that no play can change rests on nothing that the opponent does.
        self.fits = fits or duel.final_lead(start) is not None
        self.work = 0
        self.allowance: float = MAX_WORK
        self._known: dict[SolverPosition, Fraction] = {}

    def catches(self, ask: Ask) -> Fraction:
        rank, hands = self.duel.places[ask.wanted], self.start.hands
        holding = sum(weight for hand, weight in hands if hand >> rank & FIELD)
        return Fraction(holding, sum(weight for _, weight in hands))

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

    def best_rank(self, position: SolverPosition) -> int:
        """The first of those that win most often."""
        wins, ranks = self.wins(position), (rank for rank, _ in self.duel.counts(position.mine))
        return next(rank for rank in ranks if self.wins_by_asking(position, rank) == wins)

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
    hands, fits = _starting_hands(view, listens)
    if not 0 < len(hands) <= MAX_HANDS:
        return None
    duel = Transitions(view, house, listens)
    start = duel.start(hands)
    solver = Solver(duel, start, fits)
    try:
        for rank, _ in duel.counts(start.mine):
            solver.wins_by_asking(start, rank)
    except TooMuchWork:
        return None
    solver.allowance = float("inf")  # trees and trials only go over the same ground
    return solver


def _starting_hands(view: View, listens: bool) -> tuple[dict[tuple[str, ...], int], bool]:
    """The opponent's hands with their weights, and whether the bot fits the asks that it chose."""
    assert view.seat is not None
    them = 1 - view.seat
    chose = any(ask.asker == them for ask in view.history[view.scripted :])
    if chose and (fitting := fitting_hands(view, listens)):
        return fitting, True
    return inferred_hands(view, them, MAX_HANDS), not chose
