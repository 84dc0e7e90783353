"""A running estimate of one hidden hand, supposing that its player has one style.

It takes the ranks to be independent, apart from adding up to the hand's size. That is rough, but
the count supplies the rest.
"""

from collections.abc import Sequence
from operator import mul

Spread = list[float]  # the chance of each number of extra cards of one rank
Copies = dict[str, int]  # for each rank, the copies whose place is not known
Appeals = Sequence[float]  # of asking for one rank, for each number of extra cards

UNLIKELY = 1e-9  # only the count may rule anything out
MOST_TILT = 2.0


class Hunch:
    def __init__(self, copies: Copies, belief: float) -> None:
        self.belief = belief  # in this style, in proportion to the others
        self.spreads: dict[str, Spread] = {rank: [1.0] for rank in copies}

    def see_elsewhere(self, rank: str, copies: int) -> None:
        """One of so many copies turns out not to be in this hand."""
        spread = self.spreads[rank][:copies]
        self.spreads[rank] = _normalised([p * (copies - k) for k, p in enumerate(spread)])

    def see_at_most(self, rank: str, extras: int) -> None:
        self.spreads[rank] = _normalised(self.spreads[rank][: extras + 1])

    def see_exactly(self, rank: str, extras: int) -> None:
        self.belief *= sum(self.spreads[rank][extras : extras + 1], UNLIKELY)
        self.spreads[rank] = [1.0]

    def see_one(self, rank: str) -> None:
        """The hand has at least one, which is now known and no longer extra."""
        some = self.spreads[rank][1:]
        self.belief *= sum(some, UNLIKELY)
        self.spreads[rank] = _normalised(some or [1.0])

    def draw(self, copies: Copies) -> None:
        """One more unseen card, which is one of these."""
        elsewhere = sum([n - _mean(self.spreads[rank]) for rank, n in copies.items()])
        for rank, n in copies.items():
            spread = [*self.spreads[rank], 0.0]
            gains = [p * max(n - k, 0) / max(elsewhere, n + 1) for k, p in enumerate(spread)]
            after = [
                p - lost + won for p, lost, won in zip(spread, gains, [0.0, *gains], strict=False)
            ]
            self.spreads[rank] = after[: n + 1]

    def fit(self, hidden: int) -> None:
        """Lean every rank the same way, so that the extras add up to about the hidden cards."""
        mean = variance = 0.0
        unsure = {rank: spread for rank, spread in self.spreads.items() if len(spread) > 1}
        for spread in unsure.values():
            mean += (extras := _mean(spread))
            variance += sum(map(mul, spread, (0, 1, 4, 9, 16))) - extras**2
        if hidden and mean > UNLIKELY:
            tilt = (hidden / mean) ** (mean / max(variance, mean / MOST_TILT))
            powers = [tilt**k for k in range(5)]
            for rank, spread in unsure.items():
                self.spreads[rank] = _normalised(list(map(mul, spread, powers)))

    def see_choice(self, wanted: str, chosen: Appeals, appeals: dict[str, Appeals]) -> None:
        """Weigh an ask by its appeal, against that of all the asks which might have been legal.

        The more another rank would have appealed, the less likely it is that the player held it.
        """
        spreads = self.spreads
        others = [(spreads[rank], appeals[rank]) for rank in appeals if rank != wanted]
        unsure = [rank for rank in appeals if rank != wanted and len(spreads[rank]) > 1]
        after = {rank: [0.0] * len(spreads[rank]) for rank in (wanted, *unsure)}
        for extras, chance in enumerate(spreads[wanted]):
            total = appeals[wanted][extras]  # grows to the harmonic mean of all the asks' appeal
            for spread, appeal in others:
                total /= _share_left(total, spread, appeal)
            after[wanted][extras] = likelihood = chance * chosen[extras] / total
            for rank in unsure:
                spread, appeal, sums = spreads[rank], appeals[rank], after[rank]
                rest = total * _share_left(total, spread, appeal)
                scale = likelihood * rest / _share_left(rest, spread, appeal)
                for k, p in enumerate(spread):
                    sums[k] += scale * p / (rest + appeal[k])
        self.belief *= sum(after[wanted])
        spreads.update({rank: _normalised(sums) for rank, sums in after.items()})


def _share_left(total: float, spread: Spread, appeals: Appeals) -> float:
    """The share of the choice that asks of this total appeal keep, beside one more rank."""
    share = 0.0
    for p, appeal in zip(spread, appeals, strict=False):
        share += p / (total + appeal)
    return share * total


def _mean(spread: Spread) -> float:
    return float(sum(map(mul, spread, range(5))))


def _normalised(weights: Spread) -> Spread:
    total = sum(weights)
    return [weight / total for weight in weights] if total else [1.0]
