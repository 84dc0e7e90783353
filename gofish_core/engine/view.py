"""What one seat knows. A view is built up from the events that the seat has witnessed."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import events as ev
from . import moves
from .cards import Cards
from .decks import JOKERS
from .display import Displayable
from .history import PastAsk, past_asks
from .moves import Ask, Pass
from .rules import Rule, Rules


@dataclass(frozen=True, slots=True)
class View(Displayable):
    rules: Rules
    seat: int | None  # None for a spectator
    hand: Cards
    hand_sizes: tuple[int, ...]
    ocean_size: int
    books: tuple[tuple[str, ...], ...]
    turn: int | None  # None during the deal, and once the game is over
    events: tuple[ev.Event, ...]
    scripted: int = 0  # how many of the first asks an author set, so that nobody chose them

    @classmethod
    def before_the_deal(
        cls, rules: Rules, players: int, seat: int | None, scripted: int = 0
    ) -> "View":
        sizes, books = (0,) * players, ((),) * players
        return cls(rules, seat, (), sizes, len(rules.deck), books, None, (), scripted)

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def winners(self) -> tuple[int, ...]:
        last = self.events[-1] if self.events else None
        return last.winners if isinstance(last, ev.Ended) else ()

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def waiting(self) -> bool:
        """Has everything happened that must, so that the player on turn can move?"""
        if self.turn is None or not (self.hand_sizes[self.turn] or self.rules.teams):
            return False
        last = self.events[-1]
        return type(last) is ev.TookTurn or last.rule is Rule.EMPTY_HAND

    @property
    def ranks(self) -> list[str]:
        """The ranks in this seat's hand, each once."""
        return list(dict.fromkeys([card.rank for card in self.hand]))

    @property
    def opponents(self) -> list[int]:
        """The seats that this one may ask. A spectator has none."""
        return (
            [] if self.seat is None else moves.targets(self.seat, self.hand_sizes, self.rules.teams)
        )

    @property
    def history(self) -> list[PastAsk]:
        """Everyone's asks so far, oldest first."""
        return past_asks(self.events)

    def count(self, rank: str | int) -> int:
        """How many cards of a rank this seat holds: `count("K")`, `count("kings")`, `count(7)`."""
        as_written = rank in self.rules.ranks or rank == JOKERS[0].rank
        wanted = rank if as_written else self.rules.pack.read_rank(rank)
        return sum(card.rank == wanted for card in self.hand)

    def legal_asks(self) -> list[Ask]:
        """This seat's choices: none, unless the table is waiting for it."""
        if self.seat is None or self.seat != self.turn or not self.waiting:
            return []
        return self.rules.asking.legal_asks(self.seat, self.hand, self.hand_sizes)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.rules.scores(self.books)

    @property
    def team(self) -> list[int]:
        """This seat and, in Literature, its teammates."""
        if self.seat is None or not self.rules.teams:
            return [] if self.seat is None else [self.seat]
        return [other for other in range(self.players) if moves.allies(self.seat, other)]

    def legal_passes(self) -> list[Pass]:
        """In Literature, after a claim has emptied this seat's hand. Nothing else is legal then."""
        last = self.events[-1] if self.events else None
        if type(last) is ev.TookTurn and last.rule is Rule.CHOOSE_PLAYER and self.seat == self.turn:
            return [Pass(target) for target in moves.successors(last.player, self.hand_sizes)]
        return []

    def claimable(self) -> list[str]:
        """In Literature, the sets that this seat may claim now."""
        if (
            not self.rules.teams
            or self.seat != self.turn
            or not self.waiting
            or self.legal_passes()
        ):
            return []
        gone = {event.book for event in self.events if type(event) is ev.Settled}
        return [book for book in self.rules.pack.groups if book not in gone]

    def at(self, events: int) -> "View":
        """This view as it was after its first few events."""
        start = View.before_the_deal(self.rules, self.players, self.seat, self.scripted)
        return start.after(self.events[:events])

    def after(self, events: Sequence[ev.Event]) -> "View":
        """This view once the seat has watched some more events."""
        seat, hand, ocean_size, turn = self.seat, self.hand, self.ocean_size, self.turn
        sizes, books = list(self.hand_sizes), list(self.books)
        seen = tuple([event.seen_by(seat) for event in events])
        for event in seen:
            if type(event) is ev.TookTurn:
                turn = event.player
            elif type(event) is ev.Drew or type(event) is ev.Dealt:
                sizes[event.player] += 1
                ocean_size -= 1
                if event.card:
                    hand = self.rules.sort((*hand, event.card))
            elif type(event) is ev.HandedOver:
                sizes[event.player] -= len(event.cards)
                sizes[event.asker] += len(event.cards)
                if seat == event.asker:
                    hand = self.rules.sort(hand + event.cards)
                elif seat == event.player:
                    hand = _without(hand, event.cards)
            elif type(event) is ev.Booked:
                sizes[event.player] -= len(event.cards)
                books[event.player] += (event.book,)
                if seat == event.player:
                    hand = _without(hand, event.cards)
            elif type(event) is ev.Settled:
                for holder in event.holders:
                    sizes[holder] -= 1
                hand = _without(hand, event.cards)
                if event.scorer is not None:
                    books[event.scorer] += (event.book,)
            elif type(event) is ev.Ended:
                turn = None
        table = tuple(sizes), ocean_size, tuple(books), turn
        return View(self.rules, seat, hand, *table, self.events + seen, self.scripted)


def _without(hand: Cards, cards: Cards) -> Cards:
    kept = list(hand)
    for card in cards:
        # In a followed game, cards of a rank look alike, and a draw may not have been told.
        if card in kept:
            kept.remove(card)
    return tuple(kept)
