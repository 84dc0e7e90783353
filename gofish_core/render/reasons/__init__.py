"""Why something is known, in words. An ask names a rank or a card, and each has its writer."""

from collections.abc import Callable
from typing import NamedTuple

from ...deduction.reasons import reason
from ...engine import View
from ..narration import Narrator
from . import by_card, by_rank
from .by_rank import rest_of_hand, worded
from .cases import cases_html
from .words import LAID_DOWN, Bound, Explanation, Proof, ProofStep

__all__ = [
    "LAID_DOWN",
    "Bound",
    "Explanation",
    "Proof",
    "ProofStep",
    "cases_html",
    "explain",
    "explain_cell",
    "explain_whether",
    "given_away",
    "rest_of_hand",
    "worded",
]


class _Writer(NamedTuple):
    cell: Callable[[View, int, str, Narrator], Proof]
    whether: Callable[[View, int, str, Narrator], Proof]
    given_away: Callable[[View, int, Narrator], list[str]]


_WRITERS = {  # by a family's `subject`
    "rank": _Writer(by_rank.cell, by_rank.whether, by_rank.given_away),
    "card": _Writer(by_card.explain_card, by_card.explain_card, by_card.given_away),
}


def explain(view: View, player: int, rank: str, narrator: Narrator) -> Proof:
    """Why `player` has, can't have or might have `rank`, as far as `view` can tell."""
    return worded(reason(view, player, rank), narrator)


def explain_cell(view: View, place: int, wanted: str, narrator: Narrator) -> Proof:
    """The same for any cell of any game's grid. `place` is a seat or `OCEAN`."""
    return _WRITERS[narrator.family.subject].cell(view, place, wanted, narrator)


def explain_whether(view: View, player: int, wanted: str, narrator: Narrator) -> Proof:
    """The same for a question that doesn't ask how many, so no words go on the count."""
    return _WRITERS[narrator.family.subject].whether(view, player, wanted, narrator)


def given_away(public: View, player: int, narrator: Narrator) -> list[str]:
    """What a spectator, whose view this is, knows of one hand."""
    return _WRITERS[narrator.family.subject].given_away(public, player, narrator)
