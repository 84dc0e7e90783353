"""How far each family of games is analysed. Nothing else in `analysis` asks which game it is."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ..deduction import Chance, certainties, deduce
from ..engine import Ask, Rules, View
from ..engine.asking import ForCard, ForCardInTeams, ForRank, ForTen


def _by_the_odds(view: View, ask: Ask) -> Chance:
    return deduce(view).holds(*ask)


def _only_if_certain(view: View, ask: Ask) -> Chance | None:
    certain = certainties(view)
    if certain.least(*ask):
        return Fraction(1)
    return None if certain.most(*ask) else Fraction(0)


class Family(NamedTuple):
    catches: Callable[[View, Ask], Chance | None] = _by_the_odds
    is_modelled: bool = False  # so it can be solved or played out


FAMILIES = {
    ForRank: Family(is_modelled=True),
    ForTen: Family(catches=_only_if_certain),
    ForCard: Family(),
    ForCardInTeams: Family(),
}


def family(rules: Rules) -> Family:
    return rules.entry_in(FAMILIES, "analysis")
