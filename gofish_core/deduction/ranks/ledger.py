"""What the events have shown about each hand. The rest of the package only reads this.

A card that entered a hand unseen is a *slot*. A slot still matters after its card has left: we
see that a King left, but not which slot it was. Sets of slots are bit masks, bit 0 the oldest.
"""

from collections.abc import Container, Iterator
from typing import NamedTuple

from ...engine import Rule, View
from ...engine import events as ev
from ...engine.cards import SUITS
from ...engine.decks import Deck
from ..certain import Contradiction


class RankSlots(NamedTuple):
    """The slots of one hand that were one rank, since that hand last showed how many it had."""

    rank: str
    window: int = 0  # the slots that could be this rank
    pin: int = 0  # the part of the window that holds...
    pinned: int = 0  # ...this many cards that are already counted as known
    extras: int = 0  # further cards in the window: exactly, once closed; at most, while open


class Hand:
    def __init__(self, pack: Deck) -> None:
        self._many, ranks = pack.many, pack.ranks
        self.known = dict.fromkeys(ranks, 0)  # cards that are provably in the hand now
        self.slots: list[int] = []  # the move on which each came, or 0 for the deal
        self.closed: list[RankSlots] = []
        self.just_drawn = 0  # a slot that may yet be shown as lucky, or make a book
        self._windows = dict.fromkeys(ranks, 0)
        self._pins: dict[str, tuple[int, int]] = {}
        self.open: dict[str, RankSlots] = {}  # filled in after the last event

    def tally(self, rank: str, extras: int) -> RankSlots:
        return RankSlots(rank, self._windows[rank], *self._pins.get(rank, (0, 0)), extras)

    def add_slot(self, move: int, is_not: Container[str] = ()) -> None:
        slot = 1 << len(self.slots)
        self.slots.append(move)
        for rank in self._windows:
            if rank not in is_not:
                self._windows[rank] |= slot

    def has_at_least(self, rank: str, cards: int) -> None:
        if (more := cards - self.known[rank]) > 0:
            self._pins[rank] = self._windows[rank], self.tally(rank, 0).pinned + more
            self.known[rank] = cards

    def has_exactly(self, rank: str, cards: int) -> None:
        extras = cards - self.known[rank]
        if extras < 0:
            raise Contradiction.as_is(
                f"That player is known to hold more {self._many(rank)} than that."
            )
        if extras or rank in self._pins:
            self.closed.append(self.tally(rank, extras))
            self._pins.pop(rank, None)
        self._windows[rank] = 0
        self.known[rank] = cards

    def demands(self) -> Iterator[RankSlots]:
        """Each settled claim on the slots: exactly `extras` of this window were this rank."""
        for tally in (*self.closed, *self.open.values()):
            if tally.pinned:
                yield RankSlots(tally.rank, tally.pin, extras=tally.pinned)
        yield from (tally for tally in self.closed if tally.extras)


