"""What a seat can know, how likely the rest is, and why. Start reading at `ranks/ledger.py`."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from ..engine import Rules, View
from .certain import Certainties, Contradiction, Suspects, checked_seat
from .families import Refused, family
from .odds import Odds
from .percent import Chance
from .ranks.cases import Case
from .ranks.certain import suspects_in

__all__ = [
    "Case",
    "Certainties",
    "Chance",
    "Contradiction",
    "Odds",
    "Suspects",
    "cases",
    "certainties",
    "deduce",
    "evident",
    "fitting_deals",
    "has_odds",
    "suspects",
]


@lru_cache(maxsize=32)
def certainties(view: View) -> Certainties:
    """What the view proves. Raises `Contradiction` if its events can't all have happened."""
    return family(view.rules).certainties(view)


def evident(view: View) -> Certainties:
    """`certainties`, always quickly. Where an ask names a card, it may prove a little less."""
    return (family(view.rules).evident or certainties)(view)


@lru_cache(maxsize=64)
def deduce(view: View) -> Odds:
    """The odds for a seat or a spectator, at any event of a game."""
    return family(view.rules).odds(view)


def has_odds(rules: Rules) -> bool:
    """Does `deduce` answer for this game, as well as `certainties`?"""
    return not isinstance(family(rules).odds, Refused)


def suspects(view: View, player: int, rank: str) -> Suspects:
    """Which of the player's hidden cards could be this rank."""
    player, rank = checked_seat(player, view.players), view.rules.asking.read_in_deck(rank)
    return suspects_in(family(view.rules).ledger(view), view, player, rank)


def fitting_deals(view: View, rng: Random) -> Iterator[tuple[tuple[str, ...], ...]]:
    """Everyone's present hand, from one deck order after another that fits the view.

    Each fitting order is equally likely: exactly so where the odds are exact, or else nearly.
    """
    return family(view.rules).fitting_deals(view, rng)


def cases(view: View, player: int, limit: int = 24) -> list[Case] | None:
    """Each hand that the player could hold now, or None if there are too many to count.

    It is None too in make-ten, and where an ask names a card.
    """
    return family(view.rules).cases(view, checked_seat(player, view.players), limit)
