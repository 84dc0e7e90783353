"""The hands that fit a view: dealt at random, or listed to be counted by hand."""

from collections.abc import Iterator
from math import factorial, gcd
from random import Random
from typing import NamedTuple

from ..engine import View
from .certain import checked_seat
from .position import Position, has_odds

MAX_LISTING_WORK = 40_000  # listing costs about one join for each case


class Case(NamedTuple):
    ranks: tuple[str, ...]
    ways: int


def fitting_deals(view: View, rng: Random) -> Iterator[tuple[tuple[str, ...], ...]]:
    """Everyone's present hand, from one deck order after another that fits the view.

    Each fitting order is equally likely: exactly so where the odds are exact, or else nearly.
    """
    position = Position(view)

    def hands(sample: list[list[int]]) -> tuple[tuple[str, ...], ...]:
        extras = dict(zip(position.hidden, sample, strict=True))
        return tuple(position.cards(p, extras.get(p, ())) for p in range(view.players))

    return map(hands, position.samples(rng))


def cases(view: View, player: int, limit: int = 24) -> list[Case] | None:
    """Each hand that the player could hold now, or None if there are too many to count.

    It is None too in make-ten, and where an ask names a card.

    If only this player has unseen cards, and none has left, the ways are those of choosing a set
    of cards to be dealt and then each draw. Otherwise they are proportions in lowest terms.
    """
    checked_seat(player, view.players)
    if view.rules.exact or not has_odds(view.rules):
        return None
    position = Position(view)
    certain, hand = position.certain, position.ledger.hands[player]
    sure = tuple(rank for rank in certain.ranks for _ in range(certain.least(player, rank)))
    if len(sure) == view.hand_sizes[player]:
        return [Case(sure, 1)] if limit >= 1 else None
    join = position.join(MAX_LISTING_WORK)
    choices = join and join.choices(position.hidden.index(player), limit)
    if not choices or not position.automata:
        return None
    times, over = 1, gcd(*choices.values())
    if _never_changed_hands(position, player):
        # The join leaves out the cards that asks have pinned: one each, of any unseen suit.
        over = position.automata[0].scale * factorial(hand.slots.count(0))
        for rank, tally in hand.open.items():
            times *= position.ledger.unplaced[rank] + 1 if tally.pinned else 1
    found = [Case(position.cards(player, ks), ways * times // over) for ks, ways in choices.items()]
    return sorted(found, key=lambda case: [certain.ranks.index(rank) for rank in case.ranks])


def _never_changed_hands(position: Position, player: int) -> bool:
    """Are this player's slots the only ones, and all of them still unshown in the hand?"""
    hands = position.ledger.hands
    hand = hands[player]
    return (
        not any(other.slots for other in hands if other is not hand)
        and not hand.closed
        and all(tally.pinned <= 1 for tally in hand.open.values())
    )
