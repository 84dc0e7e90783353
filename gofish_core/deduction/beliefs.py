"""Estimates for when there are too many hidden hands to join: belief propagation.

Each hand is counted on its own, with a weight on taking k cards of a rank that stands for how
much the other hands want that rank. The hands take turns until the answers settle. It is close
in large, loose positions, and can be far out in small, tight ones, which are counted exactly.
"""

from math import perm

from .automaton import Automaton

Weights = list[float]  # by number of cards
Estimates = list[list[Weights]]  # by hand and rank

SETTLED = 1e-4
MAX_SWEEPS = 25


def estimate(hands: list[Automaton], copies: list[int]) -> Estimates | None:
    """The chance of each number of extras, or None if the answers won't settle."""
    wants = [[[0.2**k for k in range(unplaced + 1)] for unplaced in copies] for _ in hands]
    chances = [[[0.0] * (unplaced + 1) for unplaced in copies] for _ in hands]
    for _ in range(MAX_SWEEPS):
        change = 0.0
        for index, hand in enumerate(hands):
            others = wants[:index] + wants[index + 1 :]
            offers = [
                _offer(unplaced, [other[rank] for other in others])
                for rank, unplaced in enumerate(copies)
            ]
            wants[index] = _wants(hand, offers)
            for rank, (want, offer) in enumerate(zip(wants[index], offers, strict=True)):
                new = _normalised([a * b for a, b in zip(want, offer, strict=True)])
                old, chances[index][rank] = chances[index][rank], new
                change = max(change, *(abs(a - b) for a, b in zip(old, new, strict=True)))
        if change < SETTLED:
            return chances
    return None


def _offer(unplaced: int, others: list[Weights]) -> Weights:
    """The weight of one hand taking k copies of a rank, given what the others want of it."""
    ways = [float(perm(unplaced, taken)) for taken in range(unplaced + 1)]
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
