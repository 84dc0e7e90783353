"""A teacher's own lesson as a worksheet and its key. The browser breaks it into pages."""

from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from ...engine import Refusal
from ...locale import worded
from ...render.narration import phrases
from ...render.templating import render
from ..own_lesson.own_lesson import OwnLesson
from .lesson_steps import PrintedStep, printed_step

LESSON_KINDS = ("worksheet", "key")


@dataclass(frozen=True)
class LessonSheet:
    own: OwnLesson
    part: str = ""  # of a pack, which prints only the steps that ask something

    def __post_init__(self) -> None:
        if not self.own.steps:
            raise Refusal.as_is(phrases()["lesson_sheet"]["empty"])

    @worded
    def _printed(self) -> dict[int, PrintedStep]:
        return {}

    def chore(self) -> Callable[[], None] | None:
        """Solves the next step."""
        printed = self._printed
        if (index := len(printed)) == len(self.own.steps):
            return None

        def solve() -> None:
            printed[index] = printed_step(self.own, index)

        return solve

    def pages(self, kind: str) -> list[Markup]:
        """Nothing until every step is solved, so that half a lesson is never printed."""
        if self.chore():
            return []
        steps = {
            index + 1: it
            for index, it in self._printed.items()
            if not self.part or it.slide.question or it.writes
        }
        page = render(
            f"sheets/lesson_{kind}",
            own=self.own,
            steps=steps,
            part=phrases()["pack_parts"].get(self.part),
            says=phrases()["lesson_sheet"],
            reminder=phrases()["sheets"]["reminder"],
        )
        return [page] if steps else []
