"""The whereabouts of the cards in the shape of `Certainties` and `Odds`, with a card for a rank."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from ...engine import View
from ..certain import Certainties, Spans
from ..odds import Odds
from ..percent import Chance
from .chances import whereabouts
from .inferences import OCEAN, owners


def _chances(view: View) -> dict[str, dict[int, Chance]]:
    chances = whereabouts(view).chances
    return {repr(card): chances.get(card, {}) for card in view.rules.deck}


def certainties(view: View) -> Certainties:
    return _certainties(view, _chances(view))


def evident(view: View) -> Certainties:
    """Only what can be seen without counting."""
    places = owners(view)
    return _certainties(view, {repr(card): places.get(card, ()) for card in view.rules.deck})


def _certainties(view: View, places: Mapping[str, Collection[int]]) -> Certainties:
    def held_by(place: int) -> Spans:
        return {it: range({*at} == {place}, (place in at) + 1) for it, at in places.items()}

    unseen = {card: int(len(at) > 1 or OCEAN in at) for card, at in places.items()}
    return Certainties(view.rules, tuple(map(held_by, range(view.players))), held_by(OCEAN), unseen)


def odds(view: View) -> Odds:
    """Each hand's chance of having none or one of a card, and its chance of being drawn next."""
    chances, exact = _chances(view), whereabouts(view).exact
    never: Chance = Fraction(0) if exact else 0.0
    hands = tuple(
        {card: {0: 1 - at.get(seat, never), 1: at.get(seat, never)} for card, at in chances.items()}
        for seat in range(view.players)
    )
    ocean = {card: at.get(OCEAN, never) / (view.ocean_size or 1) for card, at in chances.items()}
    return Odds(exact, certainties(view), hands, ocean)
