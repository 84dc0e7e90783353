"""How the bots take to each family of games. Nothing else in `bots` asks which game it is."""

from collections.abc import Callable
from functools import wraps
from random import Random
from typing import NamedTuple, TypeVar

from ..engine import Rules, View
from ..engine.asking import ForCard, ForCardInTeams, ForRank, ForTen

Choice = TypeVar("Choice")  # a move, or a move with its reason
Strategy = Callable[[View, Random], Choice]


class Family(NamedTuple):
    span: int = 3  # the asks that the forgetful bot remembers
    most_held: str = "thought.most_held"  # why the memory bot prefers an ask
    books_empty_a_rank: bool = False  # whoever lays one down is left with none
    follows_collectors: bool = False  # an ask shows only a book, so ask who has asked in it
    has_claims: bool = False
    has_expert: bool = False


FAMILIES = {
    ForRank: Family(books_empty_a_rank=True, has_expert=True),
    ForTen: Family(most_held="thought.most_tens"),
    ForCard: Family(follows_collectors=True),
    ForCardInTeams: Family(span=12, follows_collectors=True, has_claims=True),
}


def family(rules: Rules) -> Family:
    return rules.entry_in(FAMILIES, "bot")


def in_teams(claiming: Strategy[Choice]) -> Callable[[Strategy[Choice]], Strategy[Choice]]:
    """Where there are claims and passes, `claiming` plays instead of the decorated strategy."""

    def decorate(asking: Strategy[Choice]) -> Strategy[Choice]:
        @wraps(asking)
        def play(view: View, rng: Random) -> Choice:
            return (claiming if family(view.rules).has_claims else asking)(view, rng)

        return play

    return decorate
