"""What is certain about each of a seat's asks, from that seat's view and nothing else."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ...deduction import Chance, certainties, deduce, has_odds
from ...engine import Ask, Rules, View
from ...engine import events as ev
from ...render.families import family_of


class OwnAsk(NamedTuple):
    move: int  # counted from 1, as in the log
    ask: Ask
    start: int  # the events before it
    end: int  # the events up to the next move


class Taken(NamedTuple):
    move: int
    player: int
    cards: int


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
    gave_away: bool
    taken: Taken | None  # when what it gave away was asked for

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


def in_public(view: View, events: int) -> View:
    """What a spectator had seen after this many events."""
    start = View.before_the_deal(view.rules, view.players, None, view.scripted)
    return start.after(view.events[:events])


def _by_card(rules: Rules) -> bool:
    return family_of(rules).subject == "card"


def shown_by(rules: Rules, ask: Ask) -> str:
    """What an ask can show to be in the asker's hand: in make-ten, the other half of the sum."""
    return ask.wanted if _by_card(rules) else rules.asking.shown_by(ask.wanted)[0]


def judge(view: View, own: OwnAsk) -> Finding:
    """The ask is judged on what came before it. Later events only say how it turned out."""
    before, outcome = view.at(own.start), view.events[own.start : own.end]
    rules, legal, wanted = view.rules, before.legal_asks(), own.ask.wanted
    odds = deduce(before) if has_odds(rules) else None
    known = odds or certainties(before)
    sure, hopeless = bool(known.least(*own.ask)), not known.most(*own.ask)
    sure_asks = [] if sure else [ask for ask in legal if known.least(*ask)]
    all_hopeless = not any(known.most(*ask) for ask in legal)
    caught = sum(len(event.cards) for event in outcome if type(event) is ev.HandedOver)
    drew = any(type(event) is ev.Showed for event in outcome)
    holds_on = not any(_lays_down(view, event, own.ask) for event in outcome)
    gave_away = holds_on and (
        bool(caught or drew) if _by_card(rules) else _gave_away(view, before, own)
    )
    return Finding(
        own,
        chance=odds.holds(*own.ask) if odds else None,
        exact=odds is None or odds.exact,
        sure=sure,
        hopeless=hopeless,
        caught=caught,
        drew=drew,
        passed_over=max(sure_asks, key=lambda ask: known.least(*ask), default=None),
        all_hopeless=all_hopeless,
        telling=len(view.team) > 1 and not any(known.most(it, wanted) for it in before.opponents),
        gave_away=gave_away,
        taken=_taken(view, own) if gave_away else None,
    )


def _lays_down(view: View, event: ev.Event, ask: Ask) -> bool:
    """Does this event take what the ask showed out of play?"""
    if type(event) is ev.Settled or (type(event) is ev.Booked and event.player == view.seat):
        return bool(view.rules.asking.given(event.cards, shown_by(view.rules, ask)))
    return False


def _gave_away(view: View, before: View, own: OwnAsk) -> bool:
    assert view.seat is not None
    if not before.ocean_size and sum(map(bool, before.hand_sizes)) <= 2:
        return False  # The only other hand knows this one: it is every card that they lack.
    known, now_known = (
        certainties(in_public(view, events)).least(view.seat, shown_by(view.rules, own.ask))
        for events in (own.start, own.end)
    )
    return now_known > known


def _taken(view: View, own: OwnAsk) -> Taken | None:
    move, shown = own.move, shown_by(view.rules, own.ask)
    for event in view.events[own.end :]:
        match event:
            case ev.Moved():
                move += 1
            case ev.HandedOver(view.seat, asker, cards) if view.rules.asking.given(cards, shown):
                return Taken(move, asker, len(cards))
            case _ if _lays_down(view, event, own.ask):
                break
    return None
