"""The page that plays the lesson in its link, or in a file that is opened."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from ...engine import saves
from ...render.narration import phrases
from ...render.templating import render
from ..activity import Activity, Child, one_of, uploaded
from ..lessons.lesson import Lesson
from ..lessons.record import MOST_HINTS, Record
from ..questions.question import Question
from .own_lesson import FORMAT, KEY, OwnLesson

EMPTY = "gofish-no-lesson"


@dataclass(frozen=True, kw_only=True, repr=False)
class LessonPage(Activity):
    """Its bookmark is the lesson's own data, with a `place` once something has been done."""

    moves = Lesson.moves

    own: OwnLesson | None = None
    lesson: Lesson | None = None

    def __repr__(self) -> str:
        return "<A teacher's own lesson>"

    @property
    def key(self) -> str:
        return KEY

    @property
    def position(self) -> object:
        return self.own, self.lesson and self.lesson.position

    @property
    def question(self) -> Question | None:
        return self.lesson.question if self.lesson else None

    def playing(self, own: OwnLesson, index: int = 0) -> Self:
        own = own.for_pupils()
        return replace(self, own=own, lesson=own.lesson(index))

    def children(self) -> Iterator[Child]:
        if self.lesson:
            yield Child(self.lesson, lambda state: replace(self, lesson=state))

    def on_open_file(self, value: str) -> Self:
        return self._opening(OwnLesson.from_text(uploaded(value)))

    def on_open_link(self, form: dict[str, str]) -> Self:
        return self._opening(OwnLesson.from_link(form.get("link", "")))

    def _opening(self, own: OwnLesson) -> Self:
        return self if own.for_pupils() == self.own else self.playing(own)

    @property
    def inner(self) -> Lesson | None:
        return self.lesson

    def at_step(self, step: int) -> Self:
        return replace(self, lesson=self.lesson and self.lesson.at_step(step))

    def chore(self) -> Callable[[], None] | None:
        """The next step is solved while this one is read."""
        if not (self.own and self.lesson):
            return None
        own, following = self.own, self.lesson.index + 1
        if (chore := self.lesson.chore()) or following == len(own.steps) or own.is_ready(following):
            return chore

        def solve() -> None:
            own.step(following)

        return solve

    def html(self) -> str:
        return render(
            "own_lesson/page", page=self, words=phrases()["own"], max_bytes=saves.MAX_BYTES
        )

    def bookmark(self) -> dict[str, Any]:
        if not (self.own and self.lesson):
            return self.shared()
        place = _place(self.lesson)
        untouched = self.lesson.index == 0 and place == _place(self.own.lesson())
        return self.shared() if untouched else {**self.shared(), "place": place}

    def shared(self) -> dict[str, Any]:
        """The lesson from its start, with nobody's answers."""
        if not self.own:
            return saves.stamped(EMPTY)
        return {**self.own.to_data(), "subject": self.own.identity}

    def resume(self, data: object) -> Self:
        if data == saves.stamped(EMPTY):
            return replace(self, own=None, lesson=None)
        own, place = OwnLesson.from_data(data), saves.check_stamp(data, FORMAT).get("place")
        if not place:
            return self.playing(own)
        with saves.reading("link"):
            page = self.playing(own, one_of(place["step"], range(len(own.steps)), "step"))
            assert page.lesson
            return replace(page, lesson=_resumed(page.lesson, place))


def _labels(lesson: Lesson) -> list[str]:
    return [choice.label for choice in lesson.on_step(lesson.index).cue().choices]


def _place(lesson: Lesson) -> dict[str, Any]:
    """A choice is kept by its index, so that it lasts when its label is reworded."""
    place, choice = lesson.bookmark(), lesson.choice
    if choice and choice in (labels := _labels(lesson)):
        place["choice"] = labels.index(choice)
    return {**place, "record": lesson.record.to_data(), "hinted": lesson.hinted}


def _resumed(lesson: Lesson, place: dict[str, Any]) -> Lesson:
    choice, record = place["choice"], Record.from_data(place["record"])
    resumed = lesson.resume(
        place | {"choice": _labels(lesson)[choice]} if type(choice) is int else place
    )
    hinted = one_of(place["hinted"], range(MOST_HINTS + 1), "hint")
    return replace(resumed, record=record, hinted=hinted)
