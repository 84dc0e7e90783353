"""What a seat can know, how likely the rest is, and why. Start reading at `ranks/ledger.py`.

`deduce` reads only the view's events, even in the middle of a move or of the deal. It needs only
the standard library, and may be called from several threads. docs/api.md says what the odds assume.
`tests/deduction/oracle.py` checks them by brute force, after every event of small games.

House rules, Pairs, words and make-ten
--------------------------------------

The ledger reads each event under the view's own rules. Every call raises `Refusal` for a way of
asking that deduction doesn't know.

- Lucky draws are secret: A hidden draw may be the rank just asked for.
- A fresh hand: Its cards are slots in every window. Until its books are down it may hold any number
  of a rank, and a pair laid from it may leave a third card behind.
- Drawing at once, who goes after a miss, ending at the first empty hand and having no ocean change
  nothing, since the events already say who drew and when.
- Pairs: An ask shows exactly one card. `joining_dense.py` joins the hands, with a limit of
  10,000,000 multiplications. Only a spectator of six large hands is likely to pass that and get
  "about".
- Words: Words are ranks. With 20 words and two players who ask at random, the hidden hand often
  needs sampling.
- Make-ten: Certainties only, from `deduction/tens/`. An ask for a 4 shows a 6 and no 4. Handing
  over a 4 shows no 6, and may leave more 4s.

`has_odds(rules)` is false for make-ten, where `deduce` and `fitting_deals` raise `Refusal` and
`cases` gives `None`. Its certainties are always true, but can miss one that needs "a 4 or a 6, not
both" to be tried each way.
"""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from ..engine import Rules, View
from ..engine.misuse import naming_misfits
from .certain import Certainties, Contradiction, Suspects, checked_seat
from .choices.difference import Cause, Difference, difference_in
from .choices.hearing import Hearing
from .choices.weighing import weighed_odds, weighed_position
from .families import Refused, family
from .odds import Odds
from .percent import Chance
from .ranks.cases import Case, deals_from, hand_weights
from .ranks.certain import suspects_in

__all__ = [
    "Case",
    "Cause",
    "Certainties",
    "Chance",
    "Contradiction",
    "Difference",
    "Odds",
    "Suspects",
    "can_infer",
    "cases",
    "certainties",
    "deduce",
    "difference",
    "evident",
    "fitting_deals",
    "has_odds",
    "infer",
    "inferred_deals",
    "inferred_hands",
    "suspects",
]


@lru_cache(maxsize=256)  # 50 tables with Clues on cards each need four seats' and a spectator's
def certainties(view: View) -> Certainties:
    """What the view proves. Raises `Contradiction` if its events can't all have happened.

    It has `least` and `most` without the cost of odds, and `unseen(rank)`: the copies that are
    neither booked nor certain to be in one particular hand.
    """
    return family(view.rules).certainties(view)


def evident(view: View) -> Certainties:
    """`certainties`, always quickly. Where an ask names a card, it may prove a little less."""
    return (family(view.rules).evident or certainties)(view)


@lru_cache(maxsize=64)
@naming_misfits
def deduce(view: View) -> Odds:
    """The odds for a seat or a spectator, at any event of a game."""
    return family(view.rules).odds(view)


def has_odds(rules: Rules) -> bool:
    """Does `deduce` answer for this game, as well as `certainties`?"""
    return not isinstance(family(rules).odds, Refused)


def can_infer(rules: Rules) -> bool:
    """Does `infer` weigh choices? In Pairs, and where an ask names a card, it only counts."""
    return family(rules).weighs_choices and rules.book_size > 2


@lru_cache(maxsize=64)
@naming_misfits
def infer(view: View) -> Odds:
    """Odds that also weigh what each player chose to ask, and how attentive they have proved.

    They rest on a model of players, so they are never `exact`. With no choice to weigh, as when
    every move is `scripted` or not `can_infer`, this is `deduce(view)`.
    """
    weights = _hearing(view).weights if can_infer(view.rules) else None
    return weighed_odds(view, weights) if weights else deduce(view)


def inferred_deals(view: View, rng: Random) -> Iterator[tuple[tuple[str, ...], ...]]:
    """As `fitting_deals`, but each deal comes as often as `infer` expects it."""
    weights = _hearing(view).weights if can_infer(view.rules) else None
    if not weights:
        return fitting_deals(view, rng)
    return deals_from(weighed_position(view, weights), rng)


def inferred_hands(view: View, player: int, limit: int) -> dict[tuple[str, ...], int]:
    """The hands of `cases`, each with a whole number in proportion to its inferred chance."""
    weights = _hearing(view).weights if can_infer(view.rules) else None
    if not weights:
        return {case.ranks: case.ways for case in cases(view, player, limit) or ()}
    position = weighed_position(view, weights)
    return hand_weights(position, player, view.hand_sizes[player], limit) or {}


def difference(view: View, player: int, rank: str) -> Difference:
    """The counted and the inferred chance that the player holds the rank, and why they differ."""
    counted, inferred = deduce(view).holds(player, rank), infer(view).holds(player, rank)
    if not can_infer(view.rules):
        return Difference(counted, inferred, Cause.NONE)
    rank = view.rules.asking.read_in_deck(rank)
    return difference_in(_hearing(view), player, rank, counted, inferred)


_hearing = lru_cache(maxsize=8)(Hearing)


def suspects(view: View, player: int, rank: str) -> Suspects:
    """Which of the player's hidden cards could be this rank.

    The result has how many `cards` there are, how many of those were `dealt`, and the moves on
    which the others were `drawn`.
    """
    player, rank = checked_seat(player, view.players), view.rules.asking.read_in_deck(rank)
    return suspects_in(family(view.rules).ledger(view), view, player, rank)


@naming_misfits
def fitting_deals(view: View, rng: Random) -> Iterator[tuple[tuple[str, ...], ...]]:
    """Everyone's present hand, from one deck order after another that fits the view.

    Each fitting order is equally likely: exactly so where the odds are exact, or else nearly.
    """
    return family(view.rules).fitting_deals(view, rng)


def cases(view: View, player: int, limit: int = 24) -> list[Case] | None:
    """Each hand that the player could hold now, or None if there are too many to count.

    It is None too in make-ten, and where an ask names a card.

    A `Case` has `ranks`, `ways` and `counts`.
    """
    return family(view.rules).cases(view, checked_seat(player, view.players), limit)
