"""The count again, with each deal weighted by how well it explains the players' choices."""

from ...engine import View
from ..odds import Odds
from ..ranks.odds import odds_from
from ..ranks.position import position_of
from ..ranks.sampling import Weights


def weighed_odds(view: View, weights: Weights) -> Odds:
    position = position_of(view).weighted(weights)
    chances, exact = position.chances()
    return odds_from(position, chances, exact and not position.hidden)
