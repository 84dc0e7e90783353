"""Pupils by questions: each first answer, and each question's commonest mistake."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...locale.direction import authored
from ...render.narration import say
from ...render.templating import render


class Column(NamedTuple):
    """A question. One with no right choices is a matter of opinion, or is not revealed yet."""

    text: str
    choices: tuple[str, ...]
    right: frozenset[int]
    reasons: tuple[str, ...] = ()  # one for each choice, if they are known
    name: str = ""
    number: str = ""  # of its step, if it has one


class Cell(NamedTuple):
    """A pupil's first answer: the index of a choice."""

    choice: int | None = None
    hints: int = 0
    passed: bool = False  # saw the answer without giving one


class Row(NamedTuple):
    name: str
    cells: tuple[Cell, ...]  # one for each column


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
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]

    @cached_property
    def summaries(self) -> tuple[Summary, ...]:
        return tuple(
            _summary(column, Counter(row.cells[at].choice for row in self.rows))
            for at, column in enumerate(self.columns)
        )

    @cached_property
    def numbers(self) -> tuple[str, ...]:
        """What each question is called."""
        return tuple(it.number or str(at) for at, it in enumerate(self.columns, 1))

    def score(self, row: Row) -> int:
        pairs = zip(self.columns, row.cells, strict=True)
        return sum(cell.choice in column.right for column, cell in pairs)

    def html(self, *, action: str = "", presents: bool = False, hints: bool = True) -> str:
        """With an `action`, each question is a button that sends it with the column's `index`.

        If it `presents`, the page goes into present mode after the action.
        """
        return render(
            "homework/grid",
            results=self,
            action=action,
            presents=presents,
            hints=hints,
            marked=sum(bool(it.right) for it in self.columns),
            outcome=outcome,
            authored=authored,
            say=say,
        )


def _summary(column: Column, chosen: Counter[int | None]) -> Summary:
    counts = [chosen[at] for at in range(len(column.choices))]
    wrong = {at: it for at, it in enumerate(counts) if it and at not in column.right}
    most = max(wrong.values(), default=0) if column.right else 0
    mistakes = tuple(
        Mistake(column.choices[at], count, column.reasons[at] if column.reasons else "")
        for at, count in wrong.items()
        if count == most
    )
    return Summary(sum(counts), sum(counts[at] for at in column.right), mistakes)


def outcome(column: Column, cell: Cell) -> str:
    if cell.choice is None:
        return "passed" if cell.passed else "blank"
    if not column.right:
        return "unmarked"
    return "right" if cell.choice in column.right else "wrong"
