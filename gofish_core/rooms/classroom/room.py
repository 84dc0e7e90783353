"""The state that a class shares: what the teacher shows, the votes, and any games."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from typing import Any, ClassVar, Self

from ...engine import Refusal
from ...locale import ENGLISH
from ...render.narration import phrases
from ..room import HOST, Member, Room, Timer
from ..shared_game import SharedGame
from . import format_1, format_2
from .duel import Duel
from .polls import MAX_POLLS, Answer, Poll
from .shown import checked_page, read_question
from .tables import Tables
from .texts import Text, stored, text_of

Step = Callable[[SharedGame], SharedGame]


@dataclass(frozen=True, kw_only=True, repr=False)
class Classroom(Room):
    """The class follows the teacher's page, unless it is in a duel or at tables."""

    kind: ClassVar[str] = "class"

    shown: Text = ""  # the teacher's page, as pupils may see it
    asking: str = ""  # the key of the question on that page
    answer: Answer | None = None  # once that page shows it
    unanswered: Text = ""  # that page as it was before it showed the answer
    polls: dict[str, Poll] = field(default_factory=dict)  # oldest first; never changed in place
    duel: Duel | None = None
    tables: Tables | None = None
    named: bool = False  # questions of the lesson are asked with names on
    introduced: bool = False  # the teacher has seen the invite
    ended: bool = False

    @classmethod
    def opened(cls, wishes: object) -> Self:
        return cls()

    @cached_property
    def names(self) -> dict[int, str]:
        return dict(self.members)

    def has(self, member: int) -> bool:
        return not self.ended and (member == HOST or member in self.names)

    def joined(self, typed: str) -> tuple[Self, int]:
        if self.ended:
            raise Refusal("The teacher has ended this room.")
        room, member = super().joined(typed)
        if not self.members:
            room = replace(room, polls={key: it.reopened() for key, it in self.polls.items()})
        return room.seating(member), member

    def without(self, member: int) -> Self:
        tables = self.tables and self.tables.without(member)
        polls = {key: poll.without(member) for key, poll in self.polls.items()}
        return replace(super().without(member), tables=tables, polls=polls)

    def naming(self, named: bool) -> Self:
        polls = {
            key: poll.with_names(named) if key == self.asking else poll
            for key, poll in self.polls.items()
        }
        return replace(self, named=named, polls=polls)

    def erased(self) -> Self:
        """With names off, and no record of who chose what while they were on."""
        return replace(self, named=False, polls={k: it.erased() for k, it in self.polls.items()})

    def has_erased(self, earlier: Self) -> bool:
        return super().has_erased(earlier) or self._named_answers < earlier._named_answers

    @cached_property
    def _named_answers(self) -> int:
        return sum(len(poll.ballots) for poll in self.polls.values() if poll.named)

    @cached_property
    def _poll_key(self) -> str:
        return "" if self.tables else self.duel.key if self.duel else self.asking

    @property
    def poll(self) -> Poll | None:
        """The question on the pupils' screens."""
        return self.polls.get(self._poll_key)

    @property
    def withholding(self) -> bool:
        """The teacher's page shows the answer to an open poll, so the panel has it hidden again."""
        poll = self.polls.get(self.asking)
        return bool(self.answer and poll and not poll.revealed)

    @property
    def is_answer_shown(self) -> bool:
        """False again when the teacher takes the reveal back, though the question stays closed."""
        return bool(self.answer and self.poll and self.poll.revealed)

    @property
    def followed(self) -> Text:
        """The teacher's page as it is on the pupils' screens."""
        return self.unanswered if self.withholding else self.shown

    def showing(self, pages: Mapping[str, str], questions: Mapping[str, str]) -> Self:
        """Both are by language."""
        room, key, answer, shown = self, "", None, checked_page(pages)
        if questions[ENGLISH]:
            key, poll, answer = read_question(questions)
            room = room._asking(key, poll, answer)
        if (shown, key, answer) == (self.shown, self.asking, self.answer):
            return room
        is_same = key == self.asking
        if not is_same and self.asking in room.polls:
            room = room._with_poll(self.asking, room.polls[self.asking].filed())
        before = self.unanswered if self.answer else self.shown
        unanswered = before if answer and is_same else ""
        room = replace(room, shown=shown, asking=key, answer=answer, unanswered=unanswered)
        # Only a reveal that the class has watched happen closes its poll.
        if answer and is_same and not (self.answer or self.duel or self.tables):
            return room._with_poll(key, room.polls[key].closed(answer))
        return room

    def _asking(self, key: str, asked: Poll, answer: Answer | None) -> Self:
        """With this question among the polls, in the words that the page has for it now."""
        room = self._opening(key, asked)
        poll = before = room.polls[key]
        if poll.revealed and not answer:
            poll = poll.reopened()
        # Going back into a proof leaves the tallies their right answer.
        elif poll.revealed and answer and (answer.right or not poll.answer.right):
            poll = poll.closed(answer)
        poll = poll.worded_as(asked).with_names(self.named)
        return room if poll == before else room._with_poll(key, poll)

    def asked_again(self, number: int) -> Self:
        """With the closed question open to everyone. Its earlier answers stay in the tallies."""
        poll = self.poll
        if self.duel or poll is None or poll.number != number or not poll.revealed:
            raise Refusal("There is no closed question to ask again.")
        polls = {
            f"{key} {number}" if it is poll else key: it.filed() if it is poll else it
            for key, it in self.polls.items()
        }
        return replace(self, polls=polls)._asking(self.asking, poll.blank, None)

    def answered(self, member: int, number: int, choice: int, *, was_told: bool) -> Self:
        """`was_told` is true if the pupil's ballot said that names are on."""
        poll = self.poll
        if poll is None or poll.number != number:
            raise Refusal("The class had moved on, so that answer was left out.")
        if poll.named and not was_told:
            raise Refusal.as_is(phrases()["class"]["just_named"])
        after = poll.voted(member, choice)
        return self if after is poll else self._with_poll(self._poll_key, after)

    def _with_poll(self, key: str, poll: Poll) -> Self:
        return replace(self, polls={**self.polls, key: poll})

    def _opening(self, key: str, poll: Poll) -> Self:
        if key in self.polls:
            return self
        number = max((it.number for it in self.polls.values()), default=0) + 1
        kept = islice(self.polls.items(), max(0, len(self.polls) + 1 - MAX_POLLS), None)
        return replace(self, polls={**dict(kept), key: replace(poll, number=number)})

    def playing(self, duel: Duel | None = None, tables: Tables | None = None) -> Self:
        """The class in a duel, at tables or, with neither, back at the teacher's page."""
        room = replace(self, duel=duel, tables=tables)
        return room._opening(duel.key, duel.poll) if duel and duel.key else room

    def vote_closed(self, number: int) -> Self:
        poll = self.poll
        if self.duel is None or poll is None or poll.number != number:
            raise Refusal("That vote is closed already.")
        room = self._with_poll(self.duel.key, poll.closed().filed())
        return room.playing(self.duel.decided(poll))

    def seating(self, member: int) -> Self:
        if self.tables is None:
            return self
        return replace(self, tables=self.tables.seating(Member(member, self.names[member])))

    def with_table(self, index: int, shared_game: SharedGame) -> Self:
        assert self.tables
        return replace(self, tables=self.tables.changed(index, shared_game))

    @property
    def shared_games(self) -> list[SharedGame]:
        return (
            [self.duel.shared_game]
            if self.duel
            else self.tables.shared_games
            if self.tables
            else []
        )

    def timers(self) -> dict[object, Timer]:
        return {
            (index, due[0]): Timer(shared_game.pause, partial(_think, index, due[1]))
            for index, shared_game in enumerate(() if self.ended else self.shared_games)
            if (due := shared_game.timer())
        }

    def stepped(self, index: int, step: Step) -> Self:
        """After a bot's move, unless its game has gone or moved on meanwhile."""
        shared_games = self.shared_games
        if index >= len(shared_games) or not shared_games[index].timer():
            return self
        if (after := step(shared_games[index])) is shared_games[index]:
            return self
        if self.duel:
            return self.playing(replace(self.duel, shared_game=after))
        return self.with_table(index, after)

    def to_data(self) -> dict[str, Any]:
        return {
            **super().to_data(),
            "shown": stored(self.shown),
            "asking": self.asking,
            "answer": self.answer and self.answer.data,
            "unanswered": stored(self.unanswered),
            "polls": [(key, poll.data) for key, poll in self.polls.items()],
            "duel": self.duel and self.duel.data,
            "tables": self.tables and self.tables.to_data(),
            "named": self.named,
            "introduced": self.introduced,
            "ended": self.ended,
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        if "answer" not in data:
            data = format_1.upgraded(data)
        if "named" not in data:
            data = format_2.upgraded(data)
        return cls(
            **cls.membership(data),
            answer=data["answer"] and Answer.from_data(data["answer"]),
            unanswered=text_of(data["unanswered"]),
            shown=text_of(data["shown"]),
            asking=data["asking"],
            polls={key: Poll.from_data(poll) for key, poll in data["polls"]},
            duel=data["duel"] and Duel.from_data(data["duel"]),
            tables=data["tables"] and Tables.from_data(data["tables"]),
            named=data["named"],
            introduced=data["introduced"],
            ended=data["ended"],
        )


def _think(index: int, think: Callable[[], Step]) -> Callable[[Classroom], Classroom]:
    step = think()
    return lambda room: room.stepped(index, step)
