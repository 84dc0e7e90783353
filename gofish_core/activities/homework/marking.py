"""From a lesson and its hand-ins to the grid, and from receipts to sentences."""

from collections.abc import Iterator, Sequence

from ...locale.direction import joined
from ...locale.ordering import alphabetical
from ...render.narration import say
from ..names import same_name
from ..own_lesson.own_lesson import OwnLesson
from .codes import HandIn, Unreadable
from .collection import Fate, Receipt
from .results import Cell, Column, Results, Row

MOST_UNREADABLE = 40  # that are named one by one


def fits(own: OwnLesson, hand_in: HandIn) -> bool:
    """It may not, if a step of the course has changed its choices since."""
    return len(hand_in.cells) <= len(own.steps) and all(
        (_cell(hand_in, it.step).choice or 0) < len(it.choices) for it in own.questions
    )


def results(own: OwnLesson, hand_ins: Sequence[HandIn]) -> Results:
    """In order of name. Rows that share one are numbered, in the order that they came."""
    columns = (
        Column(it.text, it.choices, it.right, it.reasons, it.name, str(it.step + 1))
        for it in own.questions
    )
    rows = []
    for hand_in in sorted(hand_ins, key=lambda it: alphabetical(it.name)):
        name = hand_in.name
        namesakes = [it for it in hand_ins if same_name(it.name, name)]
        if len(namesakes) > 1:
            name = say("hand_ins.numbered", name=name, number=namesakes.index(hand_in) + 1)
        rows.append(Row(name, tuple(_cell(hand_in, it.step) for it in own.questions)))
    return Results(tuple(columns), tuple(rows))


def _cell(hand_in: HandIn, step: int) -> Cell:
    return hand_in.cells[step] if step < len(hand_in.cells) else Cell()


def remarks(receipts: Sequence[Receipt]) -> Iterator[str]:
    """About each code that was not simply added."""
    unreadable = [it.found for it in receipts if it.fate is Fate.UNREADABLE]
    for line, excerpt, what in unreadable[:MOST_UNREADABLE]:
        assert isinstance(what, Unreadable)
        key = f"receipt.{what.why}_named" if what.name else f"receipt.{what.why}"
        yield say(key, line=line, excerpt=excerpt, name=what.name)
    if len(unreadable) > MOST_UNREADABLE:
        yield say("receipt.more", count=len(unreadable) - MOST_UNREADABLE)
    for fate in (Fate.FOREIGN, Fate.NAMESAKE, Fate.LATER, Fate.EARLIER, Fate.REPEATED):
        if names := dict.fromkeys(it.found.what.name for it in receipts if it.fate is fate):
            yield say(f"receipt.{fate}", names=joined(", ", names))
