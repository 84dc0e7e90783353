"""The rules in action. This is the only place where cards move and turns change."""

from collections.abc import Sequence
from typing import NamedTuple

from . import events as ev
from .cards import Cards
from .deal import Deal, dealing_order
from .moves import Ask, IllegalMove, check_ask
from .notation import read_rank
from .rules import Rule, Rules


class Table(NamedTuple):
    """Where every card is, between moves."""

    hands: tuple[Cards, ...]
    ocean: Cards
    books: tuple[tuple[str, ...], ...]
    turn: int | None
    sitting_out: tuple[int, ...]

    @classmethod
    def before(cls, deal: Deal) -> "Table":
        nothing_each = ((),) * len(deal.hand_sizes)
        return cls(nothing_each, deal.deck, nothing_each, None, ())


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """Most books wins, and a tie is shared."""
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))


class Referee:
    """Works on its own copy of a table, and writes down each thing that happens."""

    def __init__(self, rules: Rules, table: Table) -> None:
        self.rules = rules
        self.hands = list(table.hands)
        self.ocean = table.ocean
        self.books = list(table.books)
        self.turn = table.turn
        self.sitting_out = table.sitting_out
        self.moves: list[Ask] = []
        self.events: list[ev.Event] = []

    def table(self) -> Table:
        return Table(tuple(self.hands), self.ocean, tuple(self.books), self.turn, self.sitting_out)

    def deal(self, deal: Deal) -> None:
        for seat in dealing_order(deal.hand_sizes, deal.first):
            self.events.append(ev.Dealt(seat, self.ocean[0]))
            self._take_top_card(seat)
        for seat, hand in enumerate(self.hands):
            for rank in {card.rank: None for card in hand}:
                self._lay_books(seat, rank, Rule.DEALT_BOOK)
        self._give_turn(deal.first, Rule.FIRST_TURN)

    def play(self, move: Ask) -> None:
        asker = self.turn
        if asker is None:
            raise IllegalMove("The game is over. Deal again to play another.", Rule.END)
        if not isinstance(move, Ask):
            raise IllegalMove(f"A move looks like Ask(1, 'K'), not like {move!r}.")
        if move.wanted not in self.rules.ranks:
            move = Ask(move.target, read_rank(move.wanted))
        target, wanted = move.target, move.wanted
        check_ask(move, asker, self.hands[asker], self.hands)
        self.moves.append(move)
        rule = Rule.ASK if self.hands[target] else Rule.NOBODY_TO_ASK
        self.events.append(ev.Asked(asker, target, wanted, rule))

        if self._hand_over(target, asker, wanted) or self._go_fish(target, asker, wanted):
            self._give_turn(asker, Rule.GO_AGAIN)
        else:
            self._give_turn(self._left_of(asker), Rule.PASS_TURN)

    def _hand_over(self, target: int, asker: int, wanted: str) -> bool:
        """Move every card that was asked for. Were there any?"""
        cards = self._matching(target, wanted)
        if cards:
            self._remove(target, cards)
            self.hands[asker] = self.rules.sort(self.hands[asker] + cards)
            self.events.append(ev.HandedOver(target, asker, cards))
            self._lay_books(asker, wanted)
        return bool(cards)

    def _go_fish(self, target: int, asker: int, wanted: str) -> bool:
        """Draw a card, if there is one. Was it the lucky one?"""
        self.events.append(ev.ToldToFish(target, asker, wanted))
        if not self.ocean:
            self.events.append(ev.FoundOceanEmpty(asker))
            return False
        card = self.ocean[0]
        self.events.append(ev.Drew(asker, card))
        self._take_top_card(asker)
        lucky = card.rank == wanted
        if lucky:
            self.events.append(ev.Showed(asker, card))
        self._lay_books(asker, card.rank)
        return lucky

    def _lay_books(self, seat: int, rank: str, rule: Rule = Rule.BOOK) -> None:
        size = self.rules.book_size
        while len(book := self._matching(seat, rank)[:size]) == size:
            self._remove(seat, book)
            self.books[seat] += (rank,)
            self.events.append(ev.Booked(seat, rank, book, rule))

    def _give_turn(self, seat: int, rule: Rule) -> None:
        """Leave the game over, or waiting for a player who has a card to ask with."""
        if not self.ocean and not any(self.hands):
            winners = leaders([len(books) for books in self.books])
            self.events.append(ev.Ended(winners, Rule.END if len(winners) == 1 else Rule.TIE))
            self.turn = None
            return
        while not self.hands[seat] and not self.ocean:
            if seat not in self.sitting_out:
                self.sitting_out += (seat,)
                self.events.append(ev.SatOut(seat))
            seat, rule = self._left_of(seat), Rule.PASS_TURN
        self.turn = seat
        self.events.append(ev.TookTurn(seat, rule))
        if not self.hands[seat]:
            self.events.append(ev.Drew(seat, self.ocean[0], Rule.EMPTY_HAND))
            self._take_top_card(seat)

    def _matching(self, seat: int, rank: str) -> Cards:
        cards: Cards = ()
        for card in self.hands[seat]:
            if card.rank == rank:
                cards += (card,)
        return cards

    def _remove(self, seat: int, cards: Cards) -> None:
        """The cards are of one rank, so they sit side by side in the sorted hand."""
        hand = self.hands[seat]
        at = hand.index(cards[0])
        self.hands[seat] = hand[:at] + hand[at + len(cards) :]

    def _take_top_card(self, seat: int) -> None:
        self.hands[seat] = self.rules.sort(self.hands[seat] + self.ocean[:1])
        self.ocean = self.ocean[1:]

    def _left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)
