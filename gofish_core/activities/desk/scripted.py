"""A board with positions to open and play on. Work that another position replaces is shelved."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from ...engine import Ask, IllegalMove, View
from ...engine.events import Asked
from ...render.narration import Narrator
from ..activity import one_of
from ..board.board import Board
from ..board.timeline import Timeline, end_of_deal, played_from
from ..questions.certain import Spot
from ..shelf import chosen, shelved
from .position import OWN_TITLE, Draft, Position
from .which_ask import bots_ask


@dataclass(frozen=True, kw_only=True, repr=False)
class Scripted(Board):
    moves: ClassVar[frozenset[str]] = Board.moves | {"play"}
    panels: ClassVar[tuple[str, ...]] = (*Board.panels, "play")

    ready_made: tuple[Position, ...]
    own: Position | None = None
    index: int = 0
    shelf: tuple[Draft, ...] = ()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} “{self.script.title}”>"

    @property
    def origin(self) -> str:
        return repr(self.ready_made)

    @property
    def positions(self) -> tuple[Position, ...]:
        return (*self.ready_made, self.own) if self.own else self.ready_made

    @property
    def script(self) -> Position:
        return self.positions[self.index]

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.line.game.rules, self.script.names)

    def with_own(self, draft: Draft) -> Self:
        """The teacher's own position, after its last move."""
        own = Position.of(OWN_TITLE, draft)
        shelf = self.shelf
        if self.own:
            shelf = shelved(shelf, self.own.draft, draft, Draft.holds)
        opened = replace(self, own=own, shelf=shelf)._opening(len(self.ready_made))
        return self._shelving_for(opened.moved_to(Timeline.at_end(own.game)))

    @property
    def draft(self) -> Draft:
        """The position as Set up would hold it, with any moves that were played on."""
        return self.script.played_to(self.line.game)

    def _shelving_for(self, state: Self) -> Self:
        """`state`, with this position on its shelf if it would lose moves that were played on."""
        if self.line.game == self.script.game:
            return state
        return replace(state, shelf=shelved(state.shelf, self.draft, state.draft, Draft.holds))

    def on_bring_back(self, value: str) -> Self:
        return self.with_own(chosen(self.shelf, value)) if value else self

    def on_open(self, value: str) -> Self:
        index = int(one_of(value, map(str, range(len(self.positions))), "position"))
        return self._shelving_for(self._opening(index))

    def _opening(self, index: int) -> Self:
        game = self.positions[index].game
        line = Timeline.at(game, end_of_deal(game), len(game.events))
        return replace(self, index=index).moved_to(line)

    def on_play(self, target: int, wanted: str) -> Self:
        state = replace(self, panel="")
        if self.line.due is None:
            return state.remarking("prompt.not_now")
        move = Ask(*self._spot(target, wanted))
        try:
            line = self.line.play(move)
        except IllegalMove:
            return state.remarking("desk.refused", self.line.due)
        line = replace(line, game=played_from(self.script.game, line.game))
        return self._shelving_for(state.moved_to(line))

    def on_play_any(self) -> Self:
        return self if self.line.due is None else self.on_play(*bots_ask(self.asker))

    def _spot(self, player: int, rank: str) -> Spot:
        game = self.line.game
        return one_of(player, range(game.players), "player"), one_of(rank, game.rules.ranks, "rank")

    @property
    def played_on(self) -> int | None:
        """The event at which the latest ask on show was made, unless it is the position's own."""
        moves, script = self.line.moves_shown, self.script.game.moves
        if self.line.game.moves[:moves] == script[:moves]:
            return None
        return max(at for at, event in enumerate(self.line.public.events) if type(event) is Asked)

    @cached_property
    def asker(self) -> View:
        """What the player on turn knows, which is all that the choice of an ask rests on."""
        return self.line.game.view(self.line.due, self.line.shown)
