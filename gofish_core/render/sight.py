"""What one viewer may see at one moment. Pages are drawn from this, never from a game."""

from dataclasses import dataclass

from ..engine import Ask, Cards, Game, View
from ..engine.events import Event

SPECTATOR, EVERYTHING = "spectator", "everything"
Viewer = int | str  # a seat, SPECTATOR or EVERYTHING


@dataclass(frozen=True)
class Sight:
    view: View
    hands: tuple[Cards | None, ...]  # None where the cards are face down
    ocean: Cards | None
    events: tuple[Event, ...]
    legal_asks: tuple[Ask, ...] | None  # None if they depend on cards that are face down

    @classmethod
    def of(cls, view: View) -> "Sight":
        hands = tuple(view.hand if seat == view.seat else None for seat in range(view.players))
        secret = view.waiting and view.turn != view.seat
        return cls(view, hands, None, view.events, None if secret else tuple(view.legal_asks()))

    @classmethod
    def at(cls, game: Game, viewer: Viewer, shown: int) -> "Sight":
        if viewer != EVERYTHING:
            return cls.of(game.view(viewer if isinstance(viewer, int) else None, shown))
        public = game.view(None, shown)
        seats = [game.view(seat, shown) for seat in range(game.players)]
        deck = game.start.deck
        return cls(
            public,
            tuple(view.hand for view in seats),
            deck[len(deck) - public.ocean_size :],
            game.events[:shown],
            tuple(ask for view in seats for ask in view.legal_asks()),
        )

    @property
    def last(self) -> Event | None:
        return self.events[-1] if self.events else None

    @property
    def dealing(self) -> bool:
        return self.view.turn is None and not self.view.over
