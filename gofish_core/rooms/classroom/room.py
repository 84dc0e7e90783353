"""The state that a class shares: what the teacher shows, the votes, and any games."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from typing import Any, ClassVar, Self

from ...engine import Refusal
from ..room import HOST, Invite, Member, Page, Room, Timer
from ..sitting import Sitting
from .duel import Duel
from .polls import MAX_POLLS, Poll
from .pupil import PupilPage
from .shown import inert, read_question
from .tables import Tables
from .teacher import TeacherPanel

Step = Callable[[Sitting], Sitting]


@dataclass(frozen=True, kw_only=True, repr=False)
class Classroom(Room):
    """The class follows the teacher's page, unless it is in a duel or at tables."""

    kind: ClassVar[str] = "class"

    shown: str = ""  # the teacher's page, as pupils may see it
    asking: str = ""  # the key of the question on that page
    polls: dict[str, Poll] = field(default_factory=dict)  # oldest first; never changed in place
    duel: Duel | None = None
    tables: Tables | None = None
    introduced: bool = False  # the teacher has seen the invite
    ended: bool = False

    @classmethod
    def opened(cls, wishes: object) -> Self:
        return cls()

    def page(self, member: int, invite: Invite) -> Page:
        if member != HOST:
            return PupilPage(room=self, member=member).seeing(self, frozenset())
        panel = "game" if self.duel else "" if self.introduced else "invite"
        return TeacherPanel(room=self, invite=invite, panel=panel)

    @cached_property
    def names(self) -> dict[int, str]:
        return dict(self.members)

    def has(self, member: int) -> bool:
        return not self.ended and (member == HOST or member in self.names)

    def joined(self, typed: str) -> tuple[Self, int]:
        if self.ended:
            raise Refusal("The teacher has ended this room.")
        room, member = super().joined(typed)
        return room.seating(member), member

    def without(self, member: int) -> Self:
        tables = self.tables and self.tables.unseating(member).forgetting(self.name_of(member))
        polls = {key: poll.without(member) for key, poll in self.polls.items()}
        return replace(super().without(member), tables=tables, polls=polls)

    @cached_property
    def _poll_key(self) -> str:
        return "" if self.tables else self.duel.key if self.duel else self.asking

    @property
    def poll(self) -> Poll | None:
        """The question on the pupils' screens."""
        return self.polls.get(self._poll_key)

    def showing(self, html: str, question: str) -> Self:
        room, key = self, ""
        if question:
            key, asked = read_question(question)
            room = room._opening(key, asked.text, asked.choices)
            if asked.revealed and not room.polls[key].revealed:
                right = tuple(choice for choice in asked.choices if choice in asked.right)
                room = room._with_poll(key, room.polls[key].closed(right, asked.reason))
        if key != self.asking and self.asking in room.polls:
            room = room._with_poll(self.asking, room.polls[self.asking].filed())
        shown = inert(html)
        if (shown, key) == (room.shown, room.asking):
            return room
        return replace(room, shown=shown, asking=key)

    def answered(self, member: int, number: int, choice: int) -> Self:
        poll = self.poll
        if poll is None or poll.number != number:
            raise Refusal("The class had moved on, so that answer was left out.")
        after = poll.voted(member, choice)
        return self if after is poll else self._with_poll(self._poll_key, after)

    def _with_poll(self, key: str, poll: Poll) -> Self:
        return replace(self, polls={**self.polls, key: poll})

    def _opening(self, key: str, text: str, choices: tuple[str, ...]) -> Self:
        if key in self.polls:
            return self
        number = max((poll.number for poll in self.polls.values()), default=0) + 1
        kept = islice(self.polls.items(), max(0, len(self.polls) + 1 - MAX_POLLS), None)
        return replace(self, polls={**dict(kept), key: Poll(number, text, choices)})

    def playing(self, duel: Duel | None = None, tables: Tables | None = None) -> Self:
        """The class in a duel, at tables or, with neither, back at the teacher's page."""
        room = replace(self, duel=duel, tables=tables)
        return room._opening(duel.key, *duel.question) if duel and duel.key else room

    def vote_closed(self, number: int) -> Self:
        poll = self.poll
        if self.duel is None or poll is None or poll.number != number:
            raise Refusal("That vote is closed already.")
        room = self._with_poll(self.duel.key, poll.closed((), "").filed())
        return room.playing(self.duel.decided(poll))

    def seating(self, member: int) -> Self:
        if self.tables is None:
            return self
        return replace(self, tables=self.tables.seating(Member(member, self.names[member])))

    def with_table(self, index: int, sitting: Sitting) -> Self:
        assert self.tables
        return replace(self, tables=self.tables.changed(index, sitting))

    @property
    def sittings(self) -> list[Sitting]:
        return [self.duel.sitting] if self.duel else self.tables.sittings if self.tables else []

    def timers(self) -> dict[object, Timer]:
        return {
            (index, due[0]): Timer(sitting.pause, partial(_think, index, due[1]))
            for index, sitting in enumerate(() if self.ended else self.sittings)
            if (due := sitting.timer())
        }

    def stepped(self, index: int, step: Step) -> Self:
        """After a bot's move, unless its game has gone or moved on meanwhile."""
        sittings = self.sittings
        if index >= len(sittings) or not sittings[index].timer():
            return self
        if (after := step(sittings[index])) is sittings[index]:
            return self
        if self.duel:
            return self.playing(replace(self.duel, sitting=after))
        return self.with_table(index, after)

    def to_data(self) -> dict[str, Any]:
        return {
            **super().to_data(),
            "shown": self.shown,
            "asking": self.asking,
            "polls": [(key, poll.to_data()) for key, poll in self.polls.items()],
            "duel": self.duel and self.duel.data,
            "tables": self.tables and self.tables.to_data(),
            "introduced": self.introduced,
            "ended": self.ended,
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return cls(
            **cls.membership(data),
            shown=data["shown"],
            asking=data["asking"],
            polls={key: Poll.from_data(poll) for key, poll in data["polls"]},
            duel=data["duel"] and Duel.from_data(data["duel"]),
            tables=data["tables"] and Tables.from_data(data["tables"]),
            introduced=data["introduced"],
            ended=data["ended"],
        )


def _think(index: int, think: Callable[[], Step]) -> Callable[[Classroom], Classroom]:
    step = think()
    return lambda room: room.stepped(index, step)
