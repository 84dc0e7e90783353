"""One still picture of an activity. The wall, pupils' screens and paper all draw it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from .questions.question import Question


class Source(NamedTuple):
    """Where a slide's question comes from, for the teacher's tallies."""

    name: str = ""  # by default, the slide's title
    identity: object = None  # tells apart questions with the same words; holds no hidden card
    lesson: str = ""  # the title, if it is a lesson's
    step: int = 0  # in that lesson, from 1


class Answer(NamedTuple):
    label: str
    reason: str


class Paper(NamedTuple):
    """What a worksheet prints besides the position, the words and the question."""

    diagram: str = ""  # as HTML
    blanks: Sequence[tuple[int, str]] = ()  # cells of a grid to fill in, in place of the question
    needs_screen: bool = False
    answers: Sequence[Answer] = ()  # for the key, and only once they have been revealed


class Slide(NamedTuple):
    """Only `question` may hold an answer that has not been revealed."""

    title: str = ""
    key: str = ""  # stays the same when a step is moved, so that the teacher's notes follow it
    number: int = 1
    total: int = 1

    # Pictures, as HTML
    table: str = ""  # or whatever a step draws in its place
    grid: str = ""
    empty_grid: str = ""  # like the one that pupils mark. The wall draws it above the moves.
    comparison: str = ""  # of asks. On the wall it replaces the table, facts and moves.
    wall_omits: str = ""  # "table" or "grid", if they don't fit side by side
    compact: bool = False  # a phone must shrink the table to fit the choices

    # Words
    lead: str = ""
    narration: str = ""
    reply: str = ""
    facts: Sequence[str] = ()  # about the deck and the rules
    moves: Sequence[tuple[int, str]] = ()
    cited: Collection[int] = ()  # the moves that the reply rests on

    question: Question | None = None
    source: Source = Source()
    reworded: bool = False  # the wall shows the question in place of the lead
    playing_out: bool = False  # the moves after the answer, for which the wall hides the choices
    proving: bool = False  # `reply` is a clue, and the wall hides the choices until the conclusion
    options: Sequence[tuple[str, bool]] = ()  # if there is no question: each, and whether it is on
    running: bool = False  # the page asks for the next beat by itself
    paper: Paper = Paper()
