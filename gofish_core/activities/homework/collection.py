"""The hand-ins that a teacher's browser keeps, and what became of each code that was pasted."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple, Self

from ...engine import Refusal, saves
from ...render.narration import say
from ..names import is_taken
from ..own_lesson.own_lesson import OwnLesson
from .codes import HandIn, Unreadable, tag
from .pasted import Found, codes_in
from .results import Cell

FORMAT = "gofish-hand-ins"
MAX_HAND_INS = 500
MAX_LESSONS = 5


class Fate(StrEnum):
    ADDED = "added"
    NAMESAKE = "namesake"  # added, beside other work under the same name
    LATER = "later"  # in the place of less of the same work
    EARLIER = "earlier"
    REPEATED = "repeated"
    FOREIGN = "foreign"  # kept for its own lesson
    UNREADABLE = "unreadable"


class Receipt(NamedTuple):
    fate: Fate
    found: Found


@dataclass(frozen=True)
class Collection:
    hand_ins: tuple[HandIn, ...] = ()
    # The links of the latest lessons that have hand-ins, so that a pupil's link finds its own.
    lessons: Mapping[int, str] = field(default_factory=dict)

    def of(self, own: OwnLesson) -> list[HandIn]:
        lesson = tag(own.fingerprint)
        return [it for it in self.hand_ins if it.lesson == lesson]

    def adding(self, codes: Iterable[Found], own: OwnLesson | None) -> tuple[Self, list[Receipt]]:
        kept, receipts = list(self.hand_ins), []
        lesson = own and tag(own.fingerprint)
        for found in codes:
            if isinstance(found.what, Unreadable):
                fate = Fate.UNREADABLE
            else:
                fate = _file(found.what, kept)
                fate = fate if found.what.lesson == lesson else Fate.FOREIGN
            receipts.append(Receipt(fate, found))
            if len(kept) > MAX_HAND_INS:
                raise Refusal(say("hand_ins.too_many", most=MAX_HAND_INS))
        return replace(self, hand_ins=tuple(kept)).knowing(own), receipts

    def knowing(self, own: OwnLesson | None) -> Self:
        if not own or tag(own.fingerprint) in self.lessons or not self.of(own):
            return self
        lessons = [*self.lessons.items(), (tag(own.fingerprint), own.link())]
        return replace(self, lessons=dict(lessons[-MAX_LESSONS:]))

    @cached_property
    def text(self) -> str:
        codes, lessons = [it.code() for it in self.hand_ins], list(self.lessons.items())
        return saves.dumps(saves.stamped(FORMAT, codes=codes, lessons=lessons)) if codes else ""

    @classmethod
    def from_text(cls, text: str) -> Self:
        if not text:
            return cls()
        with saves.reading("list of hand-ins"):
            saved = saves.check_stamp(saves.loads(text), FORMAT)
            read = (found.what for found in codes_in("\n".join(saved["codes"])))
            lessons = {int(lesson): str(link) for lesson, link in saved["lessons"]}
            return cls(tuple(it for it in read if isinstance(it, HandIn)), lessons)


def _file(new: HandIn, kept: list[HandIn]) -> Fate:
    for at, old in enumerate(kept):
        if (old.sitting, old.lesson, old.name) != (new.sitting, new.lesson, new.name):
            continue
        if _goes_on(new, old):
            return Fate.REPEATED if old == new else Fate.EARLIER
        if _goes_on(old, new):
            kept[at] = new
            return Fate.LATER
    shared = is_taken(new.name, (it.name for it in kept if it.lesson == new.lesson))
    kept.append(new)
    return Fate.NAMESAKE if shared else Fate.ADDED


def _goes_on(earlier: HandIn, later: HandIn) -> bool:
    """Could more work have turned the one into the other?"""
    return all(
        old == new or (old == Cell(hints=old.hints) and old.hints <= new.hints)
        for old, new in zip_longest(earlier.cells, later.cells, fillvalue=Cell())
    )
