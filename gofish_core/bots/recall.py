"""What a good listener remembers about each hand, with no counting of cards."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..engine import Rule, View
from ..engine.asking import ForRank
from ..engine.events import Asked, Booked, Drew, Event, HandedOver, Settled, Showed, ToldToFish
from .families import family

_REVEALING = {Showed, Booked}


class Recollection(NamedTuple):
    """In the terms of an ask: ranks or, where one asks for an exact card, cards."""

    holds: list[set[str]]  # for each seat, what it is known to hold
    lacks: list[set[str]]  # and what it is known not to


def recall(view: View) -> Recollection:
    asking, events, last = view.rules.asking, view.events, len(view.events) - 1
    gives_all, books_empty_a_rank = asking.gives_all, family(view.rules).books_empty_a_rank
    proofs, telling = _proofs(asking)
    holds: list[set[str]] = [set() for _ in view.hand_sizes]
    lacks: list[set[str]] = [set() for _ in view.hand_sizes]
    for at, event in enumerate(events):
        if type(event) not in telling:
            continue
        if type(event) is Asked:
            asker, target, wanted = event.player, event.target, event.wanted
            shown, is_lacked = proofs[wanted]
            if is_lacked:
                lacks[asker].add(wanted)
            if shown:
                holds[asker].add(shown)
                lacks[asker].discard(shown)
            if gives_all:
                holds[target].discard(wanted)
                lacks[target].add(wanted)
        elif type(event) is Drew:
            # A card that is shown, or goes straight into a book, is no secret.
            if at == last or type(events[at + 1]) not in _REVEALING:
                lacks[event.player].clear()
        elif type(event) is Booked and books_empty_a_rank:
            holds[event.player].discard(event.book)
            if event.rule is not Rule.DEALT_BOOK:  # a dealt pair may leave a third card behind
                lacks[event.player].add(event.book)
        elif type(event) is Booked:
            holds[event.player].difference_update(map(asking.called, event.cards))
        elif type(event) is ToldToFish:
            lacks[target].add(wanted)
        elif type(event) is HandedOver:
            holds[target].discard(wanted)
            if not _is_booked(events, at):
                holds[asker].add(wanted)
                lacks[asker].discard(wanted)
        elif type(event) is Showed and not _is_booked(events, at):
            holds[asker].add(wanted)
            lacks[asker].discard(wanted)
        elif type(event) is Settled:
            for holder, card in zip(event.holders, event.cards, strict=True):
                holds[holder].discard(asking.called(card))
    return Recollection(holds, lacks)


def recent(view: View) -> View:
    """The view of someone who came in a few asks ago."""
    events, span = view.events, family(view.rules).span
    asks = (at for at in reversed(range(len(events))) if type(events[at]) is Asked)
    return replace(view, events=events[min(islice(asks, span), default=0) :])


def collecting(view: View) -> list[set[str]]:
    """With exact cards: for each seat, the books in which it asked with a card still unseen."""
    book_of = view.rules.pack.group_of
    named = {repr(card): book for card, book in book_of.items()}
    books: list[set[str]] = [set() for _ in view.hand_sizes]
    seen: dict[str, int] = {}
    for event in view.events:
        if type(event) is Asked:
            book = named[event.wanted]
            if not any(seat == event.player and named[it] == book for it, seat in seen.items()):
                books[event.player].add(book)
        elif type(event) is HandedOver:
            (card,) = event.cards
            if repr(card) not in seen:
                books[event.player].discard(book_of[card])
            seen[repr(card)] = event.asker
        elif type(event) is Showed:
            seen[repr(event.card)] = event.player
    return books


@lru_cache(maxsize=8)
def _proofs(asking: ForRank) -> tuple[dict[str, tuple[str | None, bool]], set[type[Event]]]:
    """For each ask, what it is sure to show and whether it is lacked; and the events that tell."""
    proofs = {}
    for wanted in asking.asks:
        shown = asking.shown_by(wanted)
        proofs[wanted] = shown[0] if len(shown) == 1 else None, asking.asker_lacks(wanted)
    telling: set[type[Event]] = {Asked, Drew, Booked, Settled}
    # Listening is most of a bot's work, so it skips the answers if an ask already says as much.
    if any(shown != wanted for wanted, (shown, _) in proofs.items()):
        telling |= {HandedOver, Showed}
    if not asking.gives_all:
        telling |= {HandedOver, ToldToFish}
    return proofs, telling


def _is_booked(events: tuple[Event, ...], arrival: int) -> bool:
    return arrival + 1 < len(events) and type(events[arrival + 1]) is Booked
