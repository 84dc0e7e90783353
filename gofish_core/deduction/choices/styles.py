"""The kinds of player that `infer` allows for.

A player picks among their legal asks in proportion to each one's *appeal*. A guess at a single card
of a secret rank has an appeal of 1. No appeal is 0, since anybody can slip or bluff.

The first three styles are how `bots.random`, `forgetful` and `memory` play. The listener stands for
a person who sometimes slips. The expert's are the appeals that best explain its asks in 60 to 80
games at each size of table (a conditional logit). With three or more it listens but lies in wait:
it repeats its last ask, keeps its groups secret, and leaves a sure catch that makes no book. That
last appeal is half the fit's, since having waited once, it goes on waiting.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ...engine.cards import SUITS

RECENT = 3  # asks: what was heard within so many is fresh
LATE = 6  # cards or fewer in the ocean
ALIKE = 0.5  # the share of tables at which everyone else is taken to have one style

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
    secret_group: tuple[float, ...] = ()  # in place of `group`, for a rank that is not yet shown
    same_bait: float = 1  # times this for the rank of the asker's last ask, if it is still held


_AT_ANY_TABLE = [
    Style("careless", 0.25, (1, 1, 1, 1, 1, 1)),
    Style("forgetful", 0.12, (1, 1, 1e4, 1, 0.003, 1)),
    Style("sharp", 0.25, (1, 1, 1e12, 1e12, 1e-10, 1e-10), (1, 3e3, 1e7)),
    Style("listener", 0.08, (1, 0.7, 100, 50, 0.1, 0.1), (1, 2, 4)),
]
_EXPERTS = {
    2: Style("expert", 0.3, (1, 1, 310, 210, 0.2, 0.01), (1, 40, 210), (2.2, 2.2), (5, 270, 48)),
    3: Style(
        "expert",
        0.3,
        news=(1, 0.5, 170, 29, 0.04, 0.02),
        group=(1, 4.6, 5.4),
        again=(0.45, 0.04),
        secret_catch=(0.02, 0.02, 300),
        secret_group=(1, 0.35, 0.07),
        same_bait=12,
    ),
    4: Style(
        "expert",
        0.3,
        news=(1, 0.4, 560, 130, 0.01, 0.04),
        group=(1, 1.9, 0.9),
        again=(9, 0.5),
        secret_catch=(0.01, 0.01, 23),
        secret_group=(1, 0.2, 0.04),
        same_bait=15,
    ),
}


def styles_for(players: int) -> list[Style]:
    return [*_AT_ANY_TABLE, _EXPERTS[min(players, max(_EXPERTS))]]


@lru_cache(maxsize=4096)
def appeals(
    style: Style, targets: tuple[Heard, ...], known: int, shown: bool, late: bool, repeat: bool
) -> tuple[float, ...]:
    """The appeal of asking any of the targets for one rank, for each number of extra cards."""
    group = style.group if shown else style.secret_group or style.group

    def appeal(heard: Heard, cards: int) -> float:
        plain = style.news[heard.news] * group[min(cards, 3) - 1]
        if shown:
            return plain * style.again[late] * (style.same_bait if repeat else 1)
        return plain * style.secret_catch[min(cards + heard.cards, 4) - 2] if heard.cards else plain

    in_hand = range(known, known + len(SUITS) + 1)
    return tuple(sum(appeal(it, cards) for it in targets) if cards else 0 for cards in in_hand)
