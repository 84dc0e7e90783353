"""The class's answers as a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from ...bots.tournament.result import no_formula
from .polls import Poll


def tallies_csv(polls: Iterable[Poll]) -> str:
    """A row for each choice of each question that somebody answered."""
    # The byte order mark tells Excel that this is UTF-8.
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")
    rows = csv.writer(text)
    rows.writerow(["number", "question", "choice", "votes", "answered", "right"])
    for number, poll in enumerate((it for it in polls if it.answered), 1):
        for bar in poll.bars:
            right = ("yes" if bar.right else "no") if poll.right else ""
            words = no_formula(poll.text), no_formula(bar.choice)
            rows.writerow([number, *words, bar.votes, poll.answered, right])
    return text.getvalue()
