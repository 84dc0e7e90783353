"""All that a teacher has built, in the form that the browser keeps."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from ...engine import Refusal, saves
from ...render.narration import say
from ..own_lesson.own_lesson import OwnLesson
from .step_form import StepForm

FORMAT = "gofish-drafts"
MAX_SET_ASIDE = 20
ROOM = 600_000  # characters, for all that are set aside


class SetAside(NamedTuple):
    """A lesson, left unread until it is wanted: reading one replays its games."""

    title: str
    steps: int
    text: str

    @classmethod
    def of(cls, lesson: OwnLesson) -> Self:
        return cls(lesson.title, len(lesson.steps), lesson.to_text())


@dataclass(frozen=True)
class Work:
    lesson: OwnLesson = field(default_factory=OwnLesson)
    others: tuple[SetAside, ...] = ()  # the latest first
    form: StepForm | None = None

    def opening(self, lesson: OwnLesson) -> Self:
        """The lesson that was open is set aside, and none is ever dropped to make room."""
        lesson = lesson.as_written()
        old = [SetAside.of(self.lesson)] if self.lesson != OwnLesson() else []
        new = SetAside.of(lesson)
        others = tuple(it for it in dict.fromkeys([*old, *self.others]) if it != new)
        if len(others) > MAX_SET_ASIDE or sum(len(it.text) for it in others) > ROOM:
            raise Refusal(say("builder.no_room"))
        # A step that was being changed belongs to the other lesson, so here it is a new one.
        form = self.form and replace(self.form, id="")
        return replace(self, lesson=lesson, others=others, form=form)

    @cached_property
    def text(self) -> str:
        if self == Work():
            return ""
        lesson, form = self.lesson.to_data(), self.form and self.form.to_data()
        return saves.dumps(saves.stamped(FORMAT, lesson=lesson, others=self.others, form=form))

    @classmethod
    def from_text(cls, text: str) -> Self:
        if not text:
            return cls()
        with saves.reading("draft"):
            saved = saves.check_stamp(saves.loads(text, "draft"), FORMAT)
            others = tuple(SetAside(str(a), int(b), str(c)) for a, b, c in saved["others"])
            form = StepForm.from_data(saved["form"]) if saved["form"] else None
            return cls(OwnLesson.from_data(saved["lesson"]), others, form)
