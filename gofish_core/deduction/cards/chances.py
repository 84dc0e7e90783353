"""Where each card is likely to be: counted exactly if the work allows, and estimated if not."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...engine import Card, View
from ..ledger import Contradiction
from .beliefs import estimate
from .counting import count
from .layouts import IMPOSSIBLE, lay_out
from .steps import steps

MAX_WORK = 300_000  # steps counted, never a clock, so a view always gets the same answer
FAINT = 1e-9  # the least that an estimate gives to something possible


class Whereabouts(NamedTuple):
    exact: bool
    # For each card in play, the chance of each place that it could be: a seat, or `OCEAN`.
    chances: dict[Card, dict[int, Fraction | float]]


@lru_cache(maxsize=32)
def whereabouts(view: View) -> Whereabouts:
    known = steps(view)
    piles, books = lay_out(known)
    counted = count(piles, books, MAX_WORK)
    exact = counted is not None
    weights: dict[Card, dict[int, float]] = {card: defaultdict(int) for card in known.places}
    for book, found in zip(
        books, estimate(piles, books) if counted is None else counted, strict=True
    ):
        for (at, cards), weight in found.items():
            for card in book.named(cards):
                if card not in known.ledger.seen:
                    weights[card][piles[at].place] += weight
    for card, holder in known.ledger.holder.items():
        weights[card][holder] = 1
    return Whereabouts(exact, {card: _shares(it, exact) for card, it in weights.items()})


def _shares(weights: dict[int, float], exact: bool) -> dict[int, Fraction | float]:
    if not (total := sum(weights.values())) and exact:
        raise Contradiction(IMPOSSIBLE)
    if exact:
        return {place: Fraction(int(ways), int(total)) for place, ways in weights.items()}
    raised = {place: weight / (total or 1) + FAINT for place, weight in weights.items()}
    return {place: weight / sum(raised.values()) for place, weight in raised.items()}
