"""What a good listener remembers about each hand, with no counting of cards."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ..engine import Rule, View
from ..engine import events as ev
from ..engine.decks import Tens

ATTENTION_SPAN = 3  # the asks that the forgetful bot remembers

_TELLING = {ev.Asked, ev.Drew, ev.Booked}
_REVEALING = {ev.Showed, ev.Booked}


class Recollection(NamedTuple):
    """In the terms of an ask: ranks or, where one asks for an exact card, cards."""

    holds: list[set[str]]  # for each seat, what it is known to hold
    lacks: list[set[str]]  # and what it is known not to


def recall(view: View) -> Recollection:
    heard = Recollection([set() for _ in view.hand_sizes], [set() for _ in view.hand_sizes])
    pack = view.rules.pack
    if view.rules.exact:
        _listen_for_cards(view.events, *heard)
    elif isinstance(pack, Tens):
        _listen_for_tens(view.events, pack, *heard)
    else:
        _listen_for_ranks(view.events, *heard)
    return heard


def recent(view: View, span: int = ATTENTION_SPAN) -> View:
    """The view of someone who came in a few asks ago."""
    events = view.events
    asks = (at for at in reversed(range(len(events))) if type(events[at]) is ev.Asked)
    return replace(view, events=events[min(islice(asks, span), default=0) :])


def collecting(view: View) -> list[set[str]]:
    """With exact cards: for each seat, the books in which it asked with a card still unseen."""
    book_of = view.rules.pack.group_of
    named = {repr(card): book for card, book in book_of.items()}
    books: list[set[str]] = [set() for _ in view.hand_sizes]
    seen: dict[str, int] = {}
    for event in view.events:
        if type(event) is ev.Asked:
            book = named[event.wanted]
            if not any(seat == event.player and named[it] == book for it, seat in seen.items()):
                books[event.player].add(book)
        elif type(event) is ev.HandedOver:
            (card,) = event.cards
            if repr(card) not in seen:
                books[event.player].discard(book_of[card])
            seen[repr(card)] = event.asker
        elif type(event) is ev.Showed:
            seen[repr(event.card)] = event.player
    return books


def _listen_for_ranks(
    events: tuple[ev.Event, ...], holds: list[set[str]], lacks: list[set[str]]
) -> None:
    for at, event in enumerate(events):
        if type(event) not in _TELLING:
            continue
        if type(event) is ev.Asked:
            wanted = event.wanted
            holds[event.player].add(wanted)
            lacks[event.player].discard(wanted)
            # Whatever the answer, the player who was asked is left with none.
            holds[event.target].discard(wanted)
            lacks[event.target].add(wanted)
        elif type(event) is ev.Drew:
            if _stays_secret(events, at):
                lacks[event.player].clear()
        # With books of two, a dealt book may leave a third card behind.
        elif type(event) is ev.Booked and event.rule is not Rule.DEALT_BOOK:
            holds[event.player].discard(event.book)
            lacks[event.player].add(event.book)


def _listen_for_tens(
    events: tuple[ev.Event, ...], pack: Tens, holds: list[set[str]], lacks: list[set[str]]
) -> None:
    for at, event in enumerate(events):
        if type(event) is ev.Asked:
            # Asking for a 4 shows a 6, and no 4: the two would have made a book.
            lacks[event.player].add(event.wanted)
            lacks[event.player].discard(pack.partner(event.wanted))
            holds[event.player].add(pack.partner(event.wanted))
        elif type(event) is ev.ToldToFish:
            lacks[event.player].add(event.wanted)
        elif type(event) is ev.HandedOver or type(event) is ev.Booked:
            # Only one of a number leaves, so there may be more.
            holds[event.player] -= {card.rank for card in event.cards}
        elif type(event) is ev.Drew and _stays_secret(events, at):
            lacks[event.player].clear()


def _listen_for_cards(
    events: tuple[ev.Event, ...], holds: list[set[str]], lacks: list[set[str]]
) -> None:
    def arrives(card: str, seat: int) -> None:
        holds[seat].add(card)
        lacks[seat].discard(card)

    for at, event in enumerate(events):
        if type(event) is ev.Asked:
            lacks[event.player].add(event.wanted)
            holds[event.target].discard(event.wanted)
            lacks[event.target].add(event.wanted)
        elif type(event) is ev.HandedOver:
            arrives(repr(event.cards[0]), event.asker)
        elif type(event) is ev.Showed:
            arrives(repr(event.card), event.player)
        elif type(event) is ev.Drew and _stays_secret(events, at):
            lacks[event.player].clear()
        elif type(event) is ev.Booked or type(event) is ev.Settled:
            for held in holds:
                held.difference_update(map(repr, event.cards))


def _stays_secret(events: tuple[ev.Event, ...], draw: int) -> bool:
    """A card that is shown, or goes straight into a book, is no secret."""
    return draw + 1 == len(events) or type(events[draw + 1]) not in _REVEALING
