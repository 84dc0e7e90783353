"""Who answers for each family of games. Nothing else in deduction asks which game it is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, NoReturn

from ..engine import Refusal, Rules, View
from ..engine.asking import ForCard, ForCardInTeams, ForRank, ForTen
from .cards import answers
from .certain import Certainties
from .odds import Odds
from .ranks.cases import Case, cases, fitting_deals
from .ranks.certain import certainties_in
from .ranks.ledger import Ledger
from .ranks.odds import odds
from .ranks.trail import Trail
from .tens.ledger import TensLedger
from .tens.trail import TensTrail


@dataclass(frozen=True)
class Refused:
    """Stands in for an answer that a family doesn't have."""

    why: str

    def __call__(self, *_: object) -> NoReturn:
        raise Refusal.as_is(self.why)


class Family(NamedTuple):
    certainties: Callable[[View], Certainties]
    odds: Callable[[View], Odds]
    fitting_deals: Callable[[View, Random], Iterator[tuple[tuple[str, ...], ...]]]
    ledger: Callable[[View], Ledger]  # for suspects
    trail: Callable[[View], Trail]  # for reasons
    cases: Callable[[View, int, int], list[Case] | None] = lambda *_: None
    evident: Callable[[View], Certainties] | None = None  # if `certainties` is slow
    weighs_choices: bool = False


_NO_ODDS = Refused("There are no odds for make-ten, only what is certain.")
_NO_COUNT = Refused("In this game an ask names a card, so there is no count by rank.")
_NO_REASONS = Refused("In this game an ask names a card, so there are no reasons by rank.")

BY_RANK = Family(
    lambda view: certainties_in(Ledger(view)),
    odds,
    fitting_deals,
    Ledger,
    Trail,
    cases,
    weighs_choices=True,
)
MAKE_TEN = Family(
    lambda view: certainties_in(TensLedger(view)), _NO_ODDS, _NO_ODDS, TensLedger, TensTrail
)
BY_CARD = Family(
    answers.certainties, answers.odds, _NO_COUNT, _NO_COUNT, _NO_REASONS, evident=answers.evident
)

FAMILIES = {ForRank: BY_RANK, ForTen: MAKE_TEN, ForCard: BY_CARD, ForCardInTeams: BY_CARD}


def family(rules: Rules) -> Family:
    return rules.entry_in(FAMILIES, "deduction")
