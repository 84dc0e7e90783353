"""The class split into tables, each with a game of its own."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple, Self

from markupsafe import Markup

from ...activities.names import same_name
from ...engine import Refusal, Rules
from ...locale import per_language
from ...render.narration import phrases
from ...render.templating import render
from ..room import MAX_GUESTS, Member
from ..shared_game import Seat, SharedGame, all_named

MAX_TABLES = MAX_GUESTS // 2


@dataclass(frozen=True, eq=False)
class CachedGame:
    """A game that is saved and drawn once, however many moves are made at other tables."""

    shared_game: SharedGame

    @cached_property
    def data(self) -> dict[str, Any]:
        return self.shared_game.to_data()

    def card(self, index: int, online: frozenset[int]) -> Markup:
        """How it is going, for the teacher."""
        members = frozenset(seat.member for seat in self.shared_game.seats)
        return _card(self, index, members - online)


@per_language(2 * MAX_TABLES)
def _card(table: CachedGame, index: int, away: frozenset[int | None]) -> Markup:
    return render(
        "classroom/table",
        shared_game=table.shared_game,
        index=index,
        away=away,
        say=phrases()["class"],
    )


class Kept(NamedTuple):
    """A seat that a bot plays until its pupil comes back."""

    member: int
    table: int
    seat: int


@dataclass(frozen=True)
class Tables:
    tables: tuple[CachedGame, ...]
    kept: tuple[Kept, ...] = ()

    @classmethod
    def split(cls, pupils: Sequence[Member], rules: Rules, size: int, bot: str) -> Self:
        """Pupils at random, as evenly as they go. Bots take the seats that are left."""
        rules.check_players(size)
        if not pupils:
            raise Refusal("Nobody is here yet, so there is nobody to seat.")
        shuffled, count = random.sample(pupils, len(pupils)), ceil(len(pupils) / size)
        return cls(tuple(_dealt(shuffled[at::count], rules, size, bot) for at in range(count)))

    def __getitem__(self, index: int) -> SharedGame:
        return self.tables[index].shared_game

    @property
    def shared_games(self) -> list[SharedGame]:
        return [table.shared_game for table in self.tables]

    @cached_property
    def places(self) -> dict[int, int]:
        """The table of each pupil who has a seat."""
        return {
            seat.member: index
            for index, shared_game in enumerate(self.shared_games)
            for seat in shared_game.seats
            if seat.member is not None
        }

    def held_up(self, online: frozenset[int]) -> int:
        """How many tables wait for a pupil who is away."""
        due = (it.seats[it.game.turn] for it in self.shared_games if it.game.turn is not None)
        return sum(seat.member is not None and seat.member not in online for seat in due)

    def changed(self, index: int, shared_game: SharedGame) -> Self:
        tables = (*self.tables[:index], CachedGame(shared_game), *self.tables[index + 1 :])
        return replace(self, tables=tables)

    def seating(self, pupil: Member) -> Self:
        """With a pupil back in their own seat, or in a bot's, or else at a new table."""
        if pupil.id in self.places:
            return self
        if own := self._kept_for(pupil.id):
            return self._released(own)._reseated(own.table, own.seat, pupil.name, pupil.id)
        kept = {(it.table, it.seat) for it in self.kept}
        for index, shared_game in enumerate(self.shared_games):
            for at, seat in enumerate(shared_game.seats):
                if seat.member is None and not shared_game.game.over and (index, at) not in kept:
                    return self._reseated(index, at, pupil.name, pupil.id)
        if len(self.tables) >= MAX_TABLES:
            raise Refusal("There is no seat left: the limit is {most} tables.", most=MAX_TABLES)
        like = self[0]
        table = _dealt([pupil], like.game.rules, len(like.seats), like.seats[0].bot)
        return replace(self, tables=(*self.tables, table))

    def unseating(self, member: int) -> Self:
        """With a bot in the pupil's seat, which keeps their name until they come back."""
        if (index := self.places.get(member)) is None:
            return self
        seat = self[index].seat_of(member)
        assert seat is not None
        tables = self.changed(index, self[index].given_to_bot(seat))
        return replace(tables, kept=(*self.kept, Kept(member, index, seat)))

    def without(self, member: int) -> Self:
        """With a removed pupil's seat free for anyone, and their name taken off it."""
        tables = self.unseating(member)
        own = tables._kept_for(member)
        return tables._released(own)._reseated(own.table, own.seat, "", None) if own else tables

    def _kept_for(self, member: int) -> Kept | None:
        return next((it for it in self.kept if it.member == member), None)

    def _released(self, seat: Kept) -> Self:
        return replace(self, kept=tuple(it for it in self.kept if it != seat))

    def _reseated(self, index: int, at: int, name: str, member: int | None) -> Self:
        """A bot with no name, or with the newcomer's, gets a spare one."""
        kept = {it.seat for it in self.kept if it.table == index}
        seats = [
            seat._replace(name="")
            if seat.member is None and place not in kept and same_name(seat.name, name)
            else seat
            for place, seat in enumerate(self[index].seats)
        ]
        seats[at] = Seat(name, member, seats[at].bot)
        return self.changed(index, replace(self[index], seats=all_named(seats)))

    def to_data(self) -> dict[str, Any]:
        return {"sittings": [table.data for table in self.tables], "kept": self.kept}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        tables = tuple(CachedGame(SharedGame.from_data(it)) for it in data["sittings"])
        return cls(tables, tuple(Kept(*it) for it in data["kept"]))


def _dealt(pupils: Sequence[Member], rules: Rules, size: int, bot: str) -> CachedGame:
    seats = [Seat(pupil.name, pupil.id, bot) for pupil in pupils]
    return CachedGame(SharedGame.dealt(rules, seats + [Seat("", None, bot)] * (size - len(seats))))
