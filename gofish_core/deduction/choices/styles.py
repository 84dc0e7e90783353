"""The kinds of player that `infer` allows for.

A player picks among their legal asks in proportion to each one's *appeal*. A guess at a single card
of a secret rank has an appeal of 1. No appeal is 0, since anybody can slip or bluff.

The first three styles are how `bots.random`, `forgetful` and `memory` play. The listener stands for
a person who sometimes slips. The expert's are the appeals that best explain its asks in 60 games at
each size of table (a conditional logit). With three or more it lets a small sure catch wait, and
that appeal is set lower than the fit's: having waited once, it goes on waiting.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ...engine.cards import SUITS

RECENT = 3  # asks: what was heard within so many is fresh
LATE = 6  # cards or fewer in the ocean

# A long shot is a guess at one player, when another has more cards that could be the rank.
GUESS, LONG_SHOT, JUST_SHOWN, SHOWN, JUST_DENIED, DENIED = range(6)


class Heard(NamedTuple):
    """What the table has heard about one player and rank."""

    news: int
    cards: int = 0  # that an ask is sure to catch


@dataclass(frozen=True, eq=False)
class Style:
    name: str
    prior: float  # how common such players are taken to be
    news: tuple[float, ...]  # the appeal of each kind of news, from GUESS to DENIED
    group: tuple[float, ...] = (1, 1, 1)  # times this, with one, two or three of the rank in hand
    again: tuple[float, float] = (1, 1)  # times this if the asker has shown the rank: early, late
    secret_catch: tuple[float, ...] = (1, 1, 1)  # or else this, if it makes two, three or four


_AT_ANY_TABLE = [
    Style("careless", 0.25, (1, 1, 1, 1, 1, 1)),
    Style("forgetful", 0.12, (1, 1, 1e4, 1, 0.003, 1)),
    Style("sharp", 0.25, (1, 1, 1e12, 1e12, 1e-10, 1e-10), (1, 3e3, 1e7)),
    Style("listener", 0.08, (1, 0.7, 100, 50, 0.1, 0.1), (1, 2, 4)),
]
_EXPERTS = {
    2: Style("expert", 0.3, (1, 1, 310, 210, 0.2, 0.01), (1, 40, 210), (2.2, 2.2), (5, 270, 48)),
    3: Style("expert", 0.3, (1, 0.4, 26, 5, 0.08, 0.01), (1, 0.8, 1.1), (16, 2), (0.05, 0.05, 200)),
    4: Style(
        "expert", 0.3, (1, 0.4, 34, 11, 0.01, 0.03), (1, 0.3, 0.2), (410, 12), (0.05, 0.05, 150)
    ),
}


def styles_for(players: int) -> list[Style]:
    return [*_AT_ANY_TABLE, _EXPERTS[min(players, max(_EXPERTS))]]


@lru_cache(maxsize=4096)
def appeals(
    style: Style, targets: tuple[Heard, ...], known: int, shown: bool, late: bool
) -> tuple[float, ...]:
    """The appeal of asking any of the targets for one rank, for each number of extra cards."""

    def appeal(heard: Heard, cards: int) -> float:
        plain = style.news[heard.news] * style.group[min(cards, 3) - 1]
        if shown:
            return plain * style.again[late]
        return plain * style.secret_catch[min(cards + heard.cards, 4) - 2] if heard.cards else plain

    in_hand = range(known, known + len(SUITS) + 1)
    return tuple(sum(appeal(it, cards) for it in targets) if cards else 0 for cards in in_hand)
