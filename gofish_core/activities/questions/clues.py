"""Where a hint should send the learner: to counting, or to the moves that matter."""

from itertools import pairwise

from ...deduction import certainties, deduce
from ...deduction.reasons import Kind, Reasons
from ...engine import View
from ...engine.events import Asked

_HEARD = (Kind.ASKED, Kind.REFUSED, Kind.GAVE_AWAY, Kind.UNCERTAIN)


def takes_counting(view: View, player: int, rank: str) -> bool:
    """Does the proof count cards, and not just recall what was said?"""
    return Reasons(view).whether(player, rank).kind not in _HEARD


def telling_moves(view: View, player: int, rank: str, by_chance: bool) -> tuple[int, ...]:
    """The moves that changed what is certain about this card or, `by_chance`, how likely it is."""

    def belief(then: View) -> object:
        if by_chance:
            return deduce(then).holds(player, rank)
        possible = certainties(then).possible(player, rank)
        return possible[0] > 0, possible[-1] > 0

    before_each = [view.at(at) for at, event in enumerate(view.events) if type(event) is Asked]
    beliefs = map(belief, [*before_each, view])
    return tuple(move for move, (was, now) in enumerate(pairwise(beliefs), 1) if was != now)
