"""What is known about each hand, in the form that is drawn on its cards.

Clues are in the deck's order, never the order of drawing. Outside a room they show whenever the
Knowledge tab does, until you press the switch; the device then keeps your choice for every page.
They never show while a question or the desk's grid is covered. Where an ask names a card, the grid
can prove a little more; the cards agree with it once it is open.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..deduction import Certainties
from ..engine import Card, Cards
from .sight import Sight


class Sure(NamedTuple):
    ask: str
    card: Card  # without a suit, if the ask fits several
    copies: int


class Known(NamedTuple):
    """In the deck's order, so it can't tell where a card lies or when it came."""

    sure: tuple[Sure, ...] = ()  # of a hidden hand
    lacks: tuple[str, ...] = ()  # of a hidden hand: asks that would miss, among cards not yet found
    told: frozenset[Card] = frozenset()  # of an open hand: the cards that everyone knows of

    def face_down(self, groups: Iterable[tuple[str, Cards]]) -> list[Sure]:
        """The sure cards, less those of `groups`, which have just arrived and are still face up."""
        up = Counter(it for _, cards in groups for card in cards for it in (card, _any_suit(card)))
        left = (sure._replace(copies=sure.copies - up[sure.card]) for sure in self.sure)
        return [sure for sure in left if sure.copies > 0]


def known_hands(sight: Sight, own: Certainties, public: Certainties) -> tuple[Known, ...]:
    """One for each seat. `own` is what the viewer can prove, and `public` what anyone can."""
    return tuple(
        _hidden(own, seat) if hand is None else _open(public, seat, hand)
        for seat, hand in enumerate(sight.hands)
    )


def _hidden(known: Certainties, seat: int) -> Known:
    shown: dict[str, Card] = {}
    for card in known.rules.deck:
        ask = known.rules.asking.called(card)
        shown[ask] = _any_suit(card) if ask in shown else card
    held = (Sure(ask, card, known.least(seat, ask)) for ask, card in shown.items())
    return Known(
        sure=tuple(sure for sure in held if sure.copies),
        lacks=tuple(ask for ask in shown if known.unseen(ask) and not known.most(seat, ask)),
    )


def _open(public: Certainties, seat: int, hand: Cards) -> Known:
    counted: Counter[str] = Counter()
    told = set()
    for card in reversed(hand):  # The last of a group lies on top.
        ask = public.rules.asking.called(card)
        counted[ask] += 1
        if counted[ask] <= public.least(seat, ask):
            told.add(card)
    return Known(told=frozenset(told))


def _any_suit(card: Card) -> Card:
    return Card(card.rank, "")
