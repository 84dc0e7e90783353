"""What there is to say about each of a seat's asks, from that seat's view and nothing else."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from ...bots import expert_choices
from ...bots.expert.policy import is_fitted
from ...deduction import Chance, certainties, deduce, has_odds
from ...engine import Ask, Rules, View
from ...engine import events as ev
from ...render.families import family_of

LONG_SHOT = Fraction(1, 3)  # an outcome no likelier than this counts as luck
MOMENTS = 4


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
    lucky_draw: Chance | None  # if so, the chance of that after "Go fish"
    passed_over: Ask | None  # a sure catch, when this ask wasn't one
    all_hopeless: bool
    telling: bool  # the card was known to be with a teammate, so the ask may be a message
    expert_too: bool  # only asked about an ask that would otherwise be a slip
    holds_on: bool  # what the ask showed did not go into a book on this move
    gave_away: bool
    taken: Taken | None  # when what it gave away was asked for

    @property
    def slip(self) -> bool:
        wasted = self.hopeless and not self.all_hopeless and not self.telling
        return (self.passed_over is not None or wasted) and not self.expert_too

    @property
    def luck(self) -> float:
        """Above 0 if the ask did better than its chance, and below if it did worse."""
        return 0 if self.chance is None else bool(self.caught) - float(self.chance)

    @property
    def surprising(self) -> bool:
        return self.chance is not None and outlook(self.chance) == (
            "unlikely" if self.caught else "likely"
        )

    @property
    def drew_by_luck(self) -> bool:
        return self.lucky_draw is not None and outlook(self.lucky_draw) != "likely"


class Moment(NamedTuple):
    kind: str
    finding: Finding


class Totals(NamedTuple):
    expected: float
    caught: int
    luck: str  # "good", "bad", or "even" when within one standard deviation


def outlook(share: Chance) -> str:
    """Which third of the range a chance is in."""
    return "unlikely" if share <= LONG_SHOT else "likely" if 1 - share <= LONG_SHOT else "maybe"


def own_asks(view: View) -> list[OwnAsk]:
    starts = [at for at, event in enumerate(view.events) if isinstance(event, ev.Moved)]
    return [
        OwnAsk(move, Ask(event.target, event.wanted), start, end)
        for move, (start, end) in enumerate(pairwise([*starts, len(view.events)]), 1)
        if isinstance(event := view.events[start], ev.Asked) and event.player == view.seat
    ]


def in_public(view: View, events: int) -> View:
    """What a spectator had seen after this many events."""
    return View.before_the_deal(view.rules, view.players, None).after(view.events[:events])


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
    doubtful = bool(sure_asks) or (hopeless and not all_hopeless)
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
        lucky_draw=deduce(before.after(outcome[:2])).next_card(wanted) if drew and odds else None,
        passed_over=max(sure_asks, key=lambda ask: known.least(*ask), default=None),
        all_hopeless=all_hopeless,
        telling=len(view.team) > 1 and not any(known.most(it, wanted) for it in before.opponents),
        expert_too=doubtful and is_fitted(rules) and own.ask in expert_choices(before),
        holds_on=holds_on,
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


def totals(findings: Sequence[Finding]) -> Totals:
    chances = [float(finding.chance) for finding in findings if finding.chance is not None]
    caught = sum(bool(finding.caught) for finding in findings)
    ahead, spread = caught - sum(chances), sqrt(sum(p * (1 - p) for p in chances))
    luck = "even" if abs(ahead) <= spread else "good" if ahead > 0 else "bad"
    return Totals(sum(chances), caught, luck)


def moments(findings: Sequence[Finding]) -> list[Moment]:
    """The few most worth a look, in order of play: the clearest of each kind, and no ask twice."""
    slips = [finding for finding in findings if finding.slip]
    surprises = [finding for finding in findings if finding.surprising]
    taken = {finding: finding.taken.cards for finding in findings if finding.taken}
    kinds: dict[str, Iterable[Finding]] = {
        "passed_over": sorted((f for f in slips if f.passed_over), key=lambda f: f.caught),
        "hopeless": (f for f in slips if f.hopeless and not f.telling),
        "taken": sorted(taken, key=lambda f: -taken[f]),
        "lucky": sorted((f for f in surprises if f.caught), key=lambda f: -f.luck),
        "unlucky": sorted((f for f in surprises if not f.caught), key=lambda f: f.luck),
        "lucky_draw": (f for f in findings if f.drew_by_luck),
        "sure": sorted((f for f in findings if f.sure), key=lambda f: -f.caught),
    }
    chosen: dict[int, Moment] = {}
    for kind, candidates in kinds.items():
        finding = next((f for f in candidates if f.own.move not in chosen), None)
        if finding and len(chosen) < MOMENTS:
            chosen[finding.own.move] = Moment(kind, finding)
    return [chosen[move] for move in sorted(chosen)]
