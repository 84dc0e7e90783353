"""A question on a position that stands still, with its moves listed."""

from dataclasses import dataclass

from ...render.sight import SPECTATOR, Viewer
from .learner import Learner
from .steps import Predict


class Guarded:
    """For a step whose hidden cards stay hidden, under "Seen by" too, until it is answered."""

    seen_by: Viewer

    def may_look(self, lesson: Learner, viewer: Viewer) -> bool:
        return not lesson.unanswered or viewer in (self.seen_by, SPECTATOR)


@dataclass(frozen=True, kw_only=True)
class Quiz(Guarded, Predict):
    kind = "Your turn"

    def clues(self, lesson: Learner) -> list[str]:
        return [] if self.staged else self.moves_before(lesson)
