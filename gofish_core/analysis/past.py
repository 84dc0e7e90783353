"""The hands that a bot could hold after the asks that it made, each weighed by their chance.

The game is gone through from the deal, with every hand that the other player may have had. Early
in a full game there would be far too many, so a first pass runs backwards, and finds from what
came to light later how many of each rank they can have held.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import factorial, lcm, prod
from typing import NamedTuple

from ..bots.recall import recall
from ..engine import Rule, View
from ..engine.events import Asked, Booked, Dealt, Drew, HandedOver, Showed

MAX_WORK = 150_000  # hands visited

# A hand is one number, with a field of bits for each rank. The top bit is spare, for comparing.
BITS = 4
FIELD, SPARE = (1 << BITS) - 1, 1 << BITS - 1

Counts = dict[str, int]  # by rank
_REFILLS = Rule.EMPTY_HAND, Rule.DRAW_AT_ONCE


class Draws(NamedTuple):
    """They take a card that you don't see."""

    but_not: str | None  # the rank that they would have shown


class Holds(NamedTuple):
    """They prove to have so many of a rank, and then gain or lose some."""

    rank: str
    least: int
    most: int
    change: int = 0


class Chooses(NamedTuple):
    """They ask for a rank, having nothing to ask for that they would have preferred."""

    rank: str
    rivals: set[str]  # as promising as it is, itself included
    better: set[str]


Step = Draws | Holds | Chooses


def fitting_hands(view: View, listens: bool) -> dict[tuple[str, ...], int] | None:
    """The other's hands in a game for two, if they play as `memory` (`listens`) or as `random`.

    Each has a whole number in proportion to its chance. None if that is too much work.
    """
    hands, steps = _Hands(view), list(_steps(view, listens))
    bounds = _bounds(steps, hands.unseen, view.rules.book_size, listens)
    if any(least[rank] > most[rank] for least, most in bounds for rank in least):
        return {}
    hands.deal(*bounds[0])
    for step, after in zip(steps, bounds[1:], strict=True):
        if hands.work > MAX_WORK:
            break
        if isinstance(step, Draws):
            hands.draw(step, *after)
        elif isinstance(step, Holds):
            hands.hold(step)
        else:
            hands.choose(step, listens)
    return None if hands.work > MAX_WORK else hands.beside_the_ocean()


def _steps(view: View, listens: bool) -> Iterator[Step]:
    """All that happened to their hand since the deal."""
    rules, you, asks, asked = view.rules, view.seat, 0, ""
    book = rules.book_size
    for at, (event, following) in enumerate(pairwise((*view.events, None))):
        if type(event) is Asked:
            asks, asked = asks + 1, event.wanted
            caught = len(following.cards) if type(following) is HandedOver else 0
            if event.player == you:
                yield Holds(asked, caught, caught, -caught)
                continue
            if asks > view.scripted:
                yield Holds(asked, 1, book - 1)
                yield _choice(replace(view, events=view.events[:at]), asked, listens)
            yield Holds(asked, 1, book - 1, caught)
        elif type(event) is Drew and event.player != you:
            would_show = rules.lucky_draw == "shown" and event.rule not in _REFILLS
            if type(following) is Showed:
                yield Holds(asked, 1, book - 1, 1)
            else:
                yield Draws(asked if would_show else None)
        elif type(event) is Booked and event.player != you:
            most = len(rules.pack.suits) if event.rule is Rule.DEALT_BOOK else book
            yield Holds(event.book, book, most, -book)


def _choice(before: View, asked: str, listens: bool) -> Chooses:
    ranks = set(before.rules.ranks)
    if not listens:
        return Chooses(asked, ranks, set())
    assert before.seat is not None
    holds, lacks = (heard[before.seat] for heard in recall(before))
    if asked in holds:
        return Chooses(asked, holds, set())
    if asked in lacks:
        return Chooses(asked, lacks - holds, (ranks - lacks) | holds)
    return Chooses(asked, ranks - lacks - holds, holds)


