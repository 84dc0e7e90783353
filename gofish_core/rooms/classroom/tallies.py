"""The class's answers as a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from .polls import Poll


def tallies_csv(polls: Iterable[Poll]) -> str:
    """A row for each choice of each question that somebody answered."""
    # The byte order mark tells Excel that this is UTF-8.
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")
    rows = csv.writer(text)
    rows.writerow(["number", "question", "choice", "votes", "answered", "right", "source"])
    for number, poll in enumerate((it for it in polls if it.answered), 1):
        for bar in poll.bars:
            right = ("yes" if bar.right else "no") if poll.right else ""
            words = _as_text(poll.text), _as_text(bar.choice)
            rows.writerow([number, *words, bar.votes, poll.answered, right, _as_text(poll.source)])
    return text.getvalue()


def _as_text(words: str) -> str:
    """In curly quotes. What else a spreadsheet takes for a date or a number depends on its
    language, and it ignores a CSV's own quotes."""
    return f"“{words}”" if words else ""
