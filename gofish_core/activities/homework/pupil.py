"""A teacher's lesson as homework: a name, the work, and a code to hand in."""

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from ...engine import Refusal, saves
from ...render.narration import say
from ...render.templating import render
from ..activity import Child, one_of
from ..lessons.record import SHOWN
from ..names import clean_name
from ..own_lesson.moment import Moment
from ..own_lesson.own_lesson import OwnLesson
from ..own_lesson.own_step import Kind
from ..own_lesson.page import LessonPage
from ..present.link import MARK
from .addresses import code_link
from .codes import SITTINGS, HandIn
from .results import Cell
from .solving import solving

FORMAT = "gofish-homework"
MAX_WORKS = 60  # on one device; the oldest goes first


def own_lesson() -> "Homework":
    """The page that plays the lesson in its link, and gives a pupil a code to hand in."""
    return Homework()


class Work(NamedTuple):
    """One pupil's go at one lesson."""

    sitting: int
    name: str
    lesson: str  # its `work_key`
    place: dict[str, Any] | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Homework(LessonPage):
    """The address holds the lesson and the number of a sitting. Names and answers are private,
    so an address that is passed on opens the lesson afresh."""

    works: tuple[Work, ...] = ()
    sitting: int | None = None
    asks_name: bool = False
    handing_in: bool = False

    @property
    def position(self) -> object:
        return super().position, self.sitting

    @property
    def earlier(self) -> list[Work]:
        """Whoever has begun this lesson on this device."""
        return [it for it in self.works if self.own and it.lesson == self.own.work_key]

    @property
    def work(self) -> Work | None:
        return next((it for it in self.earlier if it.sitting == self.sitting), None)

    @property
    def has_questions(self) -> bool:
        steps = self.own.steps if self.own else ()
        return any(it.kind is not Kind.WATCH or not isinstance(it.source, Moment) for it in steps)

    @property
    def hand_in(self) -> HandIn:
        assert self.own
        assert self.lesson
        assert self.work
        cells = (
            Cell(None if answer == SHOWN else answer, hints, passed=answer == SHOWN)
            for answer, hints in self.lesson.record.attempts
        )
        return HandIn(self.work.name, self.own.tag, self.work.sitting, tuple(cells))

    def playing(self, own: OwnLesson, index: int = 0) -> Self:
        page = self._put_away()
        page = super(Homework, page).playing(own, index)
        return replace(page, asks_name=page.has_questions)

    def children(self) -> Iterator[Child]:
        # A lesson that is presented moves on with no name given, and must keep its place.
        if self.lesson:
            yield Child(self.lesson, lambda state: replace(self, lesson=state, asks_name=False))

    def on_sign(self, form: dict[str, str]) -> Self:
        if not (self.own and self.asks_name):
            return self
        if not (name := clean_name(form.get("name", ""))):
            raise Refusal(say("homework.no_name"))
        taken = {it.sitting for it in self.works}
        sitting = next(
            it for it in random.sample(range(SITTINGS), MAX_WORKS + 1) if it not in taken
        )
        works = (*self.works, Work(sitting, name, self.own.work_key))
        return replace(self, works=works[-MAX_WORKS:]).on_carry_on(sitting)

    def on_carry_on(self, sitting: int) -> Self:
        works = {it.sitting: it for it in self._put_away().earlier}
        place = works[one_of(sitting, works, "pupil")].place
        page = self.resume({**self.shared(), "place": place})
        assert page.lesson
        # Each pupil earns stars of their own.
        lesson = replace(page.lesson, identity=f"{page.lesson.identity}-{sitting}")
        return replace(page, lesson=lesson, sitting=sitting, asks_name=False)

    def on_just_look(self) -> Self:
        return replace(self, asks_name=False)

    def on_change_pupil(self) -> Self:
        return self.playing(self.own) if self.own else self

    def on_hand_in(self) -> Self:
        return replace(self, handing_in=self.work is not None)

    def on_panel(self, name: str) -> Self:
        closed = replace(self, handing_in=False)
        return closed.forward("panel", name) if self.lesson else closed

    def _put_away(self) -> Self:
        return replace(self, works=self._works_now(), sitting=None, handing_in=False)

    def _works_now(self) -> tuple[Work, ...]:
        if not (work := self.work):
            return self.works
        now = work._replace(place=super().bookmark().get("place"))
        return tuple(now if it is work else it for it in self.works)

    def chore(self) -> Callable[[], None] | None:
        return super().chore() or (solving(self.own) if self.own and self.handing_in else None)

    def _answered(self) -> dict[str, int] | None:
        assert self.own
        assert self.lesson
        if solving(self.own):
            return None
        answers = [self.lesson.record[it.step].answer for it in self.own.questions]
        return {"done": len(answers) - answers.count(None), "count": len(answers)}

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
            answered=code and self._answered(),
            say=say,
        )

    def bookmark(self) -> dict[str, Any]:
        if not self.work:
            return super().bookmark()
        # A subject apart, so that the teacher's link never drops the next pupil into this work.
        shared = self.shared()
        return {**shared, "sitting": self.sitting, "subject": f"{shared['subject']}-{self.sitting}"}

    def resume(self, data: object) -> Self:
        page = super(Homework, self._put_away()).resume(data)
        assert isinstance(data, dict)
        if mine := next((it for it in page.earlier if it.sitting == data.get("sitting")), None):
            return page.on_carry_on(mine.sitting)
        # Whoever leaves the first slide is a teacher, with no name to give.
        return page.on_just_look() if data.get("place") or data.get(MARK) else page

    def private(self) -> Mapping[str, str]:
        text = saves.dumps(saves.stamped(FORMAT, works=self._works_now()))
        return {"all": text} if self.works else {}

    def recall(self, records: Mapping[str, str]) -> Self:
        private = records.get("all") or records.get("", "")
        if private == self.private().get("all", ""):
            return self
        with saves.reading("homework"):
            kept = saves.check_stamp(saves.loads(private), FORMAT)["works"] if private else []
            works = tuple(Work(int(at), clean_name(name), *rest) for at, name, *rest in kept)
        return replace(self, works=works, sitting=None).resume(self.bookmark())
