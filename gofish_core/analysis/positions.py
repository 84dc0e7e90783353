"""A game for two as one seat knows it: every hand that the other could hold, moved on together.

A position changes only by what the seat sees, so a choice made in it can't see through the cards.
The ocean needs no order: given both hands, each card left is equally likely to come next.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import gcd, lcm
from typing import NamedTuple

from ..bots.recall import recall
from ..engine import View
from .model import House

# A hand is one number, with a field of bits for each rank. A rank is the place of its field.
BITS = 3
FIELD = (1 << BITS) - 1
NO_RANK = -1

Hands = tuple[tuple[int, int], ...]  # each hand, with a whole number in proportion to its chance


class SolverPosition(NamedTuple):
    yours: bool  # whose turn it is
    mine: int
    unseen: int  # the cards in their hand or the ocean
    ocean: int
    lead: int  # in books
    books_left: int
    holds: int  # what `memory` recalls of your hand, as the lowest bit of each rank's field
    lacks: int
    hands: Hands


# What you see of one ask: whether it is yours, the rank (none for a draw to an empty hand), the
# cards caught, the rank drawn (none if it is their secret), and whether a book goes down.
Sight = tuple[bool, int, int, int, bool]
Outcomes = dict[Sight, dict[int, int]]  # the hands that they are left with, and their weights


class Transitions:
    """The steps from one position to the next, under one view's rules."""

    def __init__(self, view: View, house: House, listens: bool) -> None:
        """The opponent plays as `memory` if it `listens`, or else as `random`."""
        rules = view.rules
        self.view, self.listens, self.book_size = view, listens, house.book_size
        self.shows_luck, self.draws_at_once = house.shows_lucky_draw, house.refills_at_once
        self.ends_early = house.ends_at_empty_hand
        booked = [book for books in view.books for book in books] * rules.book_size
        copies = {rank: len(rules.pack.suits) - booked.count(rank) for rank in rules.ranks}
        self.in_play = [rank for rank, count in copies.items() for _ in range(count)]
        self.places = {rank: BITS * at for at, rank in enumerate(dict.fromkeys(self.in_play))}
        self.names = {place: rank for rank, place in self.places.items()}
        self._counts: dict[int, list[tuple[int, int]]] = {}

    def start(self, hands: Mapping[tuple[str, ...], int]) -> SolverPosition:
        """The view's position, given the opponent's possible hands and their weights."""
        view, you = self.view, self.view.seat
        assert you is not None
        holds, lacks = (self._packed(it[you] & self.places.keys()) for it in recall(view))
        mine = self._packed(card.rank for card in view.hand)
        return SolverPosition(
            True,
            mine,
            self._packed(self.in_play) - mine,
            view.ocean_size,
            view.scores[you] - view.scores[1 - you],
            len(self.in_play) // self.book_size,
            holds * self.listens,
            lacks * self.listens,
            _in_lowest_terms({self._packed(hand): weight for hand, weight in hands.items()}),
        )

    def _packed(self, ranks: Iterable[str]) -> int:
        return sum(1 << self.places[rank] for rank in ranks)

    def counts(self, cards: int) -> list[tuple[int, int]]:
        """Each rank that is among these cards, and how many of it."""
        if (known := self._counts.get(cards)) is None:
            known = [(rank, count) for rank in self.names if (count := cards >> rank & FIELD)]
            self._counts[cards] = known
        return known

    def final_lead(self, position: SolverPosition) -> int | None:
        """A number with the sign of your lead at the end, once no play can change that."""
        yours, mine, _, ocean, lead, books_left, _, _, hands = position
        if abs(lead) > books_left:
            return lead
        if self.ends_early:
            return None if ocean and mine and hands[0][0] else lead
        if ocean:
            return None
        return lead + books_left if yours else lead - books_left  # no ask can miss now

    def must_draw(self, position: SolverPosition) -> bool | None:
        """True if you now draw to an empty hand, False if they do, and None if nobody does."""
        yours = position.yours
        for you in (not yours, yours) if self.draws_at_once else (yours,):
            if not (position.mine if you else position.hands[0][0]):
                return you
        return None

    def unchosen(self, position: SolverPosition) -> Outcomes | None:
        """What may happen next, or None if it is for you to choose."""
        you_draw = self.must_draw(position)
        if you_draw is None:
            return None if position.yours else self._their_ask(position)
        return self.your_ask(position, NO_RANK) if you_draw else self._their_draw(position)

    def your_ask(self, position: SolverPosition, asked: int) -> Outcomes:
        outcomes: Outcomes = defaultdict(dict)
        _, mine, unseen, ocean, _, _, _, _, hands = position
        book = self.book_size
        for hand, weight in hands:
            if asked != NO_RANK and (caught := hand >> asked & FIELD):
                booked = (mine >> asked & FIELD) + caught == book
                sight = True, asked, caught, NO_RANK, booked
                outcomes[sight][hand - (caught << asked)] = weight * ocean
                continue
            for drew, copies in self.counts(unseen - hand):
                sight = True, asked, 0, drew, (mine >> drew & FIELD) + 1 == book
                outcomes[sight][hand] = weight * copies
        return outcomes

    def _their_draw(self, position: SolverPosition) -> Outcomes:
        hands = {1 << drew: copies for drew, copies in self.counts(position.unseen)}
        return {(False, NO_RANK, 0, NO_RANK, False): hands}

    def _their_ask(self, position: SolverPosition) -> Outcomes:
        outcomes: Outcomes = defaultdict(lambda: defaultdict(int))
        _, mine, unseen, ocean, _, _, holds, lacks, hands = position
        book, shows_luck = self.book_size, self.shows_luck
        choices = [self._their_choices(hand, holds, lacks) for hand, _ in hands]
        parts = lcm(*map(len, choices))
        for (hand, weight), asks in zip(hands, choices, strict=True):
            weight *= parts // len(asks)
            for asked in asks:
                if caught := mine >> asked & FIELD:
                    booked = (hand >> asked & FIELD) + caught == book
                    after = hand + (caught - book * booked << asked)
                    outcomes[False, asked, caught, NO_RANK, booked][after] += weight * ocean
                    continue
                for drew, copies in self.counts(unseen - hand):
                    booked = (hand >> drew & FIELD) + 1 == book
                    seen = drew if booked or (drew == asked and shows_luck) else NO_RANK
                    after = hand + (1 - book * booked << drew)
                    outcomes[False, asked, 0, seen, booked][after] += weight * copies
        return outcomes

    def _their_choices(self, hand: int, holds: int, lacks: int) -> Sequence[int]:
        held = self.counts(hand)
        if not self.listens or len(held) == 1:
            return [rank for rank, _ in held]
        promising = (
            [it for it in held if holds >> it[0] & 1]
            or [it for it in held if not lacks >> it[0] & 1]
            or held
        )
        most = max([count for _, count in promising])
        return [rank for rank, count in promising if count == most]

    def is_lucky(self, asked: int, drew: int) -> bool:
        return self.shows_luck and drew == asked != NO_RANK

    def after(
        self, position: SolverPosition, sight: Sight, hands: dict[int, int]
    ) -> SolverPosition:
        turn, mine, unseen, ocean, lead, books_left, holds, lacks, _ = position
        yours, asked, caught, drew, booked = sight
        lucky = self.is_lucky(asked, drew)
        rank = asked if caught else drew
        ocean -= not caught
        if asked != NO_RANK:
            turn = yours == bool(caught or lucky)
            named = self.listens << asked
            holds = holds | named if yours else holds & ~named
            lacks = lacks & ~named if yours else lacks | named
        if yours or caught:
            gained = (caught or 1) << rank if yours else -(caught << rank)
            mine, unseen = mine + gained, unseen - gained
        if booked:
            book, named = self.book_size << rank, self.listens << rank
            books_left -= 1
            if yours:
                mine, lead, holds, lacks = mine - book, lead + 1, holds & ~named, lacks | named
            else:
                unseen, lead = unseen - book, lead - 1
            if not unseen >> rank & FIELD:
                lacks &= ~named  # nobody can ask for it again, so more positions are alike
        elif yours and not caught and not lucky:
            lacks = 0
        return SolverPosition(
            turn, mine, unseen, ocean, lead, books_left, holds, lacks, _in_lowest_terms(hands)
        )


def _in_lowest_terms(hands: dict[int, int]) -> Hands:
    common = gcd(*hands.values())
    return tuple(sorted([(hand, weight // common) for hand, weight in hands.items()]))
