"""The counts of `joining.py`, for when nearly every combination of nodes can be reached.

That is so in Pairs, where plain lists are then quicker than a dictionary of states. A *block* has
a number for each combination of the hands' nodes. The hand about to move varies slowest, so each
of its edges works on one slice. Afterwards it varies fastest, and the next hand slowest.
"""

from itertools import repeat
from operator import add, mul

from .automaton import Automaton
from .joining import Counts, Takings

Block = list[int]
Blocks = dict[int, Block]  # by the copies of this rank taken so far


def count(hands: list[Automaton], takings: Takings) -> tuple[Counts, int]:
    """The ways for each hand, rank and number of extra cards, and the ways in all."""
    stages: list[list[Blocks]] = []
    block = [1]
    for rank, ways in enumerate(takings):
        blocks = {0: block}
        stages.append([])
        for hand in hands:
            stages[rank].append(blocks)
            blocks = _advance(blocks, hand, rank, len(ways) - 1)
        block = []
        for taken, part in blocks.items():
            block = _plus(block, part, ways[taken])
    (total,) = block
    counts = [[[0] * len(ways) for ways in takings] for _ in hands]
    ending = [1]
    for rank, ways in reversed(list(enumerate(takings))):
        endings = {taken: _plus([], ending, weight) for taken, weight in enumerate(ways)}
        for hand, by_rank in zip(reversed(hands), reversed(counts), strict=True):
            endings = _retreat(stages[rank].pop(), endings, hand, rank, by_rank[rank])
            by_rank[rank][0] = total - sum(by_rank[rank])
        ending = endings[0]
    return counts, total


def _plus(block: Block, part: Block, weight: int) -> Block:
    """block + part * weight. An empty block is all zeros."""
    weighted = part if weight == 1 else map(mul, part, repeat(weight))
    return list(map(add, block, weighted)) if block else list(weighted)


def _advance(blocks: Blocks, hand: Automaton, rank: int, copies: int) -> Blocks:
    size, width = len(blocks[0]) // hand.widths[rank], hand.widths[rank + 1]
    slices: dict[tuple[int, int], Block] = {}
    for taken, block in blocks.items():
        for at, k, to, weight in hand.layers[rank]:
            if taken + k <= copies:
                part = block[at * size : (at + 1) * size]
                slices[taken + k, to] = _plus(slices.get((taken + k, to), []), part, weight)
    after = {taken: [0] * (size * width) for taken in {0, *(taken for taken, _ in slices)}}
    for (taken, to), part in slices.items():
        after[taken][to::width] = part
    return after


def _retreat(
    blocks: Blocks, endings: Blocks, hand: Automaton, rank: int, counts: list[int]
) -> Blocks:
    """The ways to finish from before a hand moves. Adds up the counts of one or more cards."""
    size, width = len(blocks[0]) // hand.widths[rank], hand.widths[rank + 1]
    earlier: Blocks = {}
    for taken, block in blocks.items():
        slices: list[Block] = [[] for _ in range(hand.widths[rank])]
        for at, k, to, weight in hand.layers[rank]:
            if taken + k in endings:
                onward = endings[taken + k][to::width]
                slices[at] = _plus(slices[at], onward, weight)
                if k:
                    counts[k] += weight * sum(map(mul, block[at * size : (at + 1) * size], onward))
        earlier[taken] = []
        for part in slices:
            earlier[taken] += part or repeat(0, size)
    return earlier
