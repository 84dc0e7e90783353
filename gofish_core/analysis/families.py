"""How far each family of games is analysed. Nothing else in `analysis` asks which game it is."""

from collections.abc import Callable
from typing import NamedTuple

from ..deduction import Chance, infer
from ..engine import Ask, Rules, View
from ..engine.asking import ForCard, ForCardInTeams, ForRank, ForTen
from . import tens


def _by_the_odds(view: View, ask: Ask) -> Chance:
    return infer(view).holds(*ask)


class Family(NamedTuple):
    catches: Callable[[View, Ask], Chance] = _by_the_odds
    is_modelled: bool = False  # so it can be solved or played out


FAMILIES = {
    ForRank: Family(is_modelled=True),
    ForTen: Family(catches=tens.catches),
    ForCard: Family(),
    ForCardInTeams: Family(),
}


def family(rules: Rules) -> Family:
    return rules.entry_in(FAMILIES, "analysis")
