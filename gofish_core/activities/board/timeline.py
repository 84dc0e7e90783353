"""A game, and a place in its events."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from operator import eq

from ...engine import Game, Move, View
from ...engine.events import Moved


@dataclass(frozen=True)
class Timeline:
    game: Game
    shown: int  # the events that have happened on screen
    reached: int  # the events that the viewer may jump among; later ones would spoil

    @classmethod
    def at_end(cls, game: Game) -> "Timeline":
        return cls(game, len(game.events), len(game.events))

    @classmethod
    def at(cls, game: Game, shown: int, reached: int = 0) -> "Timeline":
        """As near to the given place as the game allows."""
        shown = max(0, min(int(shown), len(game.events)))
        return cls(game, shown, max(shown, min(int(reached), len(game.events))))

    @cached_property
    def public(self) -> View:
        return self.game.view(None, self.shown)

    @property
    def due(self) -> int | None:
        """The seat that the table is waiting for at this place."""
        return self.public.turn if self.public.waiting else None

    @property
    def all_shown(self) -> bool:
        return self.shown == len(self.game.events)

    @property
    def moves_shown(self) -> int:
        return sum(isinstance(event, Moved) for event in self.public.events)

    @property
    def game_here(self) -> Game:
        """The game without the moves that come after this place."""
        return self.game if self.all_shown else self.game.rewind(self.moves_shown)

    def last_move_by(self, seats: Collection[int]) -> int | None:
        """How many moves came before the latest one on show from these seats."""
        movers = [event.player for event in self.public.events if isinstance(event, Moved)]
        return max((at for at, mover in enumerate(movers) if mover in seats), default=None)

    def jump(self, shown: int) -> "Timeline":
        return replace(self, shown=max(0, min(shown, self.reached)))

    def forward(self) -> "Timeline":
        return Timeline.at(self.game, self.shown + 1, self.reached)

    def play(self, move: Move) -> "Timeline":
        """Make a move from this place and show its first event. Any later moves are dropped."""
        return Timeline.at(self.game_here.play(move), self.shown + 1)


def played_from(script: Game, game: Game) -> Game:
    """The game with the moves that it shares with an author's script marked as scripted."""
    alike = takewhile(bool, map(eq, script.moves, game.moves))
    return game.as_scripted(min(sum(alike), script.scripted))


def end_of_deal(game: Game) -> int:
    """The number of events before the first move."""
    return len(game.rewind(0).events)
