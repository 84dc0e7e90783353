"""The kinds of player that `infer` allows for.

A player picks among their legal asks in proportion to each one's *appeal*. A guess at a rank that
they have kept secret has an appeal of 1. No appeal is 0, since anybody can slip or bluff.
"""

from typing import NamedTuple

RECENT = 3  # asks: what was heard within so many is fresh

# What an asker has heard about one player and rank.
GUESS, JUST_SHOWN, SHOWN, JUST_DENIED, DENIED = range(5)
SURE = JUST_SHOWN, SHOWN


class Style(NamedTuple):
    prior: float  # how common such players are taken to be
    heard: tuple[float, ...]  # the appeal of GUESS, JUST_SHOWN, SHOWN, JUST_DENIED and DENIED
    held: tuple[float, ...]  # times this, by the cards of the rank that the asker is known to hold
    secret_catch: float = 1  # and times this, if a sure catch would give a secret rank away

    def appeal(self, heard: int, held: int) -> float:
        reluctance = self.secret_catch if heard in SURE and not held else 1
        return self.heard[heard] * self.held[min(held, len(self.held) - 1)] * reluctance


STYLES = {
    "careless": Style(0.2, (1, 1, 1, 1, 1), (1,)),
    "forgetful": Style(0.2, (1, 200, 1, 0.03, 1), (1,)),
    "listener": Style(0.2, (1, 50, 30, 0.1, 0.1), (1, 1.5, 3)),
    "sharp": Style(0.2, (1, 1000, 1000, 0.01, 0.01), (1, 2, 10, 50)),
    "secretive": Style(0.2, (1, 30, 30, 0.3, 0.3), (1, 10, 20), 0.3),
}
