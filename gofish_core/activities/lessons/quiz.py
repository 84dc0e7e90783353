"""A question on a position that stands still, with its moves listed."""

from dataclasses import dataclass

from ...locale.late import late_text
from .learner import Learner
from .step import Cue
from .steps import Predict


@dataclass(frozen=True, kw_only=True)
class Quiz(Predict):
    kind = late_text("a kind of step", "Your turn")

    closed: bool = True

    def clues(self, lesson: Learner) -> list[str]:
        return [] if self.staged else self._moves_before(lesson)

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        return super().cue(lesson, usual if lesson.moved else usual._replace(narration=""))
