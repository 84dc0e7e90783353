"""What is certain about each of a seat's asks, from that seat's view and nothing else."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ...deduction import Chance, certainties, has_odds, infer
from ...engine import Ask, View
from ...engine import events as ev

UNPROVED = 0.001  # how near to 0 or 1 a chance may come without a proof


class OwnAsk(NamedTuple):
    move: int  # counted from 1, as in the log
    ask: Ask
    start: int  # the events before it
    end: int  # the events up to the next move


@dataclass(frozen=True)
class Finding:
    own: OwnAsk
    chance: Chance | None  # None in a game that has certainties only
    exact: bool
    sure: bool
    hopeless: bool
    caught: int  # the cards handed over
    drew: bool  # the wanted card, and showed it
    passed_over: Ask | None  # a sure catch, when this ask wasn't one
    all_hopeless: bool
    telling: bool  # the card was known to be with a teammate, so the ask may be a message

    @property
    def wasted(self) -> bool:
        """It could catch nothing, though another ask could."""
        return self.hopeless and not self.all_hopeless and not self.telling


def own_asks(view: View) -> list[OwnAsk]:
    starts = [at for at, event in enumerate(view.events) if isinstance(event, ev.Moved)]
    return [
        OwnAsk(move, Ask(event.target, event.wanted), start, end)
        for move, (start, end) in enumerate(pairwise([*starts, len(view.events)]), 1)
        if isinstance(event := view.events[start], ev.Asked) and event.player == view.seat
    ]


def judge(view: View, own: OwnAsk, catches: Chance | None = None) -> Finding:
    """The ask is judged on what came before it. Later events only say how it turned out.

    `catches` is the analysis's chance, if it has one, so that a page has only one figure.
    """
    before, outcome = view.at(own.start), view.events[own.start : own.end]
    rules, legal, wanted = view.rules, before.legal_asks(), own.ask.wanted
    odds = infer(before) if has_odds(rules) else None
    known = certainties(before)
    sure, hopeless = bool(known.least(*own.ask)), not known.most(*own.ask)
    sure_asks = [] if sure else [ask for ask in legal if known.least(*ask)]
    all_hopeless = not any(known.most(*ask) for ask in legal)
    caught = sum(len(event.cards) for event in outcome if type(event) is ev.HandedOver)
    drew = any(type(event) is ev.Showed for event in outcome)
    chance = odds.holds(*own.ask) if odds else None
    exact = sure or hopeless or odds is None or (odds.exact and catches in (None, chance))
    if catches is not None and not exact:
        chance = min(max(catches, UNPROVED), 1 - UNPROVED)
    passed_over = max(sure_asks, key=lambda ask: known.least(*ask), default=None)
    telling = len(view.team) > 1 and not any(known.most(it, wanted) for it in before.opponents)
    return Finding(
        own, chance, exact, sure, hopeless, caught, drew, passed_over, all_hopeless, telling
    )
