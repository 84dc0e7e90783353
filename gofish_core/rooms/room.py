"""What every kind of room has: its members, and a page for each of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

from ..activities.activity import Activity
from ..activities.names import is_taken, typed_name
from ..engine import Refusal
from ..locale import gettext
from ..locale.late import late_text
from ..render.narration import YOU, shown

HOST = 0  # the member who opened the room
HOST_NAME = late_text("player", "Host")  # until the host types another
MAX_GUESTS = 250


class Member(NamedTuple):
    id: int  # never used twice in a room
    name: str


class Invite(NamedTuple):
    """How to get in, as the host's browser should tell it to others."""

    code: str
    link: str
    qr: str  # an SVG
    local_only: bool  # the link works only on the host's own computer


class Timer(NamedTuple):
    """Something that the room does by itself, such as a bot's move.

    After `seconds`, the server calls `think` off its main thread, and applies the function that
    comes back to the room as it is by then. That function checks that it isn't out of date.
    """

    seconds: float
    think: Callable[[], Callable[[Any], Any]]


@dataclass(frozen=True, kw_only=True)
class Room:
    kind: ClassVar[str]

    members: tuple[Member, ...] = ()
    next_id: int = HOST + 1
    locked: bool = False

    @classmethod
    def opened(cls, wishes: object) -> Self:
        """A new room, from whatever the host's page sent. The host is in it already."""
        raise NotImplementedError

    def timers(self) -> dict[object, Timer]:
        """What is due. The server runs a timer for as long as its key is here."""
        return {}

    def to_data(self) -> dict[str, Any]:
        return {"members": self.members, "next_id": self.next_id, "locked": self.locked}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        raise NotImplementedError

    @staticmethod
    def membership(data: dict[str, Any]) -> dict[str, Any]:
        """The fields that `Room.to_data` wrote."""
        members = tuple(Member(*member) for member in data["members"])
        return {"members": members, "next_id": data["next_id"], "locked": data["locked"]}

    def has(self, member: int) -> bool:
        return member == HOST or any(it.id == member for it in self.members)

    def has_erased(self, earlier: Self) -> bool:
        """Whether something about a person has gone since, of which no copy may stay on disk."""
        return len(self.members) < len(earlier.members)

    def name_of(self, member: int) -> str:
        return next((it.name for it in self.members if it.id == member), "")

    def checked_name(self, typed: str) -> str:
        name = typed_name(typed)
        if not name or name == YOU:
            raise Refusal("Type a name that the others will know you by.")
        if any(is_taken(name, (it.name, shown(it.name))) for it in self.members):
            raise Refusal.as_is(self.name_taken(name))
        return name

    def name_taken(self, name: str) -> str:
        return gettext(
            "Someone here is called {name} already. Add a letter or a number.", name=name
        )

    def joined(self, typed: str) -> tuple[Self, int]:
        """The room with a new guest, and the guest's id."""
        if self.locked:
            raise Refusal("This room is locked. Ask the host to unlock it.")
        if sum(member.id != HOST for member in self.members) >= MAX_GUESTS:
            raise Refusal("This room is full: the limit is {most} guests.", most=MAX_GUESTS)
        members = (*self.members, Member(self.next_id, self.checked_name(typed)))
        return replace(self, members=members, next_id=self.next_id + 1), self.next_id

    def without(self, member: int) -> Self:
        return replace(self, members=tuple(it for it in self.members if it.id != member))


class Page(Activity):
    """One member's screen. An action that changes `room` changes it for everyone."""

    room: Any
    member: int

    def seeing(self, room: Any, online: frozenset[int]) -> Self:
        """This page once the room, or who is connected to it, has changed."""
        raise NotImplementedError

    def at_the_invite(self) -> "Page":
        """What this member sees on the page that the invite opens."""
        return self

    @property
    def looks(self) -> object:
        """Equal whenever the HTML would be, and quick: a page that looks the same isn't sent."""
        raise NotImplementedError

    @property
    def key(self) -> str:
        return "room"

    def bookmark(self) -> dict[str, Any]:
        return {}  # The server keeps the room. A link would hold the deck.

    def resume(self, data: object) -> Self:
        """After a dropped connection, with what `bookmark` gave before it."""
        if data != {}:
            raise Refusal("A room can't open a saved game.")
        return self
