"""The count again, with each deal weighted by how well it explains the players' choices."""

from math import sqrt
from operator import mul
from weakref import WeakValueDictionary

from ...engine import View
from ..odds import Odds
from ..ranks.odds import odds_from
from ..ranks.position import RankPosition, position_of
from ..ranks.sampling import Weights
from .hand import whole

FEW_RANKS = 4  # that hidden cards could be
QUICK_COUNT = 3_000  # multiplications
ROUNDS = 6

_in_use: WeakValueDictionary[View, RankPosition] = WeakValueDictionary()


def weighed_position(view: View, weights: Weights) -> RankPosition:
    """Shared while deals are drawn from it, so that the odds needn't count them again."""
    if not (position := _in_use.get(view)):
        plain = position_of(view)
        position = _in_use[view] = plain.weighted(counted_once(plain, weights))
    return position


def weighed_odds(view: View, weights: Weights) -> Odds:
    position = weighed_position(view, weights)
    chances, exact = position.chances()
    return odds_from(position, chances, exact and not position.hidden)


def counted_once(position: RankPosition, weights: Weights) -> Weights:
    """With few ranks, "more Queens" and "fewer Kings" are one clue, which a product takes twice.

    So each hand's weights are adjusted until the count moves each rank by just its own weights
    (iterative proportional fitting).
    """
    if len(position.ranks) > FEW_RANKS or not (plain := position.join(QUICK_COUNT)):
        return weights
    adjusted: Weights = {}
    for index, player in enumerate(position.hidden):
        own = {key: it for key, it in weights.items() if key[0] == player}
        for _ in range(ROUNDS if own else 0):
            join = position.weighted(own).join(QUICK_COUNT) or plain
            for rank, before, now in zip(
                position.ranks, plain.counts[index], join.counts[index], strict=True
            ):
                key = player, rank
                wanted = map(mul, before, weights[key])
                steps = map(_half_step, wanted, now)
                own[key] = whole(list(map(mul, own[key], steps)))
        adjusted |= own
    return adjusted


def _half_step(wanted: int, now: int) -> float:
    """Only half, since the other ranks take their steps too."""
    return sqrt(wanted / now) if now else 0
