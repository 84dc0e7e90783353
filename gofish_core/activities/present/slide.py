"""What a room sees at one press of the clicker, and what each sort of activity must supply."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from ..questions.question import Question


class Slide(NamedTuple):
    title: str
    step: str  # lasts however the step is moved, so that notes can follow it
    number: int
    total: int
    lead: str
    table: str
    question: Question | None = None
    options: Sequence[tuple[str, bool]] = ()  # if there is no question: each, and whether it is on
    narration: str = ""
    reply: str = ""
    facts: Sequence[str] = ()  # about the deck and the rules
    moves: Sequence[tuple[int, str]] = ()
    cited: Collection[int] = ()  # the moves that the reply rests on
    grid: str = ""
    running: bool = False  # the page asks for more of a run by itself


class Show(NamedTuple):
    """How to present one sort of activity. At either end, a press returns the same state."""

    slide: Callable[[Any], Slide]
    advanced: Callable[[Any], Any]
    retreated: Callable[[Any], Any]
