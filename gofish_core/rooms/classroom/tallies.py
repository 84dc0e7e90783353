"""The class's answers as a spreadsheet."""

from collections.abc import Iterable

from ...activities.activity import Download
from ...locale import gettext
from ...render.narration import phrases
from ...render.spreadsheet import Value, file_name, spreadsheet
from .polls import Poll, lessons_of


def tallies_file(polls: Iterable[Poll]) -> Download:
    """A row for each choice of each question that somebody answered."""
    say = phrases()["class_tallies"]
    rows: list[list[Value]] = [[*say["columns"].values()]]
    answered = [poll for poll in polls if poll.answered]
    for order, poll in enumerate(answered, 1):
        number = poll.step or order
        for bar in poll.bars:
            right = say["yes" if bar.right else "no"] if poll.answer.right else ""
            text, choice, source = map(str, (poll.text, bar.choice, poll.source))
            rows.append([number, text, choice, bar.votes, poll.answered, right, source, order])
    name = file_name(lessons_of(answered), gettext("tallies"))
    return Download.binary(name, spreadsheet(rows))
