"""What the steps with a stage of their own have in common."""

from dataclasses import dataclass, replace
from functools import cached_property

from ...engine import View
from ...locale import gettext
from ...locale.late import late_text
from ...locale.notebooks import looked_up
from ..activity import one_of
from .learner import Learner
from .record import SHOWN
from .step import Choice, Cue, L, Step

CHECK = late_text("a step's button", "Check")


@dataclass(frozen=True)
class Staged(Step):
    """Stands at one moment: after `moves`, or at `stop`."""

    @cached_property
    def first(self) -> int:
        return self.last

    @cached_property
    def now(self) -> View:
        return self.view(self.last)

    @property
    def staged(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class Marking(Staged):
    """Each tap moves one item on to its next mark. `notes` holds the marks, 0 for none."""

    kind = late_text("a kind of step", "Your turn")

    moral: str = ""  # said once the answer shows

    @property
    def marks(self) -> range:
        """The marks that taps go round."""
        raise NotImplementedError

    @property
    def solution(self) -> tuple[int, ...]:
        raise NotImplementedError

    def marks_in(self, lesson: Learner) -> tuple[int, ...]:
        return lesson.notes or (0,) * len(self.solution)

    def mistakes(self, lesson: Learner) -> list[int]:
        """The items that were marked wrongly. Nothing is wrong until it has been checked."""
        pairs = enumerate(zip(self.marks_in(lesson), self.solution, strict=True))
        return [at for at, (mark, due) in pairs if mark != due and lesson.choice == CHECK]

    def picked(self, lesson: Learner) -> int | None:
        if lesson.choice is None:
            return None
        return self.choice_of(self.marks_in(lesson)) if lesson.choice else SHOWN

    def choice_of(self, marks: tuple[int, ...]) -> int:
        """The choice of `question` that these marks amount to."""
        raise NotImplementedError

    def awaits_answer(self, lesson: Learner) -> bool:
        return lesson.choice is None

    def marked(self, lesson: L, index: int) -> L:
        marks = list(self.marks_in(lesson))
        mark = marks[one_of(index, range(len(marks)), "place to mark")] + 1
        marks[index] = mark if mark in self.marks else self.marks[0]
        return replace(lesson, notes=tuple(marks), remark="") if lesson.unanswered else lesson

    def chosen(self, lesson: L, label: str) -> L:
        one_of(label, [CHECK], "choice")
        marks = self.marks_in(lesson)
        if not lesson.unanswered:
            return lesson
        if not set(marks) <= set(self.marks):
            return lesson.remarking("stage.fill_first")
        return lesson.answered(CHECK, marks == self.solution)

    def resumed(self, lesson: L, choice: str | None, notes: tuple[int, ...]) -> L:
        if len(notes) == len(self.solution) and set(notes) <= {0, *self.marks}:
            lesson = replace(lesson, notes=notes)
        elif notes:
            return lesson
        return replace(lesson, choice=choice) if choice in ("", CHECK) else lesson

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        if lesson.unanswered:
            return usual._replace(narration="", choices=[Choice(CHECK)])
        moral = looked_up(self.moral)
        if self.mistakes(lesson):
            key = "prompt.corrected" if moral else "step.corrected"
            reply = lesson.narrator.say(key, reason=moral)
            return usual._replace(
                narration="", reply=reply, tone="wrong", again=gettext("Try again")
            )
        tone = "right" if lesson.choice else "plain"
        reply = moral or lesson.narrator.say("step.praise" if lesson.choice else "step.shown")
        return usual._replace(narration="", reply=reply, tone=tone)
