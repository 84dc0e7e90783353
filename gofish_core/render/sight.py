"""What one viewer may see at one moment. Pages are drawn from this, never from a game."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ..engine import Ask, Cards, Game, View
from ..engine.events import Event

SPECTATOR, EVERYTHING = "spectator", "everything"
Viewer = int | str  # a seat, SPECTATOR or EVERYTHING


def viewers(players: int) -> list[Viewer]:
    return [*range(players), SPECTATOR, EVERYTHING]


def view_of(game: Game, viewer: Viewer, shown: int) -> View:
    """What a viewer has witnessed. Seeing every card is a matter for `Sight`."""
    return game.view(viewer if isinstance(viewer, int) else None, shown)


def shows_others(viewer: Viewer, seat: int | None) -> bool:
    """Would these eyes show the player in this seat a hand that isn't theirs?"""
    return viewer not in (seat, SPECTATOR)


@dataclass(frozen=True)
class Sight:
    view: View
    hands: tuple[Cards | None, ...]  # None where the cards are face down
    ocean: Cards | None
    events: tuple[Event, ...]
    legal_asks: tuple[Ask, ...] | None  # None if they depend on cards that are face down
    seats: tuple[View, ...] = ()  # each player's view, for a viewer who sees everything

    @classmethod
    def of(cls, view: View) -> "Sight":
        hands = tuple(view.hand if seat == view.seat else None for seat in range(view.players))
        secret = view.waiting and view.turn != view.seat
        return cls(view, hands, None, view.events, None if secret else tuple(view.legal_asks()))

    @classmethod
    def at(cls, game: Game, viewer: Viewer, shown: int, face_up: Collection[int] = ()) -> "Sight":
        """`face_up` are hands that lie open on the table. Nothing is deduced from them."""
        if viewer != EVERYTHING:
            sight = cls.of(view_of(game, viewer, shown))
            hands = tuple(
                game.view(seat, shown).hand if seat in face_up else hand
                for seat, hand in enumerate(sight.hands)
            )
            return replace(sight, hands=hands) if face_up else sight
        public = game.view(None, shown)
        seats = [game.view(seat, shown) for seat in range(game.players)]
        deck = game.start.deck
        return cls(
            public,
            tuple(view.hand for view in seats),
            deck[len(deck) - public.ocean_size :],
            game.events[:shown],
            tuple(ask for view in seats for ask in view.legal_asks()),
            tuple(seats),
        )

    def shows(self, seat: int | None) -> bool:
        """Is this player's hand face up?"""
        return seat is not None and self.hands[seat] is not None

    def known_at(self, seat: int | None) -> View:
        """What to reason from. Seeing everything leaves nothing to deduce: take the seat's view."""
        return self.seats[seat] if self.seats and seat is not None else self.view

    @property
    def last(self) -> Event | None:
        return self.events[-1] if self.events else None

    @property
    def dealing(self) -> bool:
        return self.view.turn is None and not self.view.over
