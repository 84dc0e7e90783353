"""One member's place at a shared table. Until the game is over it shows only their own view."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from markupsafe import Markup

from ..activities.board.board import Board
from ..activities.board.inspector import Inspector
from ..activities.board.timeline import Timeline
from ..activities.first_game.small_table import is_for_children
from ..activities.review.reviewable import Reviewable
from ..engine import Move, Refusal
from ..render.narration import YOU, Narrator
from ..render.rule_text import rule_sentences
from ..render.sight import Viewer, shows_others
from ..render.templating import render
from .shared_game import BEAT, SharedGame


@dataclass(frozen=True, kw_only=True, repr=False)
class SeatBoard(Reviewable):
    panels: ClassVar[tuple[str, ...]] = (*Board.panels, "rules")

    shared_game: SharedGame
    member: int
    wording: str = "ocean"
    known_cards: bool | None = False  # Proved at every drawing, and one server draws every table.

    @classmethod
    def at(cls, shared_game: SharedGame, member: int, wording: str = "ocean") -> Self:
        return cls(
            line=Timeline.at_end(shared_game.game),
            seat=shared_game.seat_of(member),
            inspector=Inspector(open=not is_for_children(shared_game.game.rules)),
            shared_game=shared_game,
            member=member,
            wording=wording,
        )

    def following(self, shared_game: SharedGame) -> Self:
        """This board once the table has moved on."""
        if shared_game is self.shared_game:
            return self
        game, seat = shared_game.game, shared_game.seat_of(self.member)
        if game.start != self.line.game.start or seat != self.seat:
            fresh = self.at(shared_game, self.member, self.wording)
            return replace(fresh, inspector=self.inspector, known_cards=self.known_cards)
        board = replace(self, shared_game=shared_game)
        if board.narrator.names != self.narrator.names:
            # Nothing that is open may keep the name of someone who was removed.
            review = self.review and replace(self.review, names=board.narrator.names)
            board = replace(board, review=review, remark="")
        if game.moves == self.line.game.moves:
            return board
        return board.moved_to(Timeline.at(game, shared_game.latest_move_starts + 1))

    @property
    def narrator(self) -> Narrator:
        known_as = tuple(seat.name for seat in self.shared_game.seats)
        names = tuple(YOU if at == self.seat else name for at, name in enumerate(known_as))
        return Narrator(self.line.game.rules, names, self.wording, known_as)

    @property
    def position(self) -> object:
        return self.line.game

    @property
    def may_ask(self) -> bool:
        return self.line.all_shown and super().may_ask

    def made(self, move: Move) -> Self:
        return self.following(self.shared_game.played(self.member, move))

    def on_next(self) -> Self:
        return self if self.line.all_shown else self.moved_to(self.line.forward())

    def on_catch_up(self) -> Self:
        return self.moved_to(Timeline.at_end(self.line.game))

    def on_retry(self) -> Self:
        raise Refusal("A shared game can't be taken back.")

    def on_review(self) -> Self:
        return replace(self, review=self.review_for((), retries=False))

    def may_look(self, viewer: Viewer) -> bool:
        return self.line.game.over or not shows_others(viewer, self.seat)

    def html(
        self, tools: Markup | str = "", offers: Markup | str = "", away: int | None = None
    ) -> str:
        """`tools` go in the toolbar and `offers` under the narration; both are the room's."""
        if self.review:
            return self.review.html()
        line, narrator = self.line, self.narrator
        prompt = self.prompt
        if not prompt and line.all_shown and line.due not in (None, self.seat):
            prompt = narrator.say("room.away" if line.due == away else "room.waiting_for", line.due)
        live = line.shown == line.reached
        return render(
            "seat",
            **self.frame(self.shared_game.earlier),
            tools=tools,
            offers=offers,
            narration=narrator.latest(self.sight.events),
            prompt=prompt,
            remark=self.remark,
            ended=line.public.over,
            own_view=line.game.view(self.seat) if line.public.over else None,
            looking_back=not live,
            delay=round(BEAT * 1000) if live and not line.all_shown else 0,
            sentences=rule_sentences(line.game.rules, self.wording) if self.panel else (),
            can_back=line.shown > 0,
            can_next=not line.all_shown,
            urge_next=False,
        )
