"""Estimates by belief propagation: each book and each pile tell each other how many they expect."""

from collections import defaultdict

from .counting import Weights
from .layouts import Layouts, Pile

MAX_SWEEPS, SETTLED = 12, 1e-3
FAINT = 1e-12  # no message is ever 0, so that rounding can rule nothing out

Message = list[float]  # a weight for each number of cards


def estimate(piles: list[Pile], books: list[Layouts]) -> Weights:
    """Like `count`, but only in proportion, and roughly."""
    offers = [
        _offer(book, {at: [1.0] * (len(book.cards) + 1) for at in book.layers}) for book in books
    ]
    wishes: list[dict[int, Message]] = [{} for _ in books]
    for _ in range(MAX_SWEEPS):
        # For each pile: how many cards the books before this one bring, and the books after it.
        before = [[1.0] for _ in piles]
        afters = [before]
        for offer in reversed(offers[1:]):
            afters.append(_with(afters[-1], offer, piles))
        change = 0.0
        for index, book in enumerate(books):
            after = afters.pop()
            wishes[index] = {
                at: _wish(before[at], after[at], piles[at].size, len(book.cards))
                for at in book.layers
            }
            old, offers[index] = offers[index], _offer(book, wishes[index])
            for at, wish in wishes[index].items():
                then, now = (_times(it[at], wish) for it in (old, offers[index]))
                change = max(change, *(abs(a - b) for a, b in zip(then, now, strict=True)))
            before = _with(before, offers[index], piles)
        if change < SETTLED:
            break
    return [_weights(book, wish) for book, wish in zip(books, wishes, strict=True)]


def _scaled(message: Message) -> Message:
    total = sum(message) or 1.0
    return [weight / total + FAINT for weight in message]


def _times(one: Message, other: Message) -> Message:
    return _scaled([a * b for a, b in zip(one, other, strict=True)])


def _with(sums: list[Message], offer: dict[int, Message], piles: list[Pile]) -> list[Message]:
    """Each pile's total, with one more book's cards added."""
    sums = list(sums)
    for at, message in offer.items():
        most = piles[at].size
        total = [0.0] * (most + 1)
        for had, weight in enumerate(sums[at]):
            for more, other in enumerate(message[: most - had + 1], had):
                total[more] += weight * other
        sums[at] = _scaled(total)
    return sums


def _wish(before: Message, after: Message, size: int, most: int) -> Message:
    wish = [0.0] * (most + 1)
    for had, weight in enumerate(before):
        for taken in range(max(size - had - len(after) + 1, 0), min(most, size - had) + 1):
            wish[taken] += weight * after[size - had - taken]
    return _scaled(wish)


def _forward(book: Layouts, wishes: dict[int, Message]) -> list[float]:
    ways = [1.0] + [0.0] * (book.nodes - 1)
    for at, edges in book.layers.items():
        wish = wishes[at]
        for start, end, taken, _ in edges:
            ways[end] += ways[start] * wish[taken]
    return ways


def _offer(book: Layouts, wishes: dict[int, Message]) -> dict[int, Message]:
    """For each pile, how readily the book gives it each number, given the other piles' wishes."""
    ways, finishes = _forward(book, wishes), [0.0, 1.0] + [0.0] * (book.nodes - 2)
    offers = {}
    for at, edges in reversed(book.layers.items()):
        wish, offer = wishes[at], [0.0] * (len(book.cards) + 1)
        for start, end, taken, _ in edges:
            finishes[start] += finishes[end] * wish[taken]
            offer[taken] += ways[start] * finishes[end]
        offers[at] = _scaled(offer)
    return offers


def _weights(book: Layouts, wishes: dict[int, Message]) -> dict[tuple[int, int], float]:
    ways, finishes = _forward(book, wishes), [0.0, 1.0] + [0.0] * (book.nodes - 2)
    weights: dict[tuple[int, int], float] = defaultdict(float)
    for at, edges in reversed(book.layers.items()):
        wish = wishes[at]
        for start, end, taken, cards in edges:
            onward = finishes[end] * wish[taken]
            finishes[start] += onward
            weights[at, cards] += ways[start] * onward
    return weights
