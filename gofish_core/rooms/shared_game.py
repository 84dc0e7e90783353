"""One table in a room: who sits where, the game, and the books of earlier deals."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..activities.board.bot_turn import dice
from ..activities.players import PERSON, Player, spare_names
from ..bots.cast import CAST
from ..engine import Game, IllegalMove, Match, Move, Refusal, Rules
from ..engine.events import Moved

BEAT = 0.9  # seconds that an event stays on the screens


class Seat(NamedTuple):
    name: str  # a bot with none is given one at the deal
    member: int | None = None
    bot: str = "memory"  # who plays it while there is no member


def all_named(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    spare = spare_names(Player(seat.name, PERSON) for seat in seats)
    return tuple(seat if seat.name else seat._replace(name=spare.pop(0)) for seat in seats)


@dataclass(frozen=True)
class SharedGame:
    seats: tuple[Seat, ...]
    game: Game
    luck: int
    earlier: tuple[int, ...] = ()  # each seat's books from the deals before this one

    @classmethod
    def dealt(cls, rules: Rules, seats: Sequence[Seat]) -> "SharedGame":
        game = Game.deal(len(seats), secrets.token_hex(16), rules)
        return cls(all_named(seats), game, secrets.randbits(32))

    def seat_of(self, member: int) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.member == member), None)

    @property
    def latest_move_starts(self) -> int:
        """How many events came before the last move. With no move yet, all of them."""
        events = self.game.events
        starts = (at for at in reversed(range(len(events))) if isinstance(events[at], Moved))
        return next(starts, len(events))

    def played(self, member: int, move: Move) -> "SharedGame":
        if self.game.turn is None or self.seats[self.game.turn].member != member:
            raise IllegalMove("It isn't your turn.")
        return replace(self, game=self.game.play(move))

    def given_to_bot(self, seat: int) -> "SharedGame":
        return self.given_to(None, seat)

    def left_for_good(self, seat: int, taken: Iterable[str]) -> "SharedGame":
        """With a bot in the seat, under a name that is neither at the table nor `taken`."""
        at_table = [Player(it.name, PERSON) for it in self.seats]
        unused = spare_names([*at_table, *(Player(name, PERSON) for name in taken)], seat)
        seats = list(self.seats)
        seats[seat] = Seat(unused[0] if unused else "", None, seats[seat].bot)
        return replace(self, seats=all_named(seats))

    def given_to(self, member: int | None, seat: int) -> "SharedGame":
        seats = list(self.seats)
        seats[seat] = seats[seat]._replace(member=member)
        return replace(self, seats=tuple(seats))

    def again(self) -> "SharedGame":
        if not self.game.over:
            raise Refusal("This game isn't over yet.")
        game = Match(2).after(self.game).next_deal(secrets.token_hex(16))
        before = self.earlier or (0,) * game.players
        totals = tuple(map(sum, zip(before, self.game.scores, strict=True)))
        return replace(self, game=game, earlier=totals)

    @property
    def pause(self) -> float:
        """How long a bot waits, so that everyone can watch the move before its own."""
        return BEAT * max(1, len(self.game.events) - self.latest_move_starts)

    def timer(self) -> tuple[object, Callable[[], Callable[["SharedGame"], "SharedGame"]]] | None:
        """If a bot is due: a key for that moment, and the thinking to do after `pause`."""
        game, turn = self.game, self.game.turn
        if turn is None or self.seats[turn].member is not None:
            return None

        def think() -> Callable[[SharedGame], SharedGame]:
            bot = CAST[self.seats[turn].bot].bot
            after = game.play(bot(game.view(turn), dice(self.luck, len(game.moves))))
            return lambda now: replace(now, game=after) if now.game == game else now

        return (self.luck, self.earlier, game.start.first, len(game.moves)), think

    def to_data(self) -> dict[str, Any]:
        game = self.game.to_data()
        return {"seats": self.seats, "game": game, "luck": self.luck, "earlier": self.earlier}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "SharedGame":
        seats = tuple(Seat(*seat) for seat in data["seats"])
        return cls(seats, Game.from_data(data["game"]), data["luck"], tuple(data["earlier"]))
