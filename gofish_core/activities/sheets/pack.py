"""All that one lesson plan needs on paper, for one press of Print."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from markupsafe import Markup

from ...engine import saves
from ...render.narration import phrases
from ...render.templating import render
from ..own_lesson.own_lesson import OwnLesson
from .lesson_sheet import LessonSheet
from .pages import pages
from .sheet import Sheet

PARTS: tuple[str, ...] = tuple(phrases()["pack_parts"])


@dataclass(frozen=True)
class Pack:
    questions: LessonSheet
    homework: LessonSheet
    left_out: frozenset[str] = frozenset()

    @classmethod
    def of(cls, slides: OwnLesson, homework: OwnLesson) -> Self:
        return cls(
            LessonSheet(slides.for_pupils(), "questions"),
            LessonSheet(homework.for_pupils(), "homework"),
        )

    def to_data(self) -> dict[str, Any]:
        return {"slides": self.questions.own.to_data(), "homework": self.homework.own.to_data()}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        with saves.reading("link"):
            return cls.of(*(OwnLesson.from_data(data[it]) for it in ("slides", "homework")))

    def chore(self) -> Callable[[], None] | None:
        return self.questions.chore() or self.homework.chore()

    def pages(self) -> list[Markup]:
        """The deck and the players are those of the first slide with a table."""
        if self.chore():
            return []
        own = self.questions.own
        parts = {
            "tally": [render("sheets/tally", own=own)],
            "questions": self.questions.pages("worksheet"),
            "homework": self.homework.pages("worksheet"),
            "keys": self.questions.pages("key") + self.homework.pages("key"),
        }
        steps = map(own.step, range(len(own.steps)))
        if game := next((it.game for it in steps if it.has_table), None):
            rules = game.rules
            if game.players not in rules.dealable_counts:  # An arranged game may give no hand size.
                rules = replace(rules, hand_size=min(game.start.hand_sizes) or 1)
            for kind in "rules", "cards", "grid":
                parts[kind] = pages(Sheet(kind, rules, game.players))
        return [page for it in PARTS if it not in self.left_out for page in parts.get(it, ())]
