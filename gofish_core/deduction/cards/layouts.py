"""Every way to lay one book's cards into the hidden places, as paths through a small graph.

Slots that all the evidence treats alike make one *pile*, and the ocean is one more. Books affect
each other only by taking up room in the piles.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...engine import Card
from ..certain import Contradiction
from ..flow import Network
from .inferences import OCEAN, Inferences
from .ledger import Condition

IMPOSSIBLE = "No order of the deck fits these events."


class Pile(NamedTuple):
    place: int
    first: int  # its oldest slot
    size: int
    cards: frozenset[Card]  # those that could be in it


class Edge(NamedTuple):
    start: int
    end: int
    taken: int  # how many cards go into the pile
    cards: int  # which, as a bit mask


class Layouts:
    """One layer of edges for each pile that the book could use. Paths run from node 0 to node 1."""

    def __init__(self, cards: list[Card], piles: list[Pile], conditions: list[Condition]) -> None:
        self.cards = cards
        self.nodes = 2
        self.layers: dict[int, list[Edge]] = {}
        fits = {at: fit for at, pile in enumerate(piles) if (fit := self._mask(pile.cards))}
        masks = [self._mask(it.cards) for it in conditions]
        needs = sum(it.at_least_one << index for index, it in enumerate(conditions))
        # The piles that each condition speaks of.
        reach = [
            [at for at in fits if piles[at].place == it.player and piles[at].first < it.slots]
            for it in conditions
        ]
        if any(it.at_least_one and not ats for it, ats in zip(conditions, reach, strict=True)):
            raise Contradiction.as_is(IMPOSSIBLE)

        def touching(cards: int) -> int:
            return sum(bool(mask & cards) << index for index, mask in enumerate(masks))

        everything = (1 << len(cards)) - 1
        touched = [touching(cards) for cards in range(everything + 1)]
        # A state is the cards laid so far, and the conditions that are in danger of failing.
        states = {(0, 0): 0}
        for at, fit in fits.items():
            opening = sum((ats[:1] == [at]) << index for index, ats in enumerate(reach))
            closing = sum((ats[-1:] == [at]) << index for index, ats in enumerate(reach))
            due = everything
            for later in fits:
                due &= ~fits[later] if later > at else everything
            following: dict[tuple[int, int], int] = {}
            edges = self.layers[at] = []
            for (laid, dangers), start in states.items():
                dangers |= opening & (needs | ~touched[laid])
                for more in _subsets(fit & ~laid, due & ~laid, piles[at].size):
                    left, now = dangers & ~(needs & touched[more]), laid | more
                    if left & closing & (needs | ~touched[everything ^ now]):
                        continue
                    if (state := (now, left & ~closing)) not in following:
                        following[state] = 1 if at == max(fits) else self._node()
                    edges.append(Edge(start, following[state], more.bit_count(), more))
            states = following
        self.prune()

    def _mask(self, cards: frozenset[Card]) -> int:
        return sum((card in cards) << index for index, card in enumerate(self.cards))

    def _node(self) -> int:
        self.nodes += 1
        return self.nodes - 1

    def prune(self) -> None:
        """Drop the edges that are on no whole path."""
        reached, finishing = {0}, {1}
        for edges in self.layers.values():
            edges[:] = [edge for edge in edges if edge.start in reached]
            reached = {edge.end for edge in edges}
        for edges in reversed(self.layers.values()):
            edges[:] = [edge for edge in edges if edge.end in finishing]
            finishing = {edge.start for edge in edges}
        if 0 not in finishing:
            raise Contradiction.as_is(IMPOSSIBLE)

    def named(self, mask: int) -> list[Card]:
        return [card for index, card in enumerate(self.cards) if mask >> index & 1]


def _subsets(allowed: int, required: int, most: int) -> Iterator[int]:
    if required & ~allowed:
        return
    free = some = allowed & ~required
    while True:
        if (some | required).bit_count() <= most:
            yield some | required
        if not some:
            return
        some = (some - 1) & free


def lay_out(known: Inferences) -> tuple[list[Pile], list[Layouts]]:
    ledger = known.ledger
    hidden = [it for it in ledger.pack.cards if it in ledger.came_by or it not in ledger.seen]
    conditions = [it for it in ledger.conditions if _could_fail(it, known)]
    piles = list(_piles(known, hidden, conditions))
    books = [
        Layouts(cards, piles, [it for it in conditions if not it.cards or min(it.cards) in cards])
        for group in ledger.pack.groups.values()
        if (cards := [card for card in group if card in hidden])
    ]
    while _trim(piles, books):
        pass
    return piles, books


def _window(known: Inferences, card: Card, player: int) -> int:
    is_possible = card in known.ledger.seen or player in known.places[card]
    return known.ledger.window(card, player) if is_possible else 0


def _could_fail(condition: Condition, known: Inferences) -> bool:
    early = (1 << condition.slots) - 1
    windows = {card: _window(known, card, condition.player) for card in condition.cards}
    if condition.at_least_one:
        seen = known.ledger.seen
        return not any(0 < window <= early for card, window in windows.items() if card in seen)
    return all(window & early for window in windows.values())


def _piles(known: Inferences, hidden: list[Card], conditions: list[Condition]) -> Iterator[Pile]:
    for player, slots in enumerate(known.ledger.slots):
        windows = {card: _window(known, card, player) for card in hidden}
        limits = {it.slots for it in conditions if it.player == player}
        kinds = [
            (
                frozenset(card for card in hidden if windows[card] >> slot & 1),
                sum(slot < limit for limit in limits),
            )
            for slot in range(len(slots))
        ]
        for kind, size in Counter(kinds).items():
            yield Pile(player, kinds.index(kind), size, kind[0])
    if size := known.view.ocean_size:
        cards = frozenset(card for card, places in known.places.items() if OCEAN in places)
        yield Pile(OCEAN, 0, size, cards)


def _trim(piles: list[Pile], books: list[Layouts]) -> bool:
    """Drop the edges that would leave the other books no way to fill the piles. Were there any?"""
    spans = {}
    for index, book in enumerate(books):
        for at, edges in book.layers.items():
            taken = {edge.taken for edge in edges}
            spans[index, at] = min(taken), max(taken)
    supplies = [len(book.cards) for book in books] + [-pile.size for pile in piles]
    for (index, at), (least, _) in spans.items():
        supplies[index] -= least
        supplies[len(books) + at] += least
    network = Network()
    for supply in supplies:
        network.node(supply)
    for (index, at), (least, most) in spans.items():
        network.pipe(index, len(books) + at, most - least)
    if not network.fill():
        raise Contradiction.as_is(IMPOSSIBLE)
    trimmed = set()
    for (index, at), (least, most) in spans.items():
        if len(span := network.span(index, len(books) + at)) <= most - least:
            edges = books[index].layers[at]
            edges[:] = [edge for edge in edges if edge.taken - least in span]
            trimmed.add(index)
    for index in trimmed:
        books[index].prune()
    return bool(trimmed)
