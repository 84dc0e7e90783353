"""A game is a value: its rules, its deal and the moves so far. Playing gives a new one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from . import saves
from .cards import Cards
from .deal import Deal, Seed, arranged, shuffled
from .display import Displayable
from .errors import ImpossibleGame, Refusal
from .events import Ended, Event
from .literature import TeamReferee
from .misuse import naming_misfits
from .moves import Ask, Claim, IllegalMove, Move
from .notation import CardText, checked_seat, read_seat
from .referee import Referee, Table
from .rules import STANDARD, Rules
from .view import View

MAX_MOVES = 10_000


@dataclass(frozen=True, init=False, repr=False)
class Game(Displayable):
    """Always waiting for a move, or over. Start one with `deal` or `arrange`."""

    rules: Rules
    start: Deal
    moves: tuple[Move, ...]
    table: Table = field(compare=False)
    events: tuple[Event, ...] = field(compare=False)
    # Each seat's latest view, so that the next one only has to add what is new.
    _views: dict[int | None, View] = field(compare=False)
    scripted: int = field(compare=False)  # see `as_scripted`

    def __init__(
        self,
        rules: Rules,
        start: Deal,
        moves: tuple[Move, ...],
        table: Table,
        events: tuple[Event, ...],
        _views: dict[int | None, View],
        scripted: int = 0,
    ) -> None:
        # Every move makes a game, and a frozen dataclass's own __init__ is slow.
        own = self.__dict__
        own["rules"], own["start"], own["moves"] = rules, start, moves
        own["table"], own["events"], own["_views"] = table, events, _views
        own["scripted"] = scripted

    @classmethod
    @naming_misfits
    def deal(
        cls, players: int = 2, seed: Seed = None, rules: Rules = STANDARD, first: int = 0
    ) -> "Game":
        """Shuffle and deal. The same seed always gives the same deal."""
        return cls.from_deck(shuffled(rules.deck, seed), players, rules, read_seat(first))

    @classmethod
    def from_deck(
        cls, deck: Cards, players: int = 2, rules: Rules = STANDARD, first: int = 0
    ) -> "Game":
        """Deal from the top of a deck, without shuffling it."""
        rules.check_players(players)
        Deal(rules.deck, (0,) * players, first).check_seats(rules)
        return cls.begin(rules, Deal(tuple(deck), rules.hand_sizes(players, first), first))

    @classmethod
    @naming_misfits
    def arrange(
        cls,
        hands: Sequence[CardText],
        ocean: CardText | None = None,
        rules: Rules = STANDARD,
        *,
        books: Sequence[CardText] = (),
        first: int = 0,
        seed: Seed = 0,
    ) -> "Game":
        """Set up a position: `Game.arrange(["7 7 K", "7♥ 2"], ocean="4 9 ...")`.

        The ocean lists its top card first; "..." stands for the other cards, shuffled.
        `books` lists the ranks that each player has already laid down.
        """
        return cls.begin(rules, arranged(rules, hands, ocean, books, read_seat(first), seed))

    @classmethod
    def begin(cls, rules: Rules, deal: Deal) -> "Game":
        deal.check(rules)
        referee = (TeamReferee if rules.teams else Referee)(rules, Table.before(deal))
        referee.deal(deal)
        return cls(rules, deal, (), referee.table(), tuple(referee.events), {})

    @property
    def players(self) -> int:
        return len(self.table.hands)

    @property
    def hands(self) -> tuple[Cards, ...]:
        return self.table.hands

    @property
    def ocean(self) -> Cards:
        """Top card first."""
        return self.table.ocean

    @property
    def books(self) -> tuple[tuple[str, ...], ...]:
        return self.table.books

    @property
    def scores(self) -> tuple[int, ...]:
        return self.rules.scores(self.table.books)

    @property
    def turn(self) -> int | None:
        return self.table.turn

    @property
    def over(self) -> bool:
        return self.table.turn is None

    @property
    def winners(self) -> tuple[int, ...]:
        last = self.events[-1]
        return last.winners if isinstance(last, Ended) else ()

    def legal_asks(self) -> list[Ask]:
        hands, turn = self.table.hands, self.table.turn
        return [] if turn is None else self.rules.asking.legal_asks(turn, hands[turn], hands)

    def ask(self, target: int, wanted: str) -> "Game":
        return self.play(Ask(target, wanted))

    def claim(self, book: str, holders: Sequence[int]) -> "Game":
        return self.play(Claim(book, tuple(holders)))

    def play(self, *moves: Move) -> "Game":
        """The game after one move, or several. Raises `IllegalMove` if one breaks a rule."""
        if len(self.moves) + len(moves) > MAX_MOVES:
            raise IllegalMove("A game can't go on for more than {limit:,} moves.", limit=MAX_MOVES)
        referee = (TeamReferee if self.rules.teams else Referee)(self.rules, self.table)
        for move in moves:
            referee.play(move)
        return Game(
            self.rules,
            self.start,
            self.moves + tuple(referee.moves),
            referee.table(),
            self.events + tuple(referee.events),
            self._views.copy(),
            self.scripted,
        )

    def rewind(self, moves: int) -> "Game":
        """The game as it stood after its first `moves` moves; `rewind(-1)` takes back one."""
        earlier = Game.begin(self.rules, self.start).play(*self.moves[:moves])
        return earlier.as_scripted(self.scripted)

    def as_scripted(self, asks: int = MAX_MOVES) -> "Game":
        """The same game as a position that an author set: nobody chose its asks, or its first few.

        `infer` and `analyse` read nothing into those, and do weigh the moves played on from here.
        `to_json` doesn't keep the mark.
        """
        scripted = min(asks, sum(type(move) is Ask for move in self.moves))
        if scripted == self.scripted:
            return self
        return Game(self.rules, self.start, self.moves, self.table, self.events, {}, scripted)

    def view(self, seat: int | None, at: int | None = None) -> View:
        """What a seat (None: a spectator) has seen, now or after the first `at` events."""
        if seat is not None:
            seat = checked_seat(seat, self.players)
        if at is None:
            at = len(self.events)
        elif type(at) is not int or not 0 <= at <= len(self.events):
            raise Refusal.as_is(f"There is no event {at!r}. This game has {len(self.events)}.")
        view = self._views.get(seat)
        if view is None or len(view.events) > at:
            view = View.before_the_deal(self.rules, self.players, seat, self.scripted)
        if len(view.events) < at:
            view = self._views[seat] = view.after(self.events[len(view.events) : at])
        return view

    def to_data(self) -> dict[str, Any]:
        return saves.write_game(self.rules, self.start, self.moves)

    @classmethod
    def from_data(cls, data: object) -> "Game":
        with saves.reading("saved game"):
            rules, deal, moves = saves.read_game(data)
            return cls.begin(rules, deal)._replay(moves)

    def to_json(self) -> str:
        return saves.dumps(self.to_data())

    @classmethod
    def from_json(cls, text: str | bytes | memoryview) -> "Game":
        return cls.from_data(saves.loads(text))

    def _replay(self, moves: Iterable[Move]) -> "Game":
        try:
            return self.play(*moves)
        except IllegalMove as error:
            raise ImpossibleGame("One of its moves breaks a rule: {why}", why=error) from error

    def __repr__(self) -> str:
        state = "over" if self.over else f"seat {self.turn} to ask"
        return f"<Game: {self.players} players, {len(self.moves)} moves, {state}>"
