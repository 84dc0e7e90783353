"""A game that has already been played, to step through."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from ...engine import Game, Refusal, saves
from ...render.narration import Narrator
from ...render.sight import EVERYTHING, Viewer
from ...render.templating import render
from ..board.board import Board
from ..board.timeline import Timeline
from ..players import CLASSMATES

FORMAT = "gofish-replay"


def replay(
    game: Game, names: Sequence[str] = (), start: int | None = None, seen_by: Viewer = EVERYTHING
) -> "Replay":
    """Open a game just after the deal, or just before move number `start`. Move 0 is the deal."""
    names = tuple(names) or CLASSMATES[: game.players]
    if len(names) != game.players:
        raise Refusal.as_is(f"This game needs {game.players} names, not {len(names)}.")
    seen_by = names.index(seen_by) if seen_by in names else seen_by
    shown = 0 if start == 0 else len(game.rewind(max((start or 1) - 1, 0)).events)
    line = Timeline(game, shown, len(game.events))
    return Replay(line=line, names=names, seat=None).on_see(str(seen_by))


@dataclass(frozen=True, kw_only=True, repr=False)
class Replay(Board):
    names: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Replay: {', '.join(self.names)}, {len(self.line.game.moves)} moves>"

    @property
    def key(self) -> str:
        return "replay"

    @property
    def origin(self) -> str:
        return self.line.game.to_json()

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.line.game.rules, self.names)

    def on_next(self) -> Self:
        return self.moved_to(self.line.forward())

    def html(self) -> str:
        return render(
            "review/replay",
            **self.frame(),
            narration=self.narrator.latest(self.sight.events),
            progress=self.narrator.say(
                "review.replay_place", move=self.line.moves_shown, moves=len(self.line.game.moves)
            ),
            can_back=self.line.shown > 0,
            can_next=not self.line.all_shown,
            urge_next=True,
        )

    def bookmark(self) -> dict[str, Any]:
        return saves.stamped(FORMAT, shown=self.line.shown)

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            return self.on_jump(int(saves.check_stamp(data, FORMAT)["shown"]))