class Ledger:
    """A view's events, sorted into what is known and which slots could be what."""

    def __init__(self, view: View) -> None:
        self.rules, self.ranks = view.rules, view.rules.ranks
        self.ocean_size = view.ocean_size
        self.hands = [self._new_hand(seat) for seat in range(view.players)]
        self.booked = dict.fromkeys(self.ranks, 0)
        self._book_size = view.rules.book_size
        self._asking, self._many = view.rules.asking, view.rules.pack.many
        self._sizes = [0] * view.players
        self._move, self._wanted = 0, ""
        self._dealing = True  # until someone draws
        self._fishing: Hand | None = None  # has drawn a card, and we wait to hear if it is shown
        for event in view.events:
            self._watch(event)
        self.unplaced = {rank: self.unplaced_now(rank) for rank in self.ranks}
        self._finish(view.events[-1] if view.events else None)

    def unplaced_now(self, rank: str) -> int:
        """The copies that are neither booked nor known."""
        return len(SUITS) - self.booked[rank] - sum([hand.known[rank] for hand in self.hands])

    def _new_hand(self, seat: int) -> Hand:
        return Hand(self.rules.pack)

    def _watch(self, event: ev.Event) -> None:
        if fishing := self._fishing:
            self._fishing = None
            self._fished(fishing, event)

        if type(event) is ev.Asked:
            self._move += 1
            self._wanted = event.wanted
            self._asked(self.hands[event.player], event.wanted)
        elif type(event) is ev.ToldToFish:
            self.hands[event.player].has_exactly(event.wanted, 0)
        elif type(event) is ev.HandedOver:
            self._handed_over(event)
            self._sizes[event.player] -= len(event.cards)
            self._sizes[event.asker] += len(event.cards)
        elif type(event) is ev.Dealt or type(event) is ev.Drew:
            self._took(event)
            self._sizes[event.player] += 1
        elif type(event) is ev.Booked:
            self._booked(event)
            self._sizes[event.player] -= len(event.cards)

    def _took(self, event: ev.Dealt | ev.Drew) -> None:
        hand, self._dealing = self.hands[event.player], type(event) is ev.Dealt
        if event.rule is Rule.FRESH_HAND and not self._sizes[event.player]:
            for rank in self.ranks:  # so that a book in the fresh hand pins only fresh slots
                hand.has_exactly(rank, 0)
        if event.card:
            hand.known[event.card.rank] += 1
        elif event.rule is Rule.GO_FISH:
            self._fishing = hand
        else:
            hand.add_slot(0 if self._dealing else max(self._move, 1))

    def _fished(self, hand: Hand, following: ev.Event) -> None:
        if type(following) is ev.Showed:
            hand.known[following.card.rank] += 1
        elif type(following) is ev.Booked:
            hand.known[following.book] += 1
        else:
            would_show = self.rules.lucky_draw == "shown"
            hand.add_slot(self._move, is_not=(self._wanted,) if would_show else ())

    def _asked(self, hand: Hand, wanted: str) -> None:
        if len(shown := self._asking.shown_by(wanted)) == 1:
            self._holds(hand, shown[0])
        if self._asking.asker_lacks(wanted):
            hand.has_exactly(wanted, 0)

    def _holds(self, hand: Hand, rank: str) -> None:
        """The hand has this rank, and no book."""
        if self._book_size == 2:
            hand.has_exactly(rank, 1)
        else:
            hand.has_at_least(rank, 1)

    def _handed_over(self, event: ev.HandedOver) -> None:
        rank, cards = event.cards[0].rank, len(event.cards)
        if cards >= self._book_size:
            raise Contradiction.as_is(
                f"That many {self._many(rank)} would have been a book already."
            )
        giver = self.hands[event.player]
        if self._asking.gives_all:
            giver.has_exactly(rank, cards)
        else:
            self._holds(giver, rank)
        giver.known[rank] -= cards
        self.hands[event.asker].known[rank] += cards

    def _booked(self, event: ev.Booked) -> None:
        hand = self.hands[event.player]
        if event.rule is Rule.DEALT_BOOK:  # a pair may leave more of its rank behind
            hand.has_at_least(event.book, self._book_size)
        else:
            hand.has_exactly(event.book, self._book_size)
        hand.known[event.book] -= self._book_size
        self.booked[event.book] += self._book_size

    def _most_without_a_book(self, rank: str) -> int:
        return self._book_size - 1

    def _finish(self, last: ev.Event | None) -> None:
        """Limit what else each hand may hold: no more than the deck has, and no whole book."""
        for player, hand in enumerate(self.hands):
            for rank, known in hand.known.items():
                if self.unplaced[rank] < 0:
                    raise Contradiction.as_is(
                        f"That needs more than {len(SUITS)} {self._many(rank)}."
                    )
                room = self._most_without_a_book(rank) - known
                room += self._awaiting_book(last, player, rank)
                if room < 0:
                    raise Contradiction.as_is(
                        f"A book of {self._many(rank)} should have been laid down."
                    )
                hand.open[rank] = hand.tally(rank, min(room, self.unplaced[rank]))
        if hand_drawing := self._fishing:
            hand_drawing.just_drawn = 1 << len(hand_drawing.slots)
            hand_drawing.slots.append(self._move)

    def _awaiting_book(self, last: ev.Event | None, player: int, rank: str) -> int:
        """How many of these cards may have come too lately for their book to be down yet."""
        if type(last) is ev.Dealt:
            return len(SUITS)
        if type(last) is ev.Drew and last.rule is Rule.FRESH_HAND:
            return len(SUITS) if player == last.player else 0
        if type(last) is ev.Booked and last.rule is Rule.DEALT_BOOK:
            if player != last.player and not self._dealing:
                return 0
            # Dealt books go down seat by seat, and in the order of the ranks.
            reached = last.player, self.ranks.index(last.cards[0].rank)
            return len(SUITS) if (player, self.ranks.index(rank)) >= reached else 0
        if type(last) is ev.HandedOver and (last.asker, last.cards[0].rank) == (player, rank):
            return len(last.cards)
        if (type(last) is ev.Drew or type(last) is ev.Showed) and last.card:
            return int((last.player, last.card.rank) == (player, rank))
        return 0


def may_lay_a_book(view: View, player: int) -> bool:
    """Has the player taken a card so lately that its book might not be down yet?"""
    match view.events[-1] if view.events else None:
        case ev.Drew(taker) | ev.Showed(taker) | ev.HandedOver(_, taker):
            return player == taker
        case ev.Booked(laying, rule=Rule.DEALT_BOOK):
            return player == laying or (view.turn is None and player > laying)
        case last:
            return type(last) is ev.Dealt


def members(mask: int) -> list[int]:
    """The positions of the bits that are set."""
    return [place for place in range(mask.bit_length()) if mask >> place & 1]
