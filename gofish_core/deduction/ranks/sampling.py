"""The last resort, whose cost doesn't depend on the position: keep trading unseen cards.

Start from one placing that fits. Pass the cards round a few random places, and undo it unless
everything still fits. Each trade is as likely as its reverse, so in the long run every fitting
order is equally likely. With weights, a trade to a lighter placing is kept only in proportion
(the Metropolis rule).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from random import Random

from .ledger import Ledger, members

Weights = dict[tuple[int, str], list[int]]  # by player and rank, then by number of extra cards

LONGER_TRADE = 0.2  # the chance of one more place: some placings are no swap apart


@dataclass(slots=True)
class _Quota:
    """A number of slots of one rank, which has to stay within bounds."""

    least: int
    most: int
    count: int = 0


class Sampler:
    def __init__(self, ledger: Ledger, example: list[str], rng: Random, weights: Weights) -> None:
        self._random = rng.random
        self._weights = weights
        self._cards = list(example)
        # For each place, the ranks that it may be, and the quotas that it then counts towards.
        self._quotas: list[dict[str, list[_Quota]]] = []
        # For each hand and rank, the quotas that add up to its extras, once the pinned are off.
        self._extras: list[dict[str, list[_Quota]]] = []
        self._owners: list[int] = []  # whose each slot is
        for player, hand in enumerate(ledger.hands):
            slots: list[dict[str, list[_Quota]]] = [{} for _ in hand.slots]
            for tally in hand.closed:
                cards = tally.pinned + tally.extras
                _require(slots, tally.rank, tally.window, cards, cards)
            for tally in (*hand.closed, *hand.open.values()):
                _require(slots, tally.rank, tally.pin, tally.pinned, len(slots))
            extras = {
                rank: [
                    _require(slots, rank, tally.window, tally.pinned, tally.pinned + tally.extras),
                    _require(slots, rank, hand.just_drawn, 0, 1),
                ]
                for rank, tally in hand.open.items()
            }
            self._extras.append(extras)
            self._quotas += slots
            self._owners += [player] * len(slots)
        self._slots = len(self._quotas)
        self._quotas += [{rank: [] for rank in ledger.ranks}] * ledger.ocean_size
        for quotas, rank in zip(self._quotas, self._cards, strict=True):
            for quota in quotas[rank]:
                quota.count += 1

    def extras(self, player: int, rank: str) -> int:
        held, just_drawn = self._extras[player][rank]
        return held.count - held.least + just_drawn.count

    def rounds(self, trades: int) -> Iterator[None]:
        """Pauses after each so many tries, without end."""
        random, cards, quotas = self._random, self._cards, self._quotas
        slots, everywhere = self._slots, len(cards)
        while True:
            for _ in range(trades):
                one, other = int(random() * slots), int(random() * everywhere)
                if random() < LONGER_TRADE:
                    places = [one, other, int(random() * everywhere)]
                    while random() < LONGER_TRADE:
                        places.append(int(random() * everywhere))
                    if len(set(places)) == len(places):
                        ranks = [cards[place] for place in (*places[1:], one)]
                        if all(r in quotas[p] for p, r in zip(places, ranks, strict=True)):
                            self._try(places, ranks)
                else:
                    mine, theirs = cards[one], cards[other]
                    if mine != theirs and theirs in quotas[one] and mine in quotas[other]:
                        self._try([one, other], [theirs, mine])
            yield

    def _try(self, places: list[int], ranks: list[str]) -> None:
        cards, losing, gaining = self._cards, [], []
        for index, place in enumerate(places):
            losing += self._quotas[place][cards[place]]
            gaining += self._quotas[place][ranks[index]]
        weighed = self._weighed(places, ranks) if self._weights else None
        before = self._weight(weighed) if weighed else 1
        for quota in losing:
            quota.count -= 1
        for quota in gaining:
            quota.count += 1
        for quota in losing + gaining:
            if not quota.least <= quota.count <= quota.most:
                break
        else:
            if not weighed or self._random() < self._weight(weighed) / before:
                for index, place in enumerate(places):
                    cards[place] = ranks[index]
                return
        for quota in losing:
            quota.count += 1
        for quota in gaining:
            quota.count -= 1

    def _weighed(self, places: list[int], ranks: list[str]) -> set[tuple[int, str]]:
        """The players and ranks whose weights a trade may change."""
        return self._weights.keys() & {
            (self._owners[place], rank)
            for place, gained in zip(places, ranks, strict=True)
            if place < self._slots
            for rank in (self._cards[place], gained)
        }

    def _weight(self, weighed: set[tuple[int, str]]) -> int:
        return prod(
            [self._weights[player, rank][self.extras(player, rank)] for player, rank in weighed]
        )


def _require(
    slots: list[dict[str, list[_Quota]]], rank: str, window: int, least: int, most: int
) -> _Quota:
    quota = _Quota(least, most)
    for slot in members(window if most else 0):
        slots[slot].setdefault(rank, []).append(quota)
    return quota
