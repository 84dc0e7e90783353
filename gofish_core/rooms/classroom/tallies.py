"""The class's answers as a spreadsheet."""

from collections.abc import Iterable

from ...render.narration import phrases
from ...render.spreadsheet import as_text, spreadsheet
from .polls import Poll


def tallies_csv(polls: Iterable[Poll]) -> str:
    """A row for each choice of each question that somebody answered."""
    say = phrases()["class_tallies"]
    rows: list[list[object]] = [[*say["columns"].values()]]
    for number, poll in enumerate((it for it in polls if it.answered), 1):
        for bar in poll.bars:
            right = say["yes" if bar.right else "no"] if poll.right else ""
            text, choice, source = (as_text(str(it)) for it in (poll.text, bar.choice, poll.source))
            rows.append([number, text, choice, bar.votes, poll.answered, right, source])
    return spreadsheet(rows)
