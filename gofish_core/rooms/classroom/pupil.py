"""A pupil's screen: the teacher's page and a ballot, or a seat at a table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from markupsafe import Markup

from ...activities.activity import Child
from ...engine import Refusal
from ...locale import gettext, per_language, worded
from ...render.narration import phrases
from ...render.templating import render
from ..room import HOST, Page
from ..seat import SeatBoard
from .polls import Poll
from .room import Classroom


class Screen(NamedTuple):
    """All that a pupil who isn't at a table sees. Most of a class sees the same one."""

    status: str
    stage: str = ""
    poll: Poll | None = None
    mine: int | None = None
    tone: str = ""
    seatless: bool = False
    closed: bool = False  # to this pupil
    note: str = ""  # to be read before answering
    reply: str = ""  # to this pupil's choice, once the answer shows


@per_language(128)
def _drawn(screen: Screen) -> str:
    return str(render("classroom/pupil", **screen._asdict()))


@dataclass(frozen=True, kw_only=True, repr=False)
class PupilPage(Page):
    moves: ClassVar[frozenset[str]] = SeatBoard.moves

    room: Classroom
    member: int
    table: int = 0
    board: SeatBoard | None = None

    def seeing(self, room: Classroom, online: frozenset[int]) -> Self:
        table = room.tables.places.get(self.member) if room.tables else None
        if room.tables is None or table is None:
            return replace(self, room=room, board=None)
        shared_game = room.tables[table]
        board = (
            self.board.following(shared_game)
            if self.board
            else SeatBoard.at(shared_game, self.member)
        )
        return replace(self, room=room, table=table, board=board)

    @worded
    def screen(self) -> Screen:
        screen = self._pupils_screen()
        if self.member == HOST:
            notes = phrases()["class"]["own_invite"], screen.note
            return screen._replace(note=" ".join(filter(None, notes)))
        return screen

    def _pupils_screen(self) -> Screen:
        room, poll, say = self.room, self.room.poll, phrases()["class"]
        if room.tables:
            return Screen(say["no_seat"], seatless=self.member != HOST)
        stage = room.duel.stage if room.duel else str(room.followed)
        if poll is None or (room.withholding and not stage):
            status = room.duel.status if room.duel else say["following" if stage else "waiting"]
            return Screen(status, stage)
        mine = poll.choice_of(self.member)
        if not poll.revealed:
            choose = "choose_named" if poll.named else "choose"
            voted, note = poll.has_voted(self.member), say["named"] if poll.named else ""
            status = say[choose if not voted else "voted" if room.duel else "answered"]
            return Screen(status, stage, poll.public, mine, closed=voted, note=note)
        if not room.is_answer_shown:
            return Screen(say["closed"], stage, poll.covered, mine, closed=True)
        asked = poll.question
        if mine is None:
            # A reason that is one choice's reply may praise it, and this pupil chose nothing.
            reason = "" if asked.reason in asked.replies else asked.reason
            return Screen(say["revealed"], stage, poll.public, reply=reason)
        verdict = asked.judge(asked.choices[mine])
        if verdict.right is None:
            return Screen(say["revealed"], stage, poll.public, mine, reply=verdict.reply)
        tone = verdict.tone
        return Screen(say[tone], stage, poll.public, mine, f"gf-{tone}", reply=verdict.reply)

    @property
    def looks(self) -> object:
        return (self.table, self.board) if self.board else self.screen

    @property
    def position(self) -> object:
        return self.board and self.board.position

    def chore(self) -> Callable[[], None] | None:
        return self.board.chore() if self.board else None

    def html(self) -> str:
        if self.board is None:
            return _drawn(self.screen)
        table = gettext("Table {number}", number=self.table + 1)
        return self.board.html(Markup('<b class="gf-progress">{}</b>').format(table))

    def children(self) -> Iterator[Child]:
        if self.board:
            yield Child(self.board, self._after_board)

    def answers(self, name: str) -> bool:
        return self.board is None if name == "next" else super().answers(name)

    def _after_board(self, board: SeatBoard) -> Self:
        if self.board and board.shared_game is self.board.shared_game:
            return replace(self, board=board)
        return replace(self, board=board, room=self.room.with_table(self.table, board.shared_game))

    @property
    def _pupil(self) -> int:
        if self.member == HOST:
            raise Refusal.as_is(phrases()["class"]["only_pupils"])
        return self.member

    def on_answer(self, poll: int, choice: int, named: bool = False) -> Self:
        return replace(self, room=self.room.answered(self._pupil, poll, choice, was_told=named))

    def on_sit(self) -> Self:
        return self.seeing(self.room.seating(self._pupil), frozenset())

    def on_next(self) -> Self:
        return self  # A table's own timer may still ring just after the class is called back.
