"""A solved ask put to the test: hands are dealt, and you play your best without seeing theirs."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from .positions import Outcomes, Sight
from .solver import Solver


def solved_trials(solver: Solver, rank: int, rng: Random) -> Iterator[Fraction]:
    """Your share of the win, in one game after another that opens with an ask for this rank."""
    hands, weights = zip(*solver.start.hands, strict=True)
    while True:
        yield _play(solver, rng.choices(hands, weights)[0], rank, rng)


def _play(solver: Solver, their_hand: int, opening: int | None, rng: Random) -> Fraction:
    duel, known = solver.duel, solver.start
    while duel.final_lead(known) is None:
        real = known._replace(hands=((their_hand, 1),))
        possible, actual = duel.unchosen(known), duel.unchosen(real)
        if not (possible and actual):
            rank = solver.best_rank(known) if opening is None else opening
            possible, actual, opening = duel.your_ask(known, rank), duel.your_ask(real, rank), None
        sight, their_hand = _one_of(actual, rng)
        known = duel.after(known, sight, possible[sight])
    return solver.wins(known)


def _one_of(outcomes: Outcomes, rng: Random) -> tuple[Sight, int]:
    weights = {(sight, hand): n for sight, hands in outcomes.items() for hand, n in hands.items()}
    return rng.choices(list(weights), list(weights.values()))[0]
