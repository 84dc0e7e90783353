"""The class's answers as a spreadsheet."""

from collections.abc import Iterable

from ...activities.activity import Download
from ...locale import gettext
from ...render.narration import phrases
from ...render.spreadsheet import Value, file_name, spreadsheet
from .polls import Poll


def tallies_file(polls: Iterable[Poll]) -> Download:
    """A row for each choice of each question that somebody answered."""
    say = phrases()["class_tallies"]
    rows: list[list[Value]] = [[*say["columns"].values()]]
    for number, poll in enumerate((it for it in polls if it.answered), 1):
        for bar in poll.bars:
            right = say["yes" if bar.right else "no"] if poll.right else ""
            text, choice, source = map(str, (poll.text, bar.choice, poll.source))
            rows.append([number, text, choice, bar.votes, poll.answered, right, source])
    return Download.binary(file_name(gettext("tallies")), spreadsheet(rows))
