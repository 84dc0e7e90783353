"""Estimates for when there are too many hidden hands to join: belief propagation.

Each hand is counted on its own, with a weight on taking k cards of a rank that stands for how
much the other hands want that rank. The hands take turns until the answers settle. That misses
how two hands compete for several ranks at once, so pairs of hands are then joined exactly, and
the differences that this makes are added up.
"""

from itertools import combinations
from math import ceil

from .automaton import Automaton
from .joining import Join, Takings, work

Weights = list[float]  # by number of cards
Estimates = list[list[Weights]]  # by hand and rank

SETTLED = 1e-4
MAX_SWEEPS, MAX_EDGE_VISITS = 80, 600_000
MAX_PAIR_WORK = 200_000  # multiplications, for all the pairs together
WHOLE = 2**16  # a join takes whole numbers, so weights are scaled up by this


def estimate(hands: list[Automaton], takings: Takings) -> Estimates | None:
    """The chance of each number of extras, or None if the answers won't settle."""
    wants = [[[0.2**k for k in range(len(ways))] for ways in takings] for _ in hands]
    chances = [[[0.0] * len(ways) for ways in takings] for _ in hands]
    edges = sum(len(layer) for hand in hands for layer in hand.layers)
    for _ in range(min(MAX_SWEEPS, MAX_EDGE_VISITS // edges)):
        change = 0.0
        for index, hand in enumerate(hands):
            offers = _offers(takings, wants, to=(index,))
            wants[index] = _wants(hand, offers)
            for rank, (want, offer) in enumerate(zip(wants[index], offers, strict=True)):
                new = _normalised([a * b for a, b in zip(want, offer, strict=True)])
                old, chances[index][rank] = chances[index][rank], new
                change = max(change, *(abs(a - b) for a, b in zip(old, new, strict=True)))
        if change < SETTLED:
            return _corrected(chances, hands, takings, wants)
    return None


def _corrected(
    chances: Estimates, hands: list[Automaton], takings: Takings, wants: Estimates
) -> Estimates:
    """Add what changes when two hands are joined, for as many pairs as we can afford."""
    corrected = [[list(weights) for weights in hand] for hand in chances]
    copies, allowance = [len(ways) - 1 for ways in takings], MAX_PAIR_WORK
    pairs = combinations(range(len(hands)), 2)
    for cost, pair in sorted((work([hands[a], hands[b]], copies), (a, b)) for a, b in pairs):
        allowance -= cost
        if allowance < 0:
            break
        offers = [[ceil(WHOLE * w) for w in offer] for offer in _offers(takings, wants, to=pair)]
        join = Join([hands[index] for index in pair], offers, sum(copies))
        for index, counts in zip(pair, join.counts, strict=True):
            for rank, by_extras in enumerate(counts):
                for k, ways in enumerate(by_extras):
                    corrected[index][rank][k] += ways / join.total - chances[index][rank][k]
    return corrected


def _offers(takings: Takings, wants: Estimates, to: tuple[int, ...]) -> list[Weights]:
    others = [want for index, want in enumerate(wants) if index not in to]
    return [
        _offer(list(map(float, ways)), [other[rank] for other in others])
        for rank, ways in enumerate(takings)
    ]


def _offer(ways: Weights, others: list[Weights]) -> Weights:
    """The weight of taking k copies of a rank, given what the other hands want of it."""
    for want in others:
        ways = [sum(a * b for a, b in zip(want, ways[k:], strict=False)) for k in range(len(ways))]
    return _normalised(ways)


def _wants(hand: Automaton, offers: list[Weights]) -> list[Weights]:
    """For each rank, the weight of the hand taking k copies, given the offers of all the rest."""
    reached = [[1.0]]
    for layer, offer, width in zip(hand.layers, offers, hand.widths[1:], strict=True):
        before, after = reached[-1], [0.0] * width
        for at, k, to, weight in layer:
            after[to] += before[at] * weight * offer[k]
        reached.append(after)
    wants, ending = [], [1.0]
    for layer, offer, before in reversed(list(zip(hand.layers, offers, reached, strict=False))):
        want, back = [0.0] * len(offer), [0.0] * len(before)
        for at, k, to, weight in layer:
            onward = weight * ending[to]
            want[k] += before[at] * onward
            back[at] += offer[k] * onward
        wants.append(_normalised(want))
        ending = back
    return wants[::-1]


def _normalised(weights: Weights) -> Weights:
    total = sum(weights)
    return [weight / total for weight in weights]
