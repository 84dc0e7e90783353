"""Bots short enough to read, from one that doesn't listen to one that counts every card."""

from collections import Counter
from dataclasses import replace
from random import Random

from ..deduction import deduce
from ..engine import Ask, View
from ..engine.events import Asked
from .recall import recall

ATTENTION_SPAN = 3  # the asks that the forgetful bot remembers


def random(view: View, rng: Random) -> Ask:
    """Any legal ask."""
    return rng.choice(view.legal_asks())


def forgetful(view: View, rng: Random) -> Ask:
    """Listens, but remembers only the last few asks."""
    return rng.choice(promising(recent(view)))


def memory(view: View, rng: Random) -> Ask:
    """Remembers every ask, and prefers the rank that it holds most of."""
    asks = promising(view)
    held = Counter([card.rank for card in view.hand])
    most = max(held[ask.wanted] for ask in asks)
    return rng.choice([ask for ask in asks if held[ask.wanted] == most])


def likeliest(view: View, rng: Random) -> Ask:
    """The ask with the highest chance of getting cards, whatever it gives away."""
    odds = deduce(view)
    chances = {ask: odds.holds(ask.target, ask.wanted) for ask in view.legal_asks()}
    highest = max(chances.values())
    return rng.choice([ask for ask, chance in chances.items() if chance == highest])


def promising(view: View) -> list[Ask]:
    """Asks for a card that is known to be there, or else those not known to fail."""
    holds, lacks = recall(view)
    asks = view.legal_asks()
    sure = [ask for ask in asks if ask.wanted in holds[ask.target]]
    return sure or [ask for ask in asks if ask.wanted not in lacks[ask.target]] or asks


def recent(view: View) -> View:
    """The view of someone who came in a few asks ago."""
    asks = [at for at, event in enumerate(view.events) if type(event) is Asked]
    return replace(view, events=view.events[min(asks[-ATTENTION_SPAN:], default=0) :])
