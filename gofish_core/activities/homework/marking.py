"""From a lesson and its hand-ins to the grid, and from receipts to sentences."""

from collections.abc import Iterable, Iterator, Sequence

from ...locale.direction import joined, verbatim
from ...locale.notebooks import looked_up
from ...locale.ordering import alphabetical
from ...render.narration import say
from ..names import same_name
from ..own_lesson.own_lesson import OwnLesson
from .codes import BadCode, HandIn
from .collection import Collection, HomeworkSet
from .filing import Fate, Receipt
from .results import Cell, Results, Row

MOST_UNREADABLE = 40  # that are named one by one


def fits(own: OwnLesson, hand_in: HandIn) -> bool:
    """It may not, if a step of the course has changed its choices since."""
    return len(hand_in.cells) <= len(own.steps) and all(
        (_cell(hand_in, step).choice or 0) < len(it.choices) for step, it in own.questions.items()
    )


def named(hand_ins: Sequence[HandIn]) -> list[tuple[str, HandIn]]:
    """In order of name. Rows that share one are numbered, in the order that they came."""
    rows = []
    for hand_in in sorted(hand_ins, key=lambda it: alphabetical(it.name)):
        name = hand_in.name
        namesakes = [it for it in hand_ins if same_name(it.name, name)]
        if len(namesakes) > 1:
            name = say("hand_ins.numbered", name=name, number=namesakes.index(hand_in) + 1)
        rows.append((name, hand_in))
    return rows


def results(own: OwnLesson, hand_ins: Sequence[HandIn]) -> Results:
    """Of those that fit."""
    rows = (
        Row(name, tuple(_cell(hand_in, step) for step in own.questions))
        for name, hand_in in named(hand_ins)
        if fits(own, hand_in)
    )
    numbers = tuple(str(step + 1) for step in own.questions)
    titles = tuple(looked_up(own.step(step).title) for step in own.questions)
    return Results(tuple(own.questions.values()), tuple(rows), numbers, titles)


def _cell(hand_in: HandIn, step: int) -> Cell:
    return hand_in.cells[step] if step < len(hand_in.cells) else Cell()


def title_of(listed: HomeworkSet) -> str:
    if not listed.lesson_key:
        return say("hand_ins.waiting")
    return verbatim(listed.title) or say("own.untitled")


def called(listed: HomeworkSet) -> str:
    if not listed.setting:
        return title_of(listed)
    return say("own.for_class", title=title_of(listed), label=listed.setting.label)


def remarks(
    receipts: Sequence[Receipt], collection: Collection, shown: int | None
) -> Iterator[str]:
    """About each code that was not simply added to the set on show."""
    unreadable = [it.found for it in receipts if it.fate is Fate.UNREADABLE]
    for line, excerpt, what in unreadable[:MOST_UNREADABLE]:
        assert isinstance(what, BadCode)
        key = f"receipt.{what.why}_named" if what.name else f"receipt.{what.why}"
        yield say(key, line=line, excerpt=excerpt, name=what.name)
    if len(unreadable) > MOST_UNREADABLE:
        yield say("receipt.more", count=len(unreadable) - MOST_UNREADABLE)
    by_set: dict[int, list[Receipt]] = {}
    for receipt in receipts:
        if isinstance(receipt.found.what, HandIn):
            by_set.setdefault(receipt.found.what.lesson, []).append(receipt)
    waiting = []
    for tag, its in by_set.items():
        if tag == shown:
            for fate in (Fate.NAMESAKE, Fate.LATER, Fate.EARLIER, Fate.REPEATED):
                if names := _names(it for it in its if it.fate is fate):
                    yield say(f"receipt.{fate}", names=names)
        elif tag in collection.known:
            yield say("receipt.filed", homework=called(collection.known[tag]), names=_names(its))
        else:
            waiting += its
    if waiting:
        yield say("receipt.waiting", names=_names(waiting))


def _names(receipts: Iterable[Receipt]) -> str:
    return joined(", ", dict.fromkeys(it.found.what.name for it in receipts))
