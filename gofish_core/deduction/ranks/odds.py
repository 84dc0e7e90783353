"""A position's counts or estimates, made into odds."""

from fractions import Fraction
from typing import TypeVar

from ...engine import View
from ..odds import Odds, mean
from ..percent import Chance
from .position import Chances, RankPosition, position_of

FAINT = 1e-9  # what an estimate gives to something possible that it never came across

Outcome = TypeVar("Outcome")


def odds(view: View) -> Odds:
    position = position_of(view)
    return odds_from(position, *position.chances())


def odds_from(position: RankPosition, chances: Chances, exact: bool) -> Odds:
    ledger, certain = position.ledger, position.certain
    one: Chance = Fraction(1) if exact else 1.0
    hands = tuple({rank: {n: one} for rank, n in hand.known.items()} for hand in ledger.hands)
    in_ocean: dict[str, Chance] = {rank: n * one for rank, n in ledger.unplaced.items()}
    for index, player in enumerate(position.hidden):
        for place, rank in enumerate(position.ranks):
            known, by_extras = ledger.hands[player].known[rank], chances[index][place]
            counts = {n: by_extras[n - known] for n in certain.possible(player, rank)}
            hands[player][rank] = counts if exact else _never_sure(counts)
            in_ocean[rank] -= mean(hands[player][rank]) - known
    ocean: dict[str, Chance]
    if not ledger.ocean_size:
        ocean = dict.fromkeys(in_ocean, 0 * one)
    elif exact:
        ocean = {rank: copies / ledger.ocean_size for rank, copies in in_ocean.items()}
    else:
        possible = {rank: n for rank, n in in_ocean.items() if certain.in_ocean(rank)[-1]}
        ocean = dict.fromkeys(in_ocean, 0 * one) | _never_sure(possible)
    return Odds(exact, certain, hands, ocean)


def _never_sure(weights: dict[Outcome, Chance]) -> dict[Outcome, Chance]:
    """Estimates for all the possible outcomes, made to add up to 1 with none at 0."""
    raised = {outcome: max(float(weight), FAINT) for outcome, weight in weights.items()}
    total = sum(raised.values())
    return {outcome: weight / total for outcome, weight in raised.items()}
