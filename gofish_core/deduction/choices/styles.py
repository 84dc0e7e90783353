"""The kinds of player that `infer` allows for.

A player picks among their legal asks in proportion to each one's *appeal*. A guess at a single card
of a secret rank has an appeal of 1. No appeal is 0, since anybody can slip or bluff.

The first three styles are how `bots.random`, `forgetful` and `memory` play. The listener stands for
a person who sometimes slips. The expert's are the appeals that best explain its asks in 60 to 80
games at each size of table (a conditional logit). With three or more it listens but lies in wait:
it repeats its last ask, keeps its groups secret, and leaves a sure catch that makes no book. That
last appeal is half the fit's, since having waited once, it goes on waiting.
"""

# ruff: noqa: RUF009  # The defaults are tuples, which can't change.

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


class News(NamedTuple):
    """The appeal of each kind of news, in the order of `Heard.news`."""

    guess: float = 1
    long_shot: float = 1
    just_shown: float = 1
    shown: float = 1
    just_denied: float = 1
    denied: float = 1


class Held(NamedTuple):
    """A factor for each number of the rank in the asker's hand."""

    one: float = 1
    two: float = 1
    three: float = 1


class Made(NamedTuple):
    """A factor for each number of the rank that a sure catch would make."""

    two: float = 1
    three: float = 1
    book: float = 1


class When(NamedTuple):
    early: float = 1
    late: float = 1


@dataclass(frozen=True, eq=False)
class Style:
    name: str
    prior: float  # how common such players are taken to be
    news: News = News()
    group: Held = Held()  # times this
    again: When = When()  # times this if the asker has shown the rank
    secret_catch: Made = Made()  # or else this, for a sure catch
    secret_group: Held | None = None  # in place of `group`, for a rank that is not yet shown
    same_bait: float = 1  # times this for the rank of the asker's last ask, if it is still held


_AT_ANY_TABLE = [
    Style("careless", prior=0.25),
    Style("forgetful", prior=0.12, news=News(just_shown=1e4, just_denied=0.003)),
    Style(
        "sharp",
        prior=0.25,
        news=News(just_shown=1e12, shown=1e12, just_denied=1e-10, denied=1e-10),
        group=Held(two=3e3, three=1e7),
    ),
    Style(
        "listener",
        prior=0.08,
        news=News(long_shot=0.7, just_shown=100, shown=50, just_denied=0.1, denied=0.1),
        group=Held(two=2, three=4),
    ),
]
_EXPERTS = {
    2: Style(
        "expert",
        prior=0.3,
        news=News(just_shown=310, shown=210, just_denied=0.2, denied=0.01),
        group=Held(two=40, three=210),
        again=When(early=2.2, late=2.2),
        secret_catch=Made(two=5, three=270, book=48),
    ),
    3: Style(
        "expert",
        prior=0.3,
        news=News(long_shot=0.5, just_shown=170, shown=29, just_denied=0.04, denied=0.02),
        group=Held(two=4.6, three=5.4),
        again=When(early=0.45, late=0.04),
        secret_catch=Made(two=0.02, three=0.02, book=300),
        secret_group=Held(two=0.35, three=0.07),
        same_bait=12,
    ),
    4: Style(
        "expert",
        prior=0.3,
        news=News(long_shot=0.4, just_shown=560, shown=130, just_denied=0.01, denied=0.04),
        group=Held(two=1.9, three=0.9),
        again=When(early=9, late=0.5),
        secret_catch=Made(two=0.01, three=0.01, book=23),
        secret_group=Held(two=0.2, three=0.04),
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
