"""A question on a position that stands still, with its moves listed."""

from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from ...locale import gettext
from ...locale.late import late_text
from ..proofs.showing import Showing, presses
from ..questions.question import Question
from .clues import Clues, clues_html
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


@dataclass(frozen=True, kw_only=True)
class SolvedQuiz(Quiz):
    """The solver set the question, so a long reason builds one clue a press."""

    solved: Callable[[], Question]

    def _presses(self, lesson: Learner) -> list[Showing | None]:
        """A learner's own answer gets its verdict first."""
        clues = [] if lesson.choice is None else presses(self.solved().argument)
        return [None, *clues] if lesson.choice or not clues else [*clues]

    def extra_beats(self, lesson: Learner) -> int:
        return len(self._presses(lesson)) - 1

    def proof(self, lesson: Learner) -> Showing | None:
        return self._presses(lesson)[min(lesson.beat, self.extra_beats(lesson))]

    def stage(self, lesson: Learner) -> Markup:
        """A short reason arrives whole, with its moves lit up."""
        asked, score = self.solved(), self.picture == Clues(score=True)
        lit = () if lesson.choice is None or asked.argument else asked.moves
        return clues_html(self.view(lesson.line.shown), lesson.narrator, lit=lit, score=score)

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        cue = super().cue(lesson, usual)
        if not (lesson.choice and self.solved().argument):
            return cue
        brief = self.solved().brief(lesson.choice) or lesson.narrator.say("step.praise")
        return cue._replace(reply=brief, narration=gettext("Next shows why, one clue at a time."))
