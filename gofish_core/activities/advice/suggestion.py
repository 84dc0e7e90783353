"""The one move to suggest: the figures' choice where they have one, and otherwise the expert's."""

from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from ...bots.cast import CAST
from ...bots.thought import Thought
from ...engine import Ask, View
from .figures import contenders

if TYPE_CHECKING:
    from ...analysis import Analysis

EXPERT = CAST["expert"]


@lru_cache(maxsize=64)
def experts_thought(view: View) -> Thought:
    assert EXPERT.think
    return EXPERT.think(view, Random(0))


def suggested_ask(analysis: "Analysis") -> Ask:
    best = contenders(analysis)
    if len(best) == 1:
        return best[0]
    move = experts_thought(analysis.view).move
    return move if isinstance(move, Ask) and move in best else best[0]
