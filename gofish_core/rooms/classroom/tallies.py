"""The class's answers as a spreadsheet."""

from collections.abc import Iterable

from ...render.spreadsheet import as_text, spreadsheet
from .polls import Poll


def tallies_csv(polls: Iterable[Poll]) -> str:
    """A row for each choice of each question that somebody answered."""
    rows: list[list[object]] = [
        ["number", "question", "choice", "votes", "answered", "right", "source"]
    ]
    for number, poll in enumerate((it for it in polls if it.answered), 1):
        for bar in poll.bars:
            right = ("yes" if bar.right else "no") if poll.right else ""
            words = as_text(poll.text), as_text(bar.choice)
            rows.append([number, *words, bar.votes, poll.answered, right, as_text(poll.source)])
    return spreadsheet(rows)
