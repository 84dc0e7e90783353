"""What was said at a real table, as people type it: "Ann asks Bo for 7s: go fish"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...engine import Rules, Unreadable
from ...engine.following import Drawn, Laid, Said
from ...locale import gettext
from ..shorthand import write_ask, write_news
from .reader import Reader
from .wording import NUMBERING, is_note, words_of

MAX_LINES = 500

_reader = lru_cache(maxsize=16)(Reader)


class Problem(NamedTuple):
    line: int  # from 1, as an editor counts
    text: str


class Transcript(NamedTuple):
    """Everything up to the first line that can't be read."""

    opening: tuple[Drawn | Laid, ...]  # what followed the deal
    moves: tuple[Said, ...]
    lines: tuple[int, ...]  # where each move starts
    problem: Problem | None = None
    title: str = ""

    def parts(self, length: int) -> list[slice]:
        """Which of a text's `length` lines tell of the deal, and which of each move."""
        end = self.problem.line if self.problem else length + 1
        return [slice(start - 1, stop - 1) for start, stop in pairwise((1, *self.lines, end))]


def read_transcript(
    text: str, names: Sequence[str], rules: Rules, *, answered: bool = True
) -> Transcript:
    """With `answered`, every ask must have its answer."""
    reader = _reader(tuple(names), rules)
    opening: list[Drawn | Laid] = []
    moves: list[Said] = []
    starts: list[int] = []
    problem, title, begun = None, "", False
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if number > MAX_LINES and line.strip():
                raise Unreadable("A transcript can have {most} lines at most.", most=MAX_LINES)
            if line.strip() not in reader.written and is_note(line):
                continue
            words = words_of(line)
            waiting = answered and moves and moves[-1].given is None
            if re.fullmatch(NUMBERING, words) and not (waiting and re.fullmatch(r"\d ", words)):
                continue
            if said := reader.ask(line):
                if waiting:
                    break
                moves.append(said)
                starts.append(number)
            elif moves:
                moves[-1] = reader.more(moves[-1], reader.unnumbered(words), line)
            elif (news := reader.opening(line)) is not None:
                opening += news
            elif begun or reader.looks_like_play(words):
                raise reader.puzzled(line)
            else:
                title = line.strip()
            begun = True
        except Unreadable as error:
            problem = Problem(number, str(error))
            break
    if answered and moves and moves[-1].given is None:
        moves.pop()
        unanswered = Problem(
            starts.pop(), gettext("What was the answer? Add “go fish” or “gives 2”.")
        )
        problem = problem or unanswered
    return Transcript(tuple(opening), tuple(moves), tuple(starts), problem, title)


def retyped(text: str, names: Sequence[str], rules: Rules) -> str:
    """With each ask that a button could have written in the reader's language instead."""
    written = _reader(tuple(names), rules).written
    return "\n".join(
        write_ask(said, names) if isinstance(said := written.get(line), Said) else line
        for line in text.split("\n")
    )


def rewritten(lines: Sequence[str], said: Said, names: Sequence[str]) -> list[str]:
    """In place of a move's lines: what the buttons would write, and then its notes."""
    news = (write_news(it, names) for it in said.then)
    return [write_ask(said._replace(then=()), names), *news, *notes(lines)]


def notes(lines: Sequence[str]) -> list[str]:
    return [it for it in lines if is_note(it) or not it.strip()]


def check_names(names: Sequence[str], rules: Rules) -> None:
    """Raises `Unreadable` unless a typed line could tell these players apart."""
    _reader(tuple(names), rules)
