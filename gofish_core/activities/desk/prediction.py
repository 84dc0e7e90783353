"""One square of the grid as a question for the class, and which squares are worth asking about."""

from typing import NamedTuple

from ...deduction import certainties
from ...engine import View
from ...engine.events import Asked
from ..questions.certain import MAYBE, Spot, certainty


class Prediction(NamedTuple):
    spot: Spot
    guess: str = ""
    revealed: bool = False


def answers(view: View) -> dict[Spot, str]:
    known = certainties(view)
    spots = ((player, rank) for player in range(view.players) for rank in view.rules.ranks)
    return {spot: certainty(known, spot) for spot in spots}


def suggestions(view: View) -> list[Spot]:
    """The squares worth asking about: first those that the latest moves settled or unsettled."""
    now = answers(view)
    starts = [at for at, event in enumerate(view.events) if type(event) is Asked]
    earlier = [answers(view.at(at)) for at in reversed(starts[-3:])]
    booked = {rank for books in view.books for rank in books}

    def dullness(spot: Spot) -> tuple[bool, list[bool], bool]:
        obvious = spot[0] == view.seat or spot[1] in booked or not view.hand_sizes[spot[0]]
        return obvious, [then[spot] == now[spot] for then in earlier], now[spot] == MAYBE

    return sorted(now, key=dullness)
