"""Pupils by questions: each first answer, and each question's commonest mistake."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from ...locale import gettext
from ...locale.direction import authored
from ...render.narration import say
from ...render.templating import render
from ..questions.question import Question


class Cell(NamedTuple):
    """A pupil's first answer: the index of a choice."""

    choice: int | None = None
    hints: int = 0
    passed: bool = False  # saw the answer without giving one
    right: bool | None = None  # as the pupil's page judged it. Without this, the choice decides.


class Row(NamedTuple):
    name: str
    cells: tuple[Cell, ...]  # one for each question


class Mistake(NamedTuple):
    choice: str
    pupils: int
    reason: str


class Summary(NamedTuple):
    answered: int
    right: int
    mistakes: tuple[Mistake, ...]  # the commonest, with any that are just as common


@dataclass(frozen=True)
class Results:
    """A question with no right choices is a matter of opinion, or is not revealed yet."""

    questions: tuple[Question, ...]
    rows: tuple[Row, ...]
    numbers: tuple[str, ...]  # one for each question
    titles: tuple[str, ...] = ()  # likewise, if they have any

    @cached_property
    def summaries(self) -> tuple[Summary, ...]:
        return tuple(
            _summary(question, [row.cells[at] for row in self.rows])
            for at, question in enumerate(self.questions)
        )

    @property
    def headings(self) -> list[str]:
        return [title or it.text for it, title in zip_longest(self.questions, self.titles)]

    def score(self, row: Row) -> int:
        return list(map(outcome, self.questions, row.cells)).count("right")

    def html(self, *, action: str = "", presents: bool = False, hints: bool = True) -> str:
        """With an `action`, each question is a button that sends it with its `index`.

        If it `presents`, the page goes into present mode after the action.
        """
        return render(
            "homework/grid",
            results=self,
            action=action,
            presents=presents,
            hints=hints,
            marked=sum(bool(it.right) for it in self.questions),
            outcome=outcome,
            answer_given=answer_given,
            authored=authored,
            say=say,
        )


def _summary(question: Question, cells: list[Cell]) -> Summary:
    outcomes = Counter(outcome(question, it) for it in cells)
    wrong = Counter(
        Cell(it.choice, right=False) for it in cells if outcome(question, it) == "wrong"
    )
    most = max(wrong.values(), default=0)
    commonest = sorted((it for it in wrong if wrong[it] == most), key=lambda it: it.choice or 0)
    mistakes = (Mistake(answer_given(question, it), most, _why(question, it)) for it in commonest)
    answered = outcomes["right"] + outcomes["wrong"] + outcomes["unmarked"]
    return Summary(answered, outcomes["right"], tuple(mistakes))


def _why(question: Question, mistake: Cell) -> str:
    if mistake.choice is None:
        return ""
    verdict = question.judge(question.choices[mistake.choice])
    return "" if verdict.right else verdict.reply


def outcome(question: Question, cell: Cell) -> str:
    right = cell.right
    if right is None and cell.choice is None:
        return "passed" if cell.passed else "blank"
    if right is None and cell.choice is not None:
        right = question.judge(question.choices[cell.choice]).right
    return "unmarked" if right is None else "right" if right else "wrong"


def answer_given(question: Question, cell: Cell) -> str:
    """A step may judge more than its question asks: every square of a grid, or a second ask."""
    if cell.choice is None:
        return "" if cell.right is None else gettext("Another move")
    choice = question.choices[cell.choice]
    if cell.right is False and choice in question.right:
        return gettext("{choice}, with a mistake in the working", choice=question.label(choice))
    return question.label(choice)
