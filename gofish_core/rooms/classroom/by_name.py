"""Who answered what, for the questions that were asked with names on."""

from collections import Counter
from collections.abc import Iterator

from ...activities.activity import Download
from ...activities.homework.results import Cell, Results, Row
from ...activities.homework.results_file import results_file
from ...locale.ordering import alphabetical
from .polls import Poll, lessons_of
from .room import Classroom


def named_polls(room: Classroom) -> list[Poll]:
    return [poll for poll in room.polls.values() if poll.named and poll.ballots]


def _numbers(polls: list[Poll]) -> Iterator[str]:
    """Each is its step's. A number that comes round again is told apart: 3, then 3.2."""
    seen = Counter[int]()
    for position, poll in enumerate(polls, 1):
        seen[number := poll.step or position] += 1
        yield f"{number}.{seen[number]}" if seen[number] > 1 else str(number)


def results(room: Classroom) -> Results:
    polls = named_polls(room)
    rows = (
        Row(pupil.name, tuple(Cell(poll.choice_of(pupil.id)) for poll in polls))
        for pupil in sorted(room.members, key=lambda it: alphabetical(it.name))
    )
    return Results(tuple(it.question for it in polls), tuple(rows), tuple(_numbers(polls)))


def file(room: Classroom) -> Download:
    return results_file(results(room), lessons_of(named_polls(room)), hints=False)
