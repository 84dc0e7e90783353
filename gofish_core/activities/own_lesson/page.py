"""The page that plays the lesson in its link, or in a file that is opened."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from ...engine import saves
from ...render.narration import PHRASES
from ...render.scene import Scene
from ...render.templating import render
from ..activity import Activity, Child, Progress
from ..audience import Audience
from ..lessons.lesson import Lesson
from ..lessons.record import Record
from ..question import Question
from .own_lesson import FORMAT, KEY, OwnLesson

EMPTY = "gofish-no-lesson"


def own_lesson() -> "LessonPage":
    return LessonPage()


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
        return replace(self, own=own.for_pupils(), lesson=own.lesson(index))

    def children(self) -> Iterator[Child]:
        if self.lesson:
            yield Child(self.lesson, lambda state: replace(self, lesson=state))

    def on_open_lesson(self, text: str) -> Self:
        return self.playing(OwnLesson.from_text(text))

    def on_show_answer(self) -> Self:
        return self.forward("show_answer") if self.lesson else self

    def progress(self) -> Progress:
        return self.lesson.progress() if self.lesson else Progress()

    def at_step(self, step: int) -> Self:
        return replace(self, lesson=self.lesson and self.lesson.at_step(step))

    def scene(self) -> Scene | None:
        return self.lesson.scene() if self.lesson else None

    def audience(self) -> Audience:
        return self.lesson.audience() if self.lesson else Audience()

    def chore(self) -> Callable[[], None] | None:
        return self.lesson.chore() if self.lesson else None

    def html(self) -> str:
        return render("own_lesson/page", page=self, words=PHRASES["own"])

    def bookmark(self) -> dict[str, Any]:
        if not (self.own and self.lesson):
            return saves.stamped(EMPTY)
        place = {**self.lesson.bookmark(), "record": self.lesson.record.to_data()}
        return {**self.own.to_data(), "place": place}

    def shared(self) -> dict[str, Any]:
        """The lesson from its start, with nobody's answers."""
        return self.own.to_data() if self.own else self.bookmark()

    def resume(self, data: object) -> Self:
        if data == saves.stamped(EMPTY):
            return replace(self, own=None, lesson=None)
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            page = self.playing(OwnLesson.from_data(saved))
            if not (place := saved.get("place")):
                return page
            assert page.lesson
            record = Record.from_data(place["record"])
            return replace(page, lesson=replace(page.lesson.resume(place), record=record))
