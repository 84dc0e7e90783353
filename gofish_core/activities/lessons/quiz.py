"""A question on a position that stands still, with its moves listed."""

from dataclasses import dataclass

from .learner import Learner
from .steps import Predict


@dataclass(frozen=True, kw_only=True)
class Quiz(Predict):
    kind = "Your turn"

    closed: bool = True

    def clues(self, lesson: Learner) -> list[str]:
        return [] if self.staged else self.moves_before(lesson)
