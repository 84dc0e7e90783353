"""What the steps that are answered with one button have in common."""

from dataclasses import replace
from functools import partial

from ...locale.late import late
from ...locale.notebooks import looked_up
from ..activity import one_of
from ..questions.question import Question
from .learner import Learner
from .step import Choice, L, Step


class MultipleChoice(Step):
    @property
    def offered(self) -> tuple[str, ...]:
        """The choices of `question`, without the work of finding its answer."""
        raise NotImplementedError

    def question(self, lesson: Learner) -> Question:
        raise NotImplementedError

    def awaits_answer(self, lesson: Learner) -> bool:
        return lesson.choice is None

    def chosen(self, lesson: L, label: str) -> L:
        verdict = self.question(lesson).judge(one_of(label, self.offered, "choice"))
        return lesson.answered(label, bool(verdict.right))

    def resumed(self, lesson: L, choice: str | None, notes: tuple[int, ...]) -> L:
        if choice is None or choice in ("", *self.offered):
            return replace(lesson, choice=choice)
        # Early links hold some chances as their buttons read: "50%" for "1/2 (50%)".
        by_english = {str(late(partial(looked_up, it))): it for it in self.offered}
        return replace(lesson, choice=by_english.get(choice))

    def buttons(self, lesson: Learner) -> list[Choice]:
        """After the answer, they mark the right choices and the learner's own."""
        if lesson.choice is None:
            return [Choice(it) for it in self.offered]
        asked = self.question(lesson)
        marked = {lesson.choice, *asked.right}
        return [
            Choice(it, it == lesson.choice, asked.judge(it).tone if it in marked else "plain")
            for it in self.offered
        ]
