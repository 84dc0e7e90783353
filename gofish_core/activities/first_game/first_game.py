"""The first game: a real game on a small deck, dealt so that every choice leads to a win."""

from dataclasses import dataclass, replace
from typing import Any, Self

from ...engine import Ask, Game, Rules, saves
from ...engine.events import Asked
from ...render.narration import NAMES
from ...render.sight import Viewer
from ...render.table import STILL, Controls
from ...render.templating import render
from ..activity import Progress
from ..board.board import Board
from ..board.timeline import Timeline
from ..play.table_links import quick_game_link
from .telling import CHILD, Beat, Storyteller, Tap

FORMAT = "gofish-first-game"
DEAL = Game.arrange(["4 4 4 6", "4 6 8 8"], ocean="8 6 6 8", rules=Rules("4 6 8", hand_size=4))
START = len(DEAL.events)


def first_game() -> "FirstGame":
    """A short, guided game against Bo."""
    return FirstGame(line=Timeline.at_end(DEAL))


@dataclass(frozen=True, kw_only=True, repr=False)
class FirstGame(Board):
    def __repr__(self) -> str:
        return "<A first game of Go Fish>"

    @property
    def key(self) -> str:
        return "first-game"

    @property
    def narrator(self) -> Storyteller:
        return Storyteller(DEAL.rules, NAMES[:2], young=True)

    @property
    def beat(self) -> Beat:
        return self.narrator.beat(self.sight.view)

    def may_look(self, viewer: Viewer) -> bool:
        return viewer == CHILD

    def controls(self) -> Controls:
        view = self.sight.view
        match self.beat.tap, self.sight.last:
            case Tap.ASK, _:
                return Controls(tap_cards=True, tap_asks=True, guide=view.legal_asks()[0])
            case Tap.GIVE, Asked(wanted=wanted):
                return Controls(giving=wanted)
            case Tap.DRAW, _:
                return Controls(tap_ocean=True, guide_ocean=True)
        return STILL

    def on_next(self) -> Self:
        line = self.line
        if not line.all_shown:
            moved = self.moved_to(line.forward())
        elif line.due in (CHILD, None):
            return self
        else:
            moved = self.made(line.game.view(line.due).legal_asks()[0])
        return moved if moved.beat.told else moved.on_next()

    def on_jump(self, value: int) -> Self:
        there = self.line.jump(max(value, START))
        return self.moved_to(Timeline.at(there.game_here, there.shown))

    def on_back(self) -> Self:
        """To the last tap: anything else would move on again by itself."""
        earlier = self.on_jump(self.line.shown - 1)
        return earlier if earlier.beat.tap else earlier.on_back()

    def on_again(self) -> Self:
        return self.on_jump(START)

    def progress(self) -> Progress:
        return super().progress()._replace(first=START)

    def html(self) -> str:
        return render(
            "first_game/page",
            table=self._table(self.controls()),
            narrator=self.narrator,
            view=self.sight.view,
            beat=self.beat,
            Tap=Tap,
            begun=self.line.shown > START,
            quick_game=quick_game_link(),
        )

    def bookmark(self) -> dict[str, Any]:
        moves = self.line.game.moves
        asks = [it.wanted for it in moves if isinstance(it, Ask) and it.target != CHILD]
        return saves.stamped(FORMAT, asks=asks, shown=self.line.shown)

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            state, asks = replace(self, line=Timeline.at_end(DEAL)), list(saved["asks"])
            while state.line.shown < saved["shown"] and not state.sight.view.over:
                state = state.made(Ask(1, asks.pop(0))) if state.may_ask else state.on_next()
            return state
