"""The rules of a turn: an ask, its answer, the draw, books, and whose turn is next.

`literature.py` extends this with claims, and `following.py` to a game whose deck is unknown.
`analysis/model.py` repeats the turn in a compact form for speed, and tests hold it to this one.
"""

from bisect import insort
from collections.abc import Sequence
from typing import NamedTuple

from . import events as ev
from .cards import Cards
from .deal import Deal, dealing_order
from .moves import Ask, Claim, IllegalMove, Move, Pass
from .notation import read_seat
from .rules import Rule, Rules


class Table(NamedTuple):
    """Where every card is, between moves."""

    hands: tuple[Cards, ...]
    ocean: Cards
    books: tuple[tuple[str, ...], ...]
    turn: int | None
    turn_rule: Rule = Rule.DEAL  # why it is that player's turn
    sitting_out: tuple[int, ...] = ()

    @classmethod
    def before(cls, deal: Deal) -> "Table":
        nothing_each = ((),) * len(deal.hand_sizes)
        return cls(nothing_each, deal.deck, nothing_each, None)


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """Most books wins, and a tie is shared."""
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))


class Referee:
    """Works on its own copy of a table, and writes down each thing that happens."""

    def __init__(self, rules: Rules, table: Table) -> None:
        self.rules, self.event = rules, ev.maker(rules)
        hands, self.ocean, books, self.turn, self.turn_rule, self.sitting_out = table
        self.hands, self.books = list(hands), list(books)
        self.moves: list[Move] = []
        self.events: list[ev.Event] = []

    def table(self) -> Table:
        hands, books = tuple(self.hands), tuple(self.books)
        return Table(hands, self.ocean, books, self.turn, self.turn_rule, self.sitting_out)

    def deal(self, deal: Deal) -> None:
        for seat, card in zip(dealing_order(deal.hand_sizes, deal.first), self.ocean, strict=False):
            self.events.append(self.event(ev.Dealt, seat, card))
            self.hands[seat] += (card,)
        self.ocean = self.ocean[sum(deal.hand_sizes) :]
        for seat, hand in enumerate(self.hands):
            self.hands[seat] = self.rules.sort(hand)
            self._lay_dealt_books(seat)
        if self.rules.empty_hand == "at once":
            self._refill_at_once(dealing_order((1,) * len(self.hands), deal.first))
        self._give_turn(deal.first, Rule.FIRST_TURN)

    def play(self, move: Move) -> None:
        asker, rules = self.turn, self.rules
        if asker is None:
            raise IllegalMove("The game is over. Deal again to play another.", Rule.END)
        if not isinstance(move, Ask):
            if isinstance(move, Claim | Pass):
                raise IllegalMove("Only Literature has claims and passes. Ask another player.")
            raise IllegalMove.as_is(f"A move looks like Ask(1, 'K'), not like {move!r}.")
        asking, target, wanted = rules.asking, move.target, move.wanted
        if type(wanted) is not str or wanted not in asking.asks:
            wanted = asking.read(wanted)
            move = Ask(target, wanted)
        if type(target) is not int:
            move = Ask(target := read_seat(target), wanted)
        asking.check(move, asker, self.hands[asker], self.hands)
        self.moves.append(move)
        if self.hands[target]:
            self.events.append(self.event(ev.Asked, asker, target, wanted))
        else:
            self.events.append(self.event(ev.Asked, asker, target, wanted, Rule.NOBODY_TO_ASK))

        if cards := asking.given(self.hands[target], wanted):
            self._hand_over(target, asker, cards)
            again = True
        else:
            again = self._go_fish(target, asker, wanted)
        if rules.empty_hand == "at once":
            self._refill_at_once((target, asker))
        if again:
            self._give_turn(asker, Rule.GO_AGAIN)
        elif rules.after_miss == "asked":
            self._give_turn(target, Rule.PASS_TO_ASKED)
        else:
            self._give_turn(self._left_of(asker), Rule.PASS_TURN)

    def _hand_over(self, target: int, asker: int, cards: Cards) -> None:
        self._remove(target, cards)
        self.hands[asker] = self.rules.sort(self.hands[asker] + cards)
        self.events.append(self.event(ev.HandedOver, target, asker, cards))
        self._lay_books(asker, cards[0].rank)

    def _go_fish(self, target: int, asker: int, wanted: str) -> bool:
        """Draw a card, if there is one. Does it earn another go?"""
        if self.rules.deal == "all":
            self.events.append(self.event(ev.ToldToFish, target, asker, wanted, Rule.MISS))
            return False
        self.events.append(self.event(ev.ToldToFish, target, asker, wanted))
        if not self.ocean:
            self.events.append(self.event(ev.FoundOceanEmpty, asker))
            return False
        card = self.ocean[0]
        self.events.append(self.event(ev.Drew, asker, card))
        self._take_top_card(asker)
        lucky = self.rules.lucky_draw == "shown" and bool(self.rules.asking.given((card,), wanted))
        if lucky:
            self.events.append(self.event(ev.Showed, asker, card))
        self._lay_books(asker, card.rank)
        return lucky

    def _lay_books(self, seat: int, rank: str, rule: Rule = Rule.BOOK) -> None:
        while cards := self.rules.pack.book_in(self.hands[seat], rank):
            book = self.rules.pack.book_of(cards[0])
            self._remove(seat, cards)
            self.books[seat] += (book,)
            self.events.append(self.event(ev.Booked, seat, book, cards, rule))

    def _lay_dealt_books(self, seat: int) -> None:
        for rank in {card.rank: None for card in self.hands[seat]}:
            self._lay_books(seat, rank, Rule.DEALT_BOOK)

    def _give_turn(self, seat: int, rule: Rule) -> None:
        """Leave the game over, or waiting for a player who has a card to ask with."""
        # While this seat has cards, only a house rule can have ended the game.
        if (not self.hands[seat] or self.rules.ends == "first empty") and self._is_over():
            return self._end()
        while not self.hands[seat] and not self.ocean:
            if seat not in self.sitting_out:
                self.sitting_out += (seat,)
                self.events.append(self.event(ev.SatOut, seat))
            seat, rule = self._left_of(seat), Rule.PASS_TURN
        self._take_turn(seat, rule)
        if not self.hands[seat]:
            self._refill(seat, Rule.EMPTY_HAND)
            if self.rules.refill == "fresh hand":  # all of it may have gone into books
                self._give_turn(seat, Rule.CARRY_ON)
        return None

    def _take_turn(self, seat: int, rule: Rule) -> None:
        self.turn, self.turn_rule = seat, rule
        self.events.append(self.event(ev.TookTurn, seat, rule))

    def _is_over(self) -> bool:
        if self.rules.ends == "first empty":
            return not all(self.hands) or (not self.ocean and self.rules.deal != "all")
        return not self.ocean and not any(self.hands)

    def _end(self) -> None:
        winners = leaders(self.rules.scores(self.books))
        sharing = len(winners) == len(self.hands) if self.rules.teams else len(winners) > 1
        early = self.ocean or any(self.hands)
        rule = Rule.FIRST_EMPTY if early else Rule.TIE if sharing else Rule.END
        self.events.append(self.event(ev.Ended, winners, rule))
        self.turn = None

    def _refill_at_once(self, seats: Sequence[int]) -> None:
        for seat in seats:
            while self.ocean and not self.hands[seat]:
                self._refill(seat, Rule.DRAW_AT_ONCE)

    def _refill(self, seat: int, rule: Rule) -> None:
        fresh = self.rules.refill == "fresh hand"
        for card in self.ocean[: self.rules.cards_each(len(self.hands)) if fresh else 1]:
            self.events.append(self.event(ev.Drew, seat, card, Rule.FRESH_HAND if fresh else rule))
            self._take_top_card(seat)
        if fresh:
            self._lay_dealt_books(seat)

    def _remove(self, seat: int, cards: Cards) -> None:
        hand = list(self.hands[seat])
        for card in cards:
            hand.remove(card)
        self.hands[seat] = tuple(hand)

    def _take_top_card(self, seat: int) -> None:
        hand = list(self.hands[seat])
        insort(hand, self.ocean[0], key=self.rules.pack.places.__getitem__)
        self.hands[seat] = tuple(hand)
        self.ocean = self.ocean[1:]

    def _left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)
