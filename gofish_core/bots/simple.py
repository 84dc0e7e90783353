"""Two bots short enough to read: one that doesn't listen, and one that does."""

from collections import Counter
from collections.abc import Callable
from random import Random

from ..engine import Ask, View
from .recall import recall

Bot = Callable[[View, Random], Ask]


def random(view: View, rng: Random) -> Ask:
    """Any legal ask."""
    return rng.choice(view.legal_asks())


def memory(view: View, rng: Random) -> Ask:
    """A card known to be there, or else an ask not known to fail; the rank held most first."""
    holds, lacks = recall(view)
    asks = view.legal_asks()
    sure = [ask for ask in asks if ask.wanted in holds[ask.target]]
    hopeful = sure or [ask for ask in asks if ask.wanted not in lacks[ask.target]] or asks
    held = Counter([card.rank for card in view.hand])
    most = max(held[ask.wanted] for ask in hopeful)
    return rng.choice([ask for ask in hopeful if held[ask.wanted] == most])