def _bounds(
    steps: Sequence[Step], unseen: Counts, book: int, listens: bool
) -> list[tuple[Counts, Counts]]:
    """The fewest and the most of each rank that they held, as dealt and then after each step."""
    least = dict.fromkeys(unseen, 0)
    most = {rank: min(count, book - 1) for rank, count in unseen.items()}
    bounds = [(least, most)]
    for step in reversed(steps):
        if isinstance(step, Draws):
            least = {rank: max(0, count - (rank != step.but_not)) for rank, count in least.items()}
            most = {rank: min(count, book - 1) for rank, count in most.items()}
        elif isinstance(step, Holds):
            least = least | {step.rank: max(step.least, least[step.rank] - step.change)}
            most = most | {step.rank: min(step.most, most[step.rank] - step.change)}
        elif listens:
            most = most | {rank: min(most[rank], most[step.rank]) for rank in step.rivals}
            most |= dict.fromkeys(step.better, 0)
        bounds.append((least, most))
    return bounds[::-1]


class _Hands:
    """Each hand that they may hold, weighed by the orders of cards and the asks that lead to it."""

    def __init__(self, view: View) -> None:
        rules = view.rules
        self.view, self.work, self.weights = view, 0, {0: 1}
        self.places = {rank: BITS * at for at, rank in enumerate(rules.ranks)}
        self.spares = self._packed(dict.fromkeys(rules.ranks, SPARE))
        self.unseen = Counter(card.rank for card in rules.deck)
        self.unseen.subtract(card.rank for card in view.hand)
        self.unseen.subtract([book for books in view.books for book in books] * rules.book_size)

    def _packed(self, counts: Counts) -> int:
        return sum(count << self.places[rank] for rank, count in counts.items())

    def deal(self, least: Counts, most: Counts) -> None:
        view = self.view
        cards = sum(type(event) is Dealt and event.player != view.seat for event in view.events)
        needed, room = sum(least.values()), sum(most.values())
        begun = [(0, cards, factorial(cards))]  # a hand so far, its cards to come, and its orders
        for rank, place in self.places.items():
            needed, room = needed - least[rank], room - most[rank]
            begun = [
                (hand + (count << place), to_come - count, orders // factorial(count))
                for hand, to_come, orders in begun
                for count in range(least[rank], most[rank] + 1)
                if needed <= to_come - count <= room
            ]
            self.work += len(begun)
            if self.work > MAX_WORK:
                break
        self.weights = {hand: orders for hand, _, orders in begun}

    def draw(self, step: Draws, least: Counts, most: Counts) -> None:
        spares, after = self.spares, defaultdict[int, int](int)
        ceiling, floor = self._packed(most) + spares, self._packed(least) - spares
        cards = [1 << at for rank, at in self.places.items() if most[rank] and rank != step.but_not]
        for hand, weight in self.weights.items():
            for card in cards:
                drawn = hand + card
                # A field that is out of bounds borrows from its spare bit.
                if (ceiling - drawn) & (drawn - floor) & spares == spares:
                    after[drawn] += weight
        self.work += len(self.weights)
        self.weights = after

    def hold(self, step: Holds) -> None:
        place, least, most = self.places[step.rank], step.least, step.most
        change = step.change << place
        self.weights = {
            hand + change: weight
            for hand, weight in self.weights.items()
            if least <= hand >> place & FIELD <= most
        }

    def choose(self, step: Chooses, listens: bool) -> None:
        """The bounds have already left out any hand with a better ask."""
        spares, place = self.spares, self.places[step.rank]
        ones = self._packed(dict.fromkeys(step.rivals, 1))
        rivals, choices = ones * SPARE, {}
        for hand in self.weights:
            held, marked = hand >> place & FIELD, hand | spares
            if not listens:
                choices[hand] = (marked - ones & rivals).bit_count()
            elif not marked - ones * (held + 1) & rivals:
                choices[hand] = (marked - ones * held & rivals).bit_count()
        parts = lcm(*set(choices.values()))
        self.work += len(self.weights)
        self.weights = {hand: self.weights[hand] * parts // asks for hand, asks in choices.items()}

    def beside_the_ocean(self) -> dict[tuple[str, ...], int]:
        """Each hand as its ranks, weighed also by the orders of the cards that it leaves."""
        hands, orders = {}, factorial(self.view.ocean_size)
        for hand, weight in self.weights.items():
            held = Counter({rank: hand >> place & FIELD for rank, place in self.places.items()})
            alike = prod(map(factorial, (self.unseen - held).values()))
            hands[tuple(held.elements())] = weight * orders // alike
        return hands
