"""One friend's screen: the lobby, or their seat with the room's own buttons round it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, Self

from markupsafe import Markup

from ..activities.activity import Download, one_of
from ..activities.names import MAX_NAME
from ..bots.cast import CAST
from ..engine import Refusal, Rules
from ..engine.rules import VARIANTS
from ..render.rule_text import rule_sentences
from ..render.table import default_faces
from ..render.templating import render
from .room import HOST, Invite, Page
from .seat import SeatBoard
from .sitting import Sitting

if TYPE_CHECKING:
    from .friends import Friends


@dataclass(frozen=True, kw_only=True)
class FriendsPage(Page):
    moves: ClassVar[frozenset[str]] = SeatBoard.moves

    room: "Friends"
    member: int
    invite: Invite
    online: frozenset[int] = frozenset()
    board: SeatBoard | None = None
    listing: bool = False  # whether the list of who is here is open

    def seeing(self, room: "Friends", online: frozenset[int]) -> Self:
        board = None
        if room.sitting and self.board:
            board = self.board.following(room.sitting)
        elif room.sitting:
            board = SeatBoard.at(room.sitting, self.member, room.wording, room.young)
        return replace(self, room=room, online=online, board=board)

    @property
    def looks(self) -> object:
        return self

    @property
    def position(self) -> object:
        return self.board and self.board.position

    def chore(self) -> Callable[[], None] | None:
        return self.board.chore() if self.board else None

    def act(self, action: Mapping[str, object]) -> Self | Download:
        if action == {"do": "panel", "name": ""} and self.listing:
            return replace(self, listing=False)
        if self.board is None or hasattr(self, f"on_{action.get('do')}"):
            return super().act(action)
        board = self.board.act(action)
        if isinstance(board, Download):
            return board
        unchanged = board.sitting is self.room.sitting
        room = self.room if unchanged else replace(self.room, sitting=board.sitting)
        return replace(self, room=room, board=board)

    def _into(self, room: "Friends") -> Self:
        return self.seeing(room, self.online)

    @property
    def _hosted(self) -> "Friends":
        if self.member != HOST:
            raise Refusal("Only the host can do that.")
        return self.room

    def _in_lobby(self, room: "Friends") -> "Friends":
        if room.sitting:
            raise Refusal("The game has started.")
        return room

    @property
    def _hosted_table(self) -> Sitting:
        if not (sitting := self._hosted.sitting):
            raise Refusal("The game hasn't started.")
        return sitting

    def on_who(self) -> Self:
        return replace(self, listing=True)

    def on_rename(self, form: dict[str, str]) -> Self:
        return self._into(self._in_lobby(self.room).renamed(self.member, form.get("name", "")))

    def on_sit(self, seat: int) -> Self:
        return self._into(self._in_lobby(self.room).sat(self.member, seat))

    def on_stand(self) -> Self:
        return self._into(self._in_lobby(self.room).stood(self.member))

    def on_seats(self, value: str) -> Self:
        counts = {str(count): count for count in self.room.rules.player_counts}
        players = counts[one_of(value, counts, "number of seats")]
        return self._into(self._in_lobby(self._hosted).seating(players))

    def on_variant(self, value: str) -> Self:
        room = replace(self._in_lobby(self._hosted), rules=Rules.named(value), young=False)
        counts = room.rules.player_counts
        nearest = min(
            counts, key=lambda count: (count < len(room.places), abs(count - len(room.places)))
        )
        return self._into(room.seating(nearest))

    def on_bot(self, value: str) -> Self:
        return self._into(replace(self._hosted, bot=one_of(value, CAST, "bot")))

    def on_start(self) -> Self:
        return self._into(self._in_lobby(self._hosted).started())

    def on_play_again(self) -> Self:
        return self._into(replace(self.room, sitting=self._hosted_table.again()))

    def on_lobby(self) -> Self:
        if not self._hosted_table.game.over:
            raise Refusal("Finish this game first.")
        return self._into(replace(self.room, sitting=None))

    def on_give_to_bot(self, seat: int) -> Self:
        seats = range(len(self._hosted_table.seats))
        return self._into(self.room.given_to_bot(one_of(seat, seats, "seat")))

    def on_give_back(self, member: int) -> Self:
        return self._into(self._hosted.given_back(member))

    def on_remove(self, member: int) -> Self:
        guests = [it.id for it in self._hosted.members if it.id != HOST]
        return self._into(self.room.without(one_of(member, guests, "guest")))

    def on_lock(self) -> Self:
        return self._into(replace(self._hosted, locked=not self.room.locked))

    @property
    def awaited(self) -> int | None:
        """The seat whose turn it is, if its player has lost touch with the room."""
        sitting = self.room.sitting
        if not sitting or (seat := sitting.game.turn) is None:
            return None
        return None if sitting.seats[seat].member in (None, self.member, *self.online) else seat

    def html(self) -> str:
        room = self.room
        context = {"page": self, "room": room, "hosting": self.member == HOST, "cast": CAST}
        if self.board is None:
            named = Rules.named(room.rules.variant) == room.rules
            games = [(name, name.replace("-", " ").capitalize()) for name in VARIANTS]
            return render(
                "lobby",
                **context,
                faces=default_faces(len(room.places)),
                games=([] if named else [("", "Your own rules")]) + games,
                game=room.rules.variant if named else "",
                counts=[(count, count) for count in room.rules.player_counts],
                bots=[(key, character.title) for key, character in CAST.items()],
                sentences=rule_sentences(room.rules, room.wording),
                max_name=MAX_NAME,
            )
        tools, offers, listing = (
            render("friends", **context, part=part) for part in ("tools", "offers", "listing")
        )
        return Markup(self.board.html(tools, offers, self.awaited)) + listing
