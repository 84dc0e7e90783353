"""A lesson as its steps see it: where the learner is, and what they have done there."""

from dataclasses import dataclass
from typing import Protocol, Self

from ...render.narration import Narrator
from ...render.sight import Viewer
from ..activity import Part
from ..board.timeline import Timeline


@dataclass(frozen=True, match_args=False)
class Learner(Protocol):
    """A step changes these fields with `dataclasses.replace`. `Walkthrough` explains the rest."""

    index: int
    line: Timeline
    choice: str | None
    notes: tuple[int, ...]
    beat: int
    part: Part | None
    solved: frozenset[int]
    finished: bool
    watched: bool
    remark: str
    seen_by: Viewer | None

    @property
    def narrator(self) -> Narrator: ...
    @property
    def end(self) -> int: ...
    @property
    def moved(self) -> bool: ...
    @property
    def strayed(self) -> bool: ...
    @property
    def unanswered(self) -> bool: ...
    @property
    def verdict(self) -> bool | None: ...
    @property
    def may_ask(self) -> bool: ...
    @property
    def news(self) -> str: ...
    @property
    def prompt(self) -> str: ...

    def moved_to(self, line: Timeline) -> Self: ...
    def stepped(self) -> Self | None: ...
    def on_jump(self, value: int) -> Self: ...
    def on_show_answer(self) -> Self: ...
    def answered(self, choice: str, right: bool) -> Self: ...
    def remarking(self, key: str, player: int | None = None, **facts: object) -> Self: ...
