"""The count again, with each deal weighted by how well it explains the players' choices."""

from weakref import WeakValueDictionary

from ...engine import View
from ..odds import Odds
from ..ranks.odds import odds_from
from ..ranks.position import RankPosition, position_of
from ..ranks.sampling import Weights

_in_use: WeakValueDictionary[View, RankPosition] = WeakValueDictionary()


def weighed_position(view: View, weights: Weights) -> RankPosition:
    """Shared while deals are drawn from it, so that the odds needn't count them again."""
    position = _in_use[view] = _in_use.get(view) or position_of(view).weighted(weights)
    return position


def weighed_odds(view: View, weights: Weights) -> Odds:
    position = weighed_position(view, weights)
    chances, exact = position.chances()
    return odds_from(position, chances, exact and not position.hidden)
