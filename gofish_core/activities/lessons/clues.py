"""A detective's board: the hands as one seat sees them, the moves so far, and a grid."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from ...engine import Card, Rules, View
from ...engine.card_names import plural
from ...render.moves_told import moves_told
from ...render.narration import Narrator, listed
from ...render.templating import render

MARKS = ("blank", "has", "lacks", "maybe")


class Box(NamedTuple):
    mark: str
    tone: str = ""
    tap: int | None = None  # the index that a tap sends, if it can be tapped


class BoxReason(NamedTuple):
    title: str
    text: str
    moves: tuple[int, ...]
    tone: str


def setting(view: View, narrator: Narrator) -> dict[str, object]:
    """What every stage says about the position."""
    ranks = listed([plural(rank) for rank in view.rules.ranks])
    key = "stage.full_deck" if view.rules.ranks == Rules().ranks else "stage.deck"
    deck = narrator.say(key, ranks=ranks, count=len(view.rules.deck))
    return {"view": view, "narrator": narrator, "deck": deck, "moves": moves_told(view, narrator)}


def clues_html(
    view: View,
    narrator: Narrator,
    boxes: Mapping[tuple[int, str], Box] | None = None,
    reasons: Sequence[BoxReason] = (),
    lit: Collection[int] = (),
    turned: Mapping[int, Card] | None = None,
    score: bool = False,
) -> Markup:
    """`turned` is a card to show in a hand that is otherwise face down."""
    return render(
        "lessons/clues",
        **setting(view, narrator),
        boxes=boxes,
        reasons=reasons,
        turned=turned or {},
        score=score,
        lit=lit,
    )


@dataclass(frozen=True)
class Clues:
    """A step's picture: the hands, and every move so far."""

    score: bool = False  # also the books, and the cards left to draw

    def html(self, opening: View, view: View, narrator: Narrator, revealed: bool) -> Markup:
        return clues_html(view, narrator, score=self.score)
