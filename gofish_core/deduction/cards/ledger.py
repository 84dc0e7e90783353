"""What the events have shown about each card. The rest of the package only reads this.

A card that entered a hand unseen is a *slot*. A card moves only in the open, so until it is seen
it lies in one slot or in the ocean. Sets of one hand's slots are bit masks, bit 0 the oldest.
"""

from typing import NamedTuple

from ...engine import Card, Rule, View
from ...engine import events as ev
from ..certain import Contradiction


class Sighting(NamedTuple):
    """An event that placed a card, or showed that a player lacked it."""

    event: ev.Event
    move: int  # counted from 1, or 0 for the deal


class Condition(NamedTuple):
    """The first few slots of a hand had at least one of these cards, or did not have them all."""

    player: int
    slots: int
    cards: frozenset[Card]
    at_least_one: bool
    move: int


class Ledger:
    def __init__(self, view: View) -> None:
        self.view, self.pack, self._asking = view, view.rules.pack, view.rules.asking
        self.slots: list[list[int]] = [[] for _ in view.hand_sizes]  # the move on which each came
        # For each hand, the slots by which a card cannot have come.
        self._barred = {card: [0] * view.players for card in self.pack.cards}
        self.came_by: dict[Card, tuple[int, int]] = {}  # once seen in a hidden hand: whose slots
        self.holder: dict[Card, int] = {}
        self.gone: set[Card] = set()
        self.seen: dict[Card, Sighting] = {}  # the latest
        self.lacked: dict[tuple[int, Card], Sighting] = {}  # the latest
        self.conditions: list[Condition] = []
        self._cards = {repr(card): card for card in self.pack.cards}
        self._move = 0
        self._wanted = self.pack.cards[0]
        self._fishing: int | None = None  # has drawn a card, and we wait to hear if it is shown
        self._rested = [0] * view.players  # each hand's slots, when last no book was due
        self._stirred: set[str] = set()  # the books whose cards have moved since then
        for event in view.events:
            self._watch(event)
        for book in self.pack.groups:
            self._note_no_book(book)

    def window(self, card: Card, player: int) -> int:
        """The slots of this hand by which the card could have come."""
        if card in self.seen:
            whose, slots = self.came_by.get(card, (None, 0))
            return slots if whose == player else 0
        return self._all_slots(player) & ~self._barred[card][player]

    def _all_slots(self, player: int) -> int:
        return (1 << len(self.slots[player])) - 1

    def _watch(self, event: ev.Event) -> None:
        if (fishing := self._fishing) is not None:
            self._fishing = None
            newest = 1 << len(self.slots[fishing]) - 1
            if type(event) is not ev.Showed:
                self._barred[self._wanted][fishing] |= newest
        if isinstance(event, ev.Moved):
            self._move += 1
        if isinstance(event, ev.TookTurn | ev.Asked | ev.Ended):
            self._rested = list(map(len, self.slots))
            self._stirred.clear()

        if type(event) is ev.Asked:
            self._wanted = self._cards[event.wanted]
            if self._asking.asker_lacks(event.wanted):
                self._lacks(event.player, event)
            if shown := self._asking.shown_by(event.wanted):
                self._holds_one_of(event.player, [self._cards[it] for it in shown])
        elif type(event) is ev.ToldToFish:
            self._lacks(event.player, event)
        elif type(event) is ev.HandedOver:
            self._see(event.cards[0], event.player, event)
            self.holder[event.cards[0]] = event.asker
        elif type(event) is ev.Showed:
            self._see(event.card, event.player, event)
        elif type(event) is ev.Booked or type(event) is ev.Settled:
            holders = (
                event.holders if type(event) is ev.Settled else (event.player,) * len(event.cards)
            )
            for card, holder in zip(event.cards, holders, strict=True):
                self._see(card, holder, event)
                del self.holder[card]
            self.gone.update(event.cards)
        elif type(event) is ev.Dealt or type(event) is ev.Drew:
            self._take(event)

    def _take(self, event: ev.Dealt | ev.Drew) -> None:
        if event.card:
            self._note_no_book(self.pack.group_of[event.card])
            self.holder[event.card] = event.player
            self.seen[event.card] = Sighting(event, self._move)
            return
        self.slots[event.player].append(0 if type(event) is ev.Dealt else max(self._move, 1))
        if event.rule is Rule.GO_FISH and self.view.rules.lucky_draw == "shown":
            self._fishing = event.player

    def _lacks(self, player: int, event: ev.Event) -> None:
        card = self._wanted
        if self.holder.get(card) == player:
            raise Contradiction.as_is(f"That player is known to hold {self.pack.the(card)}.")
        self._barred[card][player] = self._all_slots(player)
        self.lacked[player, card] = Sighting(event, self._move)

    def _holds_one_of(self, player: int, shown: list[Card]) -> None:
        if all(self.holder.get(card) != player for card in shown):
            cards = (
                frozenset(card for card in shown if self.window(card, player)) - self.seen.keys()
            )
            slots = len(self.slots[player])
            self.conditions.append(Condition(player, slots, frozenset(cards), True, self._move))

    def _see(self, card: Card, player: int, event: ev.Event) -> None:
        self._note_no_book(self.pack.group_of[card])
        if card not in self.seen:
            self.came_by[card] = player, self.window(card, player)
            self.holder[card] = player
        if self.holder.get(card) != player:
            raise Contradiction.as_is(f"That player can't have had {self.pack.the(card)}.")
        self.seen[card] = Sighting(event, self._move)

    def _note_no_book(self, book: str) -> None:
        """Before a book's cards move: nobody had all of them, or it would have been laid down."""
        if not self._asking.lays_books or book in self._stirred:
            return
        self._stirred.add(book)
        cards = self.pack.groups[book]
        if hidden := frozenset(card for card in cards if card not in self.seen):
            for player, slots in enumerate(self._rested):
                if slots and all(self.holder.get(it) == player for it in set(cards) - hidden):
                    self.conditions.append(Condition(player, slots, hidden, False, self._move))
