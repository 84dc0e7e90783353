"""Why the inferred chance that a player holds a rank is not the counted one."""

from enum import Enum
from typing import NamedTuple

from ..percent import Chance, figure
from .hand import Untaken
from .hearing import Hearing


class Cause(Enum):
    NONE = "none"  # both are written as the same percentage
    UNTAKEN = "untaken"  # lower: holding it, they could have taken `holder`'s on `moves`
    UNASKED = "unasked"  # lower: they asked for other ranks on `moves`, and never for this
    NOT_ELSEWHERE = "not_elsewhere"  # higher: `other` left `holder`'s untaken on `moves`
    OTHER_RANKS = "other_ranks"  # higher: they left `holder`'s `other_rank` untaken on `moves`
    ALL_ASKS = "all_asks"  # either way: no one ask, but everybody's together


class Difference(NamedTuple):
    counted: Chance
    inferred: Chance
    cause: Cause
    moves: tuple[int, ...] = ()  # counted from 1
    holder: int | None = None  # who was known to hold the untaken cards, on every one of `moves`
    other: int | None = None
    other_rank: str | None = None


def difference_in(
    hearing: Hearing, player: int, rank: str, counted: Chance, inferred: Chance
) -> Difference:
    hand, plain = hearing.watched[player], Difference(counted, inferred, Cause.ALL_ASKS)
    if figure(counted) == figure(inferred):
        return plain._replace(cause=Cause.NONE)
    if inferred < counted:
        if hand.untaken[rank]:
            return _citing(plain, Cause.UNTAKEN, hand.untaken[rank])
        if hand.unasked[rank]:
            return plain._replace(cause=Cause.UNASKED, moves=tuple(hand.unasked[rank]))
        return plain
    # Cards that are less likely in one place are likelier in the rest. Cite the strongest case.
    rivals = [(seat, rank) for seat in range(len(hearing.watched)) if seat != player]
    rivals += [(player, other) for other in hearing.ranks if other != rank]
    doubts = {
        (seat, other): weights[1] / weights[0]
        for seat, other in rivals
        if (weights := hearing.weights.get((seat, other)))
        and weights[1] < weights[0]
        and hearing.watched[seat].untaken[other]
        and hearing.unplaced[other]
        and not hearing.watched[seat].known[other]
    }
    if not doubts:
        return plain
    seat, other = min(doubts, key=doubts.__getitem__)
    untaken = hearing.watched[seat].untaken[other]
    if seat == player:
        return _citing(plain, Cause.OTHER_RANKS, untaken)._replace(other_rank=other)
    return _citing(plain, Cause.NOT_ELSEWHERE, untaken)._replace(other=seat)


def _citing(plain: Difference, cause: Cause, untaken: list[Untaken]) -> Difference:
    holder = untaken[-1].holder
    moves = tuple(it.move for it in untaken if it.holder == holder)
    return plain._replace(cause=cause, moves=moves, holder=holder)
