"""One friend's screen: the lobby, or their seat with the room's own buttons round it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from markupsafe import Markup

from ...activities.activity import Child, one_of, overrides_child
from ...activities.names import MAX_NAME
from ...bots.cast import CAST
from ...engine import Refusal, Rules
from ...engine.rules import VARIANTS
from ...locale import gettext
from ...render.narration import Narrator, phrases, shown
from ...render.rule_text import rule_sentences
from ...render.templating import render
from ..room import HOST, Invite, Member, Page
from ..seat import SeatBoard
from ..shared_game import SharedGame
from .room import Friends, Vouch


@dataclass(frozen=True, kw_only=True)
class FriendsPage(Page):
    moves: ClassVar[frozenset[str]] = SeatBoard.moves

    room: Friends
    member: int
    invite: Invite
    online: frozenset[int] = frozenset()
    board: SeatBoard | None = None
    listing: bool = False  # whether the list of who is here is open
    typed_name: str | None = None  # as it stands in the field, which sends itself
    name_problem: str = ""

    def seeing(self, room: Friends, online: frozenset[int]) -> Self:
        board = None
        if room.shared_game and self.board:
            board = self.board.following(room.shared_game)
        elif room.shared_game:
            board = SeatBoard.at(room.shared_game, self.member, room.wording)
        return replace(self, room=room, online=online, board=board)

    @property
    def looks(self) -> object:
        return self

    @property
    def position(self) -> object:
        return self.board and self.board.position

    def chore(self) -> Callable[[], None] | None:
        return self.board.chore() if self.board else None

    def children(self) -> Iterator[Child]:
        if self.board:
            yield Child(self.board, self._after_board)

    def answers(self, name: str) -> bool:
        return self.listing if name == "panel" else super().answers(name)

    def _after_board(self, board: SeatBoard) -> Self:
        unchanged = board.shared_game is self.room.shared_game
        room = self.room if unchanged else replace(self.room, shared_game=board.shared_game)
        return replace(self, room=room, board=board)

    def _into(self, room: Friends) -> Self:
        return self.seeing(room, self.online)

    @property
    def _hosted(self) -> Friends:
        if self.member != HOST:
            raise Refusal("Only the host can do that.")
        return self.room

    def is_away(self, member: int | None) -> bool:
        return member not in (None, self.member, *self.online)

    @property
    def watching(self) -> list[str]:
        return [shown(it.name) for it in self.room.watchers if not self.is_away(it.id)]

    @property
    def leads(self) -> bool:
        """The host keeps the game going. While they are away any player may, or else anyone."""
        if self.member == HOST:
            return True
        players = self.online.intersection(self.room.places)
        return HOST not in self.online and self.member in (players or self.online)

    @property
    def _led(self) -> Friends:
        return self.room if self.leads else self._hosted

    def _in_lobby(self, room: Friends) -> Friends:
        if room.shared_game:
            raise Refusal("The game has started.")
        return room

    @property
    def _led_table(self) -> SharedGame:
        if not (shared_game := self._led.shared_game):
            raise Refusal("The game hasn't started.")
        return shared_game

    def on_who(self) -> Self:
        return replace(self, listing=True)

    @overrides_child
    def on_panel(self, name: str) -> Self:
        return replace(self, listing=False)

    def on_rename(self, form: dict[str, str]) -> Self:
        typed = form.get("name", "")
        try:
            page, problem = self._into(self.room.renamed(self.member, typed)), ""
        except Refusal as refusal:
            page, problem = self, str(refusal)
        return replace(page, typed_name=typed, name_problem=problem)

    def on_sit(self, seat: int) -> Self:
        return self._into(self._in_lobby(self.room).sat(self.member, seat))

    def on_stand(self) -> Self:
        return self._into(self._in_lobby(self.room).stood(self.member))

    def on_seats(self, value: str) -> Self:
        counts = {str(count): count for count in self.room.rules.player_counts}
        players = counts[one_of(value, counts, "number of seats")]
        return self._into(self._in_lobby(self._hosted).seating(players))

    def on_variant(self, value: str) -> Self:
        room = replace(self._in_lobby(self._hosted), rules=Rules.named(value))
        counts = room.rules.player_counts
        nearest = min(
            counts, key=lambda count: (count < len(room.places), abs(count - len(room.places)))
        )
        return self._into(room.seating(nearest))

    def on_bot(self, value: str) -> Self:
        return self._into(replace(self._hosted, bot=one_of(value, CAST, "bot")))

    def on_start(self) -> Self:
        self._in_lobby(self._led)
        named = self if self.typed_name is None else self.on_rename({"name": self.typed_name})
        if named.name_problem:
            raise Refusal.as_is(named.name_problem)
        return named._into(named.room.started())

    def on_free_seat(self, member: int) -> Self:
        away = list(filter(self.is_away, self._in_lobby(self._led).places))
        return self._into(self.room.stood(one_of(member, away, "absent player")))

    def on_play_again(self) -> Self:
        return self._into(replace(self.room, shared_game=self._led_table.again()))

    def on_lobby(self) -> Self:
        if not self._led_table.game.over:
            raise Refusal("Finish this game first.")
        places = tuple(None if self.is_away(it) else it for it in self.room.places)
        return self._into(replace(self.room, shared_game=None, places=places))

    def on_give_to_bot(self, seat: int) -> Self:
        seats = self._led_table.seats
        member = seats[one_of(seat, range(len(seats)), "seat")].member
        room = self.room if self.is_away(member) else self._hosted
        return self._into(room.given_to_bot(seat))

    def on_give_back(self, member: int) -> Self:
        return self._into(self._led.given_back(member))

    @property
    def _vouchers(self) -> frozenset[int]:
        """Who must agree to a handover: the host, or else every player who is here.

        Never a watcher, who could take a friend's cards, nor one player behind the others' backs.
        """
        if not self.is_away(HOST):
            return frozenset({HOST})
        return self.online.intersection(self.room.places)

    @property
    def handovers(self) -> list[tuple[Member, Member]]:
        """Each guest who is away from their seat, with each watcher who might be that guest."""
        room = self.room
        if self.member not in self._vouchers or not room.shared_game:
            return []
        guests = [it for it in room.members if it.id != HOST]
        away = [it for it in guests if it.id in room.places and self.is_away(it.id)]
        here = [it for it in guests if it.id not in room.places and it.id in self.online]
        return [(player, watcher) for player in away for watcher in here]

    def yet_to_agree(self, player: int, watcher: int) -> list[int]:
        """Empty until somebody has proposed this handover."""
        left = [it for it in self._vouchers if (it, player, watcher) not in self.room.vouches]
        return sorted(left) if len(left) < len(self._vouchers) else []

    @property
    def is_asked_to_agree(self) -> bool:
        return any(self.member in self.yet_to_agree(a.id, b.id) for a, b in self.handovers)

    def on_hand_over(self, player: int, watcher: int) -> Self:
        room = self.room if self.member in self._vouchers else self._hosted
        if (player, watcher) not in [(one.id, other.id) for one, other in self.handovers]:
            raise Refusal("A seat can go only from a player who is away to someone watching.")
        room = replace(room, vouches=room.vouches | {Vouch(self.member, player, watcher)})
        page = self._into(room)
        if page.yet_to_agree(player, watcher):
            return page
        return self._into(room.handed_over(player, watcher))

    def on_remove(self, member: int) -> Self:
        guests = [it.id for it in self._hosted.members if it.id != HOST]
        return self._into(self.room.without(one_of(member, guests, "guest")))

    def on_lock(self) -> Self:
        return self._into(replace(self._led, locked=not self.room.locked))

    @property
    def awaited(self) -> int | None:
        """The seat whose turn it is, if its player has lost touch with the room."""
        shared_game = self.room.shared_game
        if not shared_game or (seat := shared_game.game.turn) is None:
            return None
        return seat if self.is_away(shared_game.seats[seat].member) else None

    def html(self) -> str:
        room = self.room
        context = {"page": self, "room": room, "hosting": self.member == HOST}
        context |= {"max_name": MAX_NAME, "words": phrases()["friends"], "shown": shown}
        if self.board is None:
            named = Rules.named(room.rules.variant) == room.rules
            games = [(name, phrases()["friends_games"][name]) for name in VARIANTS]
            return render(
                "friends/lobby",
                **context,
                narrator=Narrator(room.rules, tuple(seat.name for seat in room.seats)),
                games=([] if named else [("", gettext("Your own rules"))]) + games,
                game=room.rules.variant if named else "",
                counts=[(count, count) for count in room.rules.player_counts],
                bots=[(key, shown(character.title)) for key, character in CAST.items()],
                sentences=rule_sentences(room.rules, room.wording),
            )
        tools, offers, listing = (
            render("friends/page", **context, part=part) for part in ("tools", "offers", "listing")
        )
        return Markup(self.board.html(tools, offers, self.awaited)) + listing
