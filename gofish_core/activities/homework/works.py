"""Pupils' work on one device: a record for each pupil's go at a lesson."""

import hashlib
import random
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, Self

from ...engine import Refusal, saves
from ..lessons.record import Record
from ..names import clean_name
from .codes import SITTINGS

FORMAT = "gofish-work"
RELEASED_FORMAT = "gofish-homework"
MAX_WORKS = 2000  # a tablet that a new pupil uses in five lessons a day sees 950 in a year

Place = dict[str, Any] | None  # None until something has been done


@dataclass(frozen=True)
class Work:
    key: str
    sitting: int
    name: str
    lesson: str  # its `work_key`
    place: Place
    order: int  # the highest was worked on last

    @classmethod
    def of(cls, sitting: int, name: str, lesson: str, place: Place, order: int) -> Self:
        digest = hashlib.sha256(saves.dumps([sitting, name, lesson]).encode()).hexdigest()
        return cls(f"work {digest[:12]}", sitting, name, lesson, place, order)

    @cached_property
    def answered(self) -> int:
        attempts = Record.from_data(self.place["record"]).attempts if self.place else ()
        return sum(it.is_made for it in attempts)

    @cached_property
    def text(self) -> str:
        fields = {"sitting": self.sitting, "name": self.name, "lesson": self.lesson}
        return saves.dumps(saves.stamped(FORMAT, **fields, place=self.place, order=self.order))


@dataclass(frozen=True)
class Works:
    by_key: Mapping[str, Work] = field(default_factory=dict)

    @cached_property
    def records(self) -> dict[str, str]:
        return {key: it.text for key, it in self.by_key.items()}

    @cached_property
    def _next_order(self) -> int:
        return max((it.order for it in self.by_key.values()), default=0) + 1

    def on(self, lesson: str) -> list[Work]:
        """The latest first. Where a backup brought a second version, the fuller one stands."""
        found = (it for it in self.by_key.values() if it.lesson == lesson)
        fullest_last = sorted(found, key=attrgetter("answered", "order"))
        return _latest_first({(it.sitting, it.name): it for it in fullest_last}.values())

    def begun(self, name: str, lesson: str) -> Work:
        taken = {it.sitting for it in self.on(lesson)}
        drawn = random.sample(range(SITTINGS), len(taken) + 1)
        sitting = next(it for it in drawn if it not in taken)
        return Work.of(sitting, name, lesson, None, self._next_order)

    def moved(self, work: Work, place: Place) -> Work:
        return work if place == work.place else replace(work, place=place, order=self._next_order)

    def holding(self, work: Work) -> Self:
        """At the limit, the work that has lain longest makes room for a new one."""
        works = {**self.by_key, work.key: work}
        if work.key not in self.by_key and len(works) > MAX_WORKS:
            del works[_latest_first(works.values())[-1].key]
        return replace(self, by_key=works)

    @classmethod
    def read(cls, records: Mapping[str, str]) -> Self:
        works = {}
        for key, text in records.items():
            with suppress(Refusal):
                works[key] = _read(key, text)
        for work in _released(records[""]) if "" in records else ():
            if work.key not in works or works[work.key].answered < work.answered:
                works[work.key] = work
        return cls(works)


def _latest_first(works: Iterable[Work]) -> list[Work]:
    return sorted(works, key=attrgetter("order"), reverse=True)


def _checked(sitting: int, name: str, lesson: str, place: Place) -> tuple[int, str, str, Place]:
    if sitting not in range(SITTINGS):
        raise ValueError("not a sitting")
    if place:
        Record.from_data(place["record"])
    return int(sitting), clean_name(name), str(lesson), place


def _read(key: str, text: str) -> Work:
    with saves.reading("homework"):
        saved = saves.check_stamp(saves.loads(text, "homework"), FORMAT)
        fields = _checked(saved["sitting"], saved["name"], saved["lesson"], saved["place"])
        return Work(key, *fields, int(saved["order"]))


def _released(text: str) -> list[Work]:
    """The first release kept every pupil in one text, in the order that they began."""
    with saves.reading("homework"):
        saved = saves.check_stamp(saves.loads(text, "homework"), RELEASED_FORMAT)
        return [Work.of(*_checked(*it), order) for order, it in enumerate(saved["works"])]
