"""The class split into tables, each with a game of its own."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import ceil
from typing import Any, Self

from markupsafe import Markup

from ...activities.players import CLASSMATES, Player, spare_names
from ...engine import Refusal, Rules
from ...render.templating import render
from ..room import MAX_GUESTS, Member
from ..sitting import Seat, Sitting

MAX_TABLES = MAX_GUESTS // 2


@dataclass(frozen=True, eq=False)
class Table:
    """A sitting that is saved and drawn once, however many moves are made at other tables."""

    sitting: Sitting

    @cached_property
    def data(self) -> dict[str, Any]:
        return self.sitting.to_data()

    def card(self, index: int, online: frozenset[int]) -> Markup:
        """How it is going, for the teacher."""
        members = frozenset(seat.member for seat in self.sitting.seats)
        return _card(self, index, members - online)


@lru_cache(maxsize=2 * MAX_TABLES)
def _card(table: Table, index: int, away: frozenset[int | None]) -> Markup:
    return render("class_table", sitting=table.sitting, index=index, away=away)


@dataclass(frozen=True)
class Tables:
    tables: tuple[Table, ...]

    @classmethod
    def split(cls, pupils: Sequence[Member], rules: Rules, size: int, bot: str) -> Self:
        """Pupils at random, as evenly as they go. Bots take the seats that are left."""
        rules.check_players(size)
        if not pupils:
            raise Refusal("Nobody is here yet, so there is nobody to seat.")
        shuffled, count = random.sample(pupils, len(pupils)), ceil(len(pupils) / size)
        return cls(tuple(_dealt(shuffled[at::count], rules, size, bot) for at in range(count)))

    def __getitem__(self, index: int) -> Sitting:
        return self.tables[index].sitting

    @property
    def sittings(self) -> list[Sitting]:
        return [table.sitting for table in self.tables]

    @cached_property
    def places(self) -> dict[int, int]:
        """The table of each pupil who has a seat."""
        return {
            seat.member: index
            for index, sitting in enumerate(self.sittings)
            for seat in sitting.seats
            if seat.member is not None
        }

    def changed(self, index: int, sitting: Sitting) -> Self:
        tables = (*self.tables[:index], Table(sitting), *self.tables[index + 1 :])
        return replace(self, tables=tables)

    def seating(self, pupil: Member) -> Self:
        """With a pupil back in their own seat, or in a bot's, or else at a new table."""
        if pupil.id in self.places:
            return self
        free = [
            (seat.name != pupil.name, index, at)
            for index, sitting in enumerate(self.sittings)
            for at, seat in enumerate(sitting.seats)
            if seat.member is None and _may_take(sitting, seat, pupil)
        ]
        if free:
            _, index, at = min(free)
            return self._reseated(index, at, Seat(pupil.name, pupil.id, self[index].seats[at].bot))
        if len(self.tables) >= MAX_TABLES:
            raise Refusal(f"There is no seat left: the limit is {MAX_TABLES} tables.")
        like = self[0]
        table = _dealt([pupil], like.game.rules, len(like.seats), like.seats[0].bot)
        return replace(self, tables=(*self.tables, table))

    def unseating(self, member: int) -> Self:
        """With a bot in the pupil's seat, which keeps their name until they come back."""
        if (index := self.places.get(member)) is None:
            return self
        seat = self[index].seat_of(member)
        assert seat is not None
        return self.changed(index, self[index].given_to_bot(seat))

    def forgetting(self, name: str) -> Self:
        """With a removed pupil's name taken off the seat that a bot now plays."""
        tables = self
        for index, sitting in enumerate(self.sittings):
            for at, seat in enumerate(sitting.seats):
                if seat.member is None and seat.name == name and name not in CLASSMATES:
                    spare = spare_names(Player(it.name) for it in sitting.seats)
                    tables = tables._reseated(index, at, seat._replace(name=spare[0]))
        return tables

    def _reseated(self, index: int, at: int, seat: Seat) -> Self:
        seats = self[index].seats
        return self.changed(
            index, replace(self[index], seats=(*seats[:at], seat, *seats[at + 1 :]))
        )

    def to_data(self) -> list[dict[str, Any]]:
        return [table.data for table in self.tables]

    @classmethod
    def from_data(cls, data: list[dict[str, Any]]) -> Self:
        return cls(tuple(Table(Sitting.from_data(it)) for it in data))


def _dealt(pupils: Sequence[Member], rules: Rules, size: int, bot: str) -> Table:
    seats = [Seat(pupil.name, pupil.id, bot) for pupil in pupils]
    return Table(Sitting.dealt(rules, seats + [Seat("", None, bot)] * (size - len(seats))))


def _may_take(sitting: Sitting, seat: Seat, pupil: Member) -> bool:
    if any(it.name.casefold() == pupil.name.casefold() for it in sitting.seats):
        return seat.name.casefold() == pupil.name.casefold()
    # A seat that is kept warm for a classmate has that classmate's name on it.
    return seat.name in CLASSMATES and not sitting.game.over
