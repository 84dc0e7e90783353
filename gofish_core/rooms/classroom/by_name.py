"""Who answered what, for the questions that were asked with names on."""

from ...activities.homework.results import Cell, Column, Results, Row
from ...locale.ordering import alphabetical
from .polls import Poll
from .room import Classroom


def named_polls(room: Classroom) -> list[Poll]:
    return [poll for poll in room.polls.values() if poll.named and poll.ballots]


def _column(poll: Poll) -> Column:
    choices, reasons = tuple(map(str, poll.choices)), (str(poll.reason),) * len(poll.choices)
    return Column(str(poll.text), choices, frozenset(poll.right), reasons)


def results(room: Classroom) -> Results:
    polls = named_polls(room)
    rows = (
        Row(pupil.name, tuple(Cell(poll.choice_of(pupil.id)) for poll in polls))
        for pupil in sorted(room.members, key=lambda it: alphabetical(it.name))
    )
    return Results(tuple(map(_column, polls)), tuple(rows))
