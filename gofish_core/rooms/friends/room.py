"""A room for one game among friends: a lobby, and then a table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from ...activities.activity import one_of
from ...activities.names import is_taken
from ...bots.cast import CAST
from ...engine import Game, Refusal, Rules, saves
from ...locale import gettext
from ...render.narration import WORDINGS
from ..room import HOST, HOST_NAME, Member, Room, Timer
from ..shared_game import Seat, SharedGame, all_named


class Vouch(NamedTuple):
    """While the host is away, one player's word that a watcher is an absent player."""

    by: int
    player: int
    watcher: int


@dataclass(frozen=True, kw_only=True)
class Friends(Room):
    kind = "friends"

    rules: Rules
    places: tuple[int | None, ...]  # the member in each seat; bots take the rest
    bot: str
    wording: str
    shared_game: SharedGame | None = None  # None in the lobby
    vouches: frozenset[Vouch] = frozenset()  # not stored: after a restart, they press again

    @classmethod
    def opened(cls, wishes: Any) -> Self:
        with saves.reading("request"):
            room = cls(
                members=(Member(HOST, HOST_NAME),),
                rules=Rules(**wishes["rules"]),
                places=(HOST,),
                bot=one_of(wishes["bot"], CAST, "bot"),
                wording=one_of(wishes["wording"], WORDINGS, "wording"),
            )
            return room.seating(wishes["players"])

    def joined(self, typed: str) -> tuple[Self, int]:
        room, member = super().joined(typed)
        if room.shared_game or None not in room.places:
            return room, member
        return room.sat(member, room.places.index(None)), member

    def without(self, member: int) -> Self:
        """A bot takes their seat, under a name of its own."""
        room = super().without(member).stood(member)
        if not self.shared_game or member not in self.places:
            return room
        seat, taken = self.places.index(member), [it.name for it in self.members]
        return replace(room, shared_game=self.shared_game.left_for_good(seat, taken))

    def renamed(self, member: int, typed: str) -> Self:
        """Also at the table: a guest may still be typing when the host presses Start."""
        name = Room.without(self, member).checked_name(typed)
        if not self.shared_game:
            return self._called(member, name)
        own = self.places.index(member) if member in self.places else None
        seats = list(self.shared_game.seats)
        if is_taken(name, (seat.name for at, seat in enumerate(seats) if at != own)):
            raise Refusal.as_is(super().name_taken(name))
        if own is not None:
            seats[own] = seats[own]._replace(name=name)
        shared_game = replace(self.shared_game, seats=tuple(seats))
        return replace(self._called(member, name), shared_game=shared_game)

    def _called(self, member: int, name: str) -> Self:
        members = (Member(member, name) if it.id == member else it for it in self.members)
        return replace(self, members=tuple(members))

    def seating(self, players: int) -> Self:
        """With this many seats. Whoever loses theirs takes a free one, or watches."""
        Game.deal(players, 0, self.rules)  # Refuses a table that these rules can't deal to.
        moved = [member for member in self.places[players:] if member is not None]
        places = (*self.places, *[None] * players)[:players]
        filled = (moved.pop(0) if member is None and moved else member for member in places)
        return replace(self, places=tuple(filled))

    def stood(self, member: int) -> Self:
        return replace(self, places=tuple(None if it == member else it for it in self.places))

    def sat(self, member: int, seat: int) -> Self:
        if self.places[one_of(seat, range(len(self.places)), "seat")] not in (None, member):
            raise Refusal("Someone has just taken that seat.")
        places = enumerate(self.stood(member).places)
        return replace(self, places=tuple(member if at == seat else it for at, it in places))

    @property
    def seats(self) -> tuple[Seat, ...]:
        """As they would be at the deal, with bots in the free places."""
        seats = [Seat("" if it is None else self.name_of(it), it, self.bot) for it in self.places]
        return all_named(seats)

    def started(self) -> Self:
        return replace(self, shared_game=SharedGame.dealt(self.rules, self.seats))

    def given_to_bot(self, seat: int) -> Self:
        assert self.shared_game
        return replace(self, shared_game=self.shared_game.given_to_bot(seat))

    @property
    def replaced_by_bots(self) -> list[int]:
        """The members who began at this table, and whose seat a bot now plays."""
        seats = zip(self.places, self.shared_game.seats, strict=False) if self.shared_game else ()
        return [member for member, seat in seats if member is not None and seat.member is None]

    def given_back(self, member: int) -> Self:
        seat = self.places.index(one_of(member, self.replaced_by_bots, "player"))
        assert self.shared_game
        return replace(self, shared_game=self.shared_game.given_to(member, seat))

    @property
    def watchers(self) -> list[Member]:
        return [it for it in self.members if it.id not in self.places]

    def handed_over(self, player: int, watcher: int) -> Self:
        """With a watcher under a player's name and in their seat: one person, in a new browser."""
        assert self.shared_game
        seat = self.places.index(player)
        room = self.without(player)._called(watcher, self.name_of(player)).sat(watcher, seat)
        shared_game = self.shared_game.given_to(watcher, seat)
        return replace(room, shared_game=shared_game, vouches=frozenset())

    def name_taken(self, name: str) -> str:
        if not self.shared_game:
            return super().name_taken(name)
        return gettext(
            "Someone here is called {name} already. Add a letter or a number. "
            "If it is you, from another browser, the host can then give you your seat. "
            "While the host is away, the other players can.",
            name=name,
        )

    def timers(self) -> dict[object, Timer]:
        if not self.shared_game or not (due := self.shared_game.timer()):
            return {}
        key, think = due

        def think_for_room() -> Callable[[Friends], Friends]:
            move = think()
            return lambda room: replace(
                room, shared_game=room.shared_game and move(room.shared_game)
            )

        return {key: Timer(self.shared_game.pause, think_for_room)}

    def to_data(self) -> dict[str, Any]:
        return {
            **super().to_data(),
            "rules": self.rules.changes(),
            "places": self.places,
            "bot": self.bot,
            "wording": self.wording,
            "sitting": self.shared_game and self.shared_game.to_data(),
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return cls(
            **cls.membership(data),
            rules=Rules(**data["rules"]),
            places=tuple(data["places"]),
            bot=data["bot"],
            wording=data["wording"],
            shared_game=data["sitting"] and SharedGame.from_data(data["sitting"]),
        )
