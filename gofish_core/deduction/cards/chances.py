"""Where each card is likely to be: counted exactly if the work allows, and estimated if not."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...engine import Card, View
from ..certain import Contradiction
from ..percent import Chance
from .beliefs import estimate
from .counting import count
from .inferences import infer
from .layouts import IMPOSSIBLE, lay_out

MAX_WORK = 300_000  # steps counted, never a clock, so a view always gets the same answer
# Estimates are at their worst where few cards crowd each other, so there the count goes on longer.
SMALL_DECK, MORE_FOR_A_SEAT, MORE_FOR_A_SPECTATOR = 32, 4, 16
FAINT = 1e-9  # the least that an estimate gives to something possible


class Whereabouts(NamedTuple):
    exact: bool
    # For each card in play, the chance of each place that it could be: a seat, or `OCEAN`.
    chances: dict[Card, dict[int, Chance]]


@lru_cache(maxsize=32)
def whereabouts(view: View) -> Whereabouts:
    known = infer(view)
    piles, books = lay_out(known)
    more = MORE_FOR_A_SPECTATOR if view.seat is None else MORE_FOR_A_SEAT
    counted = count(piles, books, MAX_WORK * (more if len(view.rules.deck) <= SMALL_DECK else 1))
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


def _shares(weights: dict[int, float], exact: bool) -> dict[int, Chance]:
    if not (total := sum(weights.values())) and exact:
        raise Contradiction.as_is(IMPOSSIBLE)
    if exact:
        return {place: Fraction(int(ways), int(total)) for place, ways in weights.items()}
    raised = {place: weight / (total or 1) + FAINT for place, weight in weights.items()}
    return {place: weight / sum(raised.values()) for place, weight in raised.items()}
