"""A teacher's lesson as homework: a name, the work, and a code to hand in."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from ...engine import Refusal
from ...render.narration import say
from ...render.templating import render
from ..activity import Child, one_of, overrides_child
from ..lessons.lesson import Lesson
from ..lessons.record import SHOWN
from ..library.step_position import StepPosition
from ..names import clean_name
from ..own_lesson.own_lesson import OwnLesson
from ..own_lesson.own_step import Kind
from ..own_lesson.page import LessonPage
from ..present.link import MARK
from .addresses import code_link
from .codes import HandIn
from .results import Cell
from .works import Work, Works


def own_lesson() -> "Homework":
    """The page that plays the lesson in its link, and gives a pupil a code to hand in."""
    return Homework()


class Tally(NamedTuple):
    """How far a pupil has got with a lesson's questions."""

    answered: int
    shown: int  # before any answer was given
    left: list[int]  # the steps that can still be answered

    @property
    def questions(self) -> int:
        return self.answered + self.shown + len(self.left)


@dataclass(frozen=True, kw_only=True, repr=False)
class Homework(LessonPage):
    """The address holds the lesson and the number of a sitting. Names and answers are private,
    so an address that is passed on opens the lesson afresh."""

    works: Works = field(default_factory=Works)
    work: Work | None = None  # as it was taken up: `lesson` has what was done since
    asks_name: bool = False
    handing_in: bool = False

    @property
    def position(self) -> object:
        return super().position, self.work and self.work.key

    @property
    def earlier(self) -> list[Work]:
        """Whoever has begun this lesson on this device."""
        return self.works.on(self.own.work_key) if self.own else []

    @property
    def has_questions(self) -> bool:
        steps = self.own.steps if self.own else ()
        return any(
            it.kind is not Kind.WATCH or not isinstance(it.source, StepPosition) for it in steps
        )

    @property
    def hand_in(self) -> HandIn:
        assert self.own
        assert self.lesson
        assert self.work
        cells = (
            Cell(None if answer == SHOWN else answer, hints, answer == SHOWN, right)
            for answer, hints, right in self.lesson.record.attempts
        )
        return HandIn(self.work.name, self.own.tag, self.work.sitting, tuple(cells))

    def playing(self, own: OwnLesson, index: int = 0) -> Self:
        page = self._put_away()
        page = super(Homework, page).playing(own, index)
        return replace(page, asks_name=page.has_questions)

    def children(self) -> Iterator[Child]:
        if self.lesson:
            yield Child(self.lesson, self._at)

    def _at(self, lesson: Lesson) -> Self:
        # A lesson that is presented moves on with no name given, and must keep its place.
        page = replace(self, lesson=lesson, asks_name=False, handing_in=False)
        if self.work and lesson.finished and page._may_have_more():
            # No celebration yet: the hand-in says what is left.
            return replace(page, lesson=replace(lesson, finished=False), handing_in=True)
        return page

    def _may_have_more(self) -> bool:
        own, lesson = self.own, self.lesson
        assert own
        assert lesson
        blank = (at for at in range(len(own.steps)) if not lesson.record[at].is_made)
        return any(not own.is_ready(at) or own.question(at) for at in blank)

    def on_sign(self, form: dict[str, str]) -> Self:
        if not (self.own and self.asks_name):
            return self
        if not (name := clean_name(form.get("name", ""))):
            raise Refusal.as_is(say("homework.no_name"))
        work = self.works.begun(name, self.own.work_key)
        return replace(self, works=self.works.holding(work))._taking_up(work)

    def on_carry_on(self, key: str) -> Self:
        works = {it.key: it for it in self._put_away().earlier}
        return self._taking_up(works[one_of(key, works, "pupil")])

    def _taking_up(self, work: Work) -> Self:
        page = self.resume({**self.shared(), "place": work.place})
        assert page.lesson
        # Each pupil earns stars of their own.
        identity = f"{page.lesson.identity}-{work.sitting}"
        lesson = replace(page.lesson, identity=identity, counted=True)
        return replace(page, lesson=lesson, work=work, asks_name=False)

    def on_just_look(self) -> Self:
        return replace(self, asks_name=False)

    def on_change_pupil(self) -> Self:
        return self.playing(self.own) if self.own else self

    def on_hand_in(self) -> Self:
        return replace(self, handing_in=self.work is not None)

    @overrides_child
    def on_panel(self, name: str) -> Self:
        closed = replace(self, handing_in=False)
        return closed.forward("panel", name) if self.lesson else closed

    def _put_away(self) -> Self:
        works = self.works.holding(self._work_now()) if self.work else self.works
        return replace(self, works=works, work=None, handing_in=False)

    def _work_now(self) -> Work:
        assert self.work
        return self.works.moved(self.work, super().bookmark().get("place"))

    def chore(self) -> Callable[[], None] | None:
        if chore := super().chore():
            return chore
        if not (self.own and self.lesson and self.work):
            return None
        is_last = self.lesson.index + 1 == len(self.own.steps)
        return self.own.chore() if self.handing_in or is_last else None

    def _tally(self) -> Tally | None:
        """None until every step is solved, which tells the questions from the rest."""
        assert self.own
        assert self.lesson
        if self.own.chore():
            return None
        attempts = {step: self.lesson.record[step] for step in self.own.questions}
        left = [step for step, it in attempts.items() if not it.is_made]
        shown = sum(it.answer == SHOWN for it in attempts.values())
        return Tally(len(attempts) - len(left) - shown, shown, left)

    def html(self) -> str:
        if not self.has_questions:
            return super().html()
        if self.asks_name:
            return render("homework/name", page=self, say=say)
        code = self.hand_in.code() if self.handing_in else ""
        return render(
            "homework/pupil",
            page=self,
            lesson=super().html(),
            code=code,
            link=code_link(code),
            tally=code and self._tally(),
            say=say,
        )

    def bookmark(self) -> dict[str, Any]:
        if not self.work:
            return super().bookmark()
        # A subject apart, so that the teacher's link never drops the next pupil into this work.
        shared, sitting = self.shared(), self.work.sitting
        return {**shared, "sitting": sitting, "subject": f"{shared['subject']}-{sitting}"}

    def resume(self, data: object) -> Self:
        page = super(Homework, self._put_away()).resume(data)
        assert isinstance(data, dict)
        if mine := next((it for it in page.earlier if it.sitting == data.get("sitting")), None):
            return page._taking_up(mine)
        # Whoever leaves the first slide is a teacher, with no name to give.
        return page.on_just_look() if data.get("place") or data.get(MARK) else page

    def private(self) -> Mapping[str, str]:
        if not self.work:
            return self.works.records
        return {**self.works.records, self.work.key: self._work_now().text}

    def recall(self, records: Mapping[str, str]) -> Self:
        if records == self.private():
            return self
        return replace(self, works=Works.read(records), work=None).resume(self.bookmark())
