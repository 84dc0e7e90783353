"""What there is to say about each of a seat's asks, from that seat's view and nothing else."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from ..bots import expert_choices
from ..deduction import Chance, certainties, deduce
from ..engine import Ask, View
from ..engine import events as ev

LONG_SHOT = 1 / 3  # an outcome no likelier than this counts as luck
MOMENTS = 4


class OwnAsk(NamedTuple):
    move: int  # counted from 1, as in the log
    ask: Ask
    start: int  # the events before it
    end: int  # the events up to the next ask


class Taken(NamedTuple):
    move: int
    player: int
    cards: int


@dataclass(frozen=True)
class Finding:
    own: OwnAsk
    chance: Chance
    exact: bool
    caught: int  # the cards handed over
    lucky_draw: Chance | None  # if the wanted card was drawn, the chance of that after "Go fish"
    passed_over: Ask | None  # a sure catch, when this ask wasn't one
    all_hopeless: bool
    expert_too: bool  # only asked about an ask that would otherwise be a slip
    holds_on: bool  # some of the rank were still in hand after the move
    gave_away: bool
    taken: Taken | None  # when what it gave away was asked for

    @property
    def hopeless(self) -> bool:
        return self.chance == 0

    @property
    def slip(self) -> bool:
        doubtful = self.passed_over is not None or (self.hopeless and not self.all_hopeless)
        return doubtful and not self.expert_too

    @property
    def luck(self) -> float:
        """Above 0 if the ask did better than its chance, and below if it did worse."""
        return bool(self.caught) - float(self.chance)

    @property
    def surprising(self) -> bool:
        return (self.chance if self.caught else 1 - self.chance) <= LONG_SHOT


class Moment(NamedTuple):
    kind: str
    finding: Finding


class Totals(NamedTuple):
    expected: float
    caught: int
    luck: str  # "good", "bad", or "even" when within one standard deviation


def own_asks(view: View) -> list[OwnAsk]:
    starts = [at for at, event in enumerate(view.events) if type(event) is ev.Asked]
    return [
        OwnAsk(move, Ask(event.target, event.wanted), start, end)
        for move, (start, end) in enumerate(pairwise([*starts, len(view.events)]), 1)
        if isinstance(event := view.events[start], ev.Asked) and event.player == view.seat
    ]


def in_public(view: View, events: int) -> View:
    """What a spectator had seen after this many events."""
    return View.before_the_deal(view.rules, view.players, None).after(view.events[:events])


def judge(view: View, own: OwnAsk) -> Finding:
    """The ask is judged on what came before it. Later events only say how it turned out."""
    before, outcome = view.at(own.start), view.events[own.start : own.end]
    odds, legal, rank = deduce(before), before.legal_asks(), own.ask.wanted
    chance = odds.holds(*own.ask)
    sure = [ask for ask in legal if odds.least(*ask)] if chance < 1 else []
    all_hopeless = not any(odds.most(*ask) for ask in legal)
    doubtful = bool(sure) or (chance == 0 and not all_hopeless)
    lucky = any(type(event) is ev.Showed for event in outcome)
    holds_on = not any(type(event) is ev.Booked and event.book == rank for event in outcome)
    gave_away = holds_on and _gave_away(view, before, own)
    return Finding(
        own,
        chance,
        odds.exact,
        caught=sum(len(event.cards) for event in outcome if type(event) is ev.HandedOver),
        lucky_draw=deduce(before.after(outcome[:2])).next_card(rank) if lucky else None,
        passed_over=max(sure, key=lambda ask: odds.least(*ask), default=None),
        all_hopeless=all_hopeless,
        expert_too=doubtful and own.ask in expert_choices(before),
        holds_on=holds_on,
        gave_away=gave_away,
        taken=_taken(view, own) if gave_away else None,
    )


def _gave_away(view: View, before: View, own: OwnAsk) -> bool:
    assert view.seat is not None
    if not before.ocean_size and sum(map(bool, before.hand_sizes)) <= 2:
        return False  # The only other hand knows this one: it is every card that they lack.
    known, now_known = (
        certainties(in_public(view, events)).least(view.seat, own.ask.wanted)
        for events in (own.start, own.end)
    )
    return now_known > known


def _taken(view: View, own: OwnAsk) -> Taken | None:
    move, rank = own.move, own.ask.wanted
    for event in view.events[own.end :]:
        match event:
            case ev.Asked():
                move += 1
            case ev.Booked(view.seat, book) if book == rank:
                break
            case ev.HandedOver(view.seat, asker, cards) if cards[0].rank == rank:
                return Taken(move, asker, len(cards))
    return None


def totals(findings: Sequence[Finding]) -> Totals:
    chances = [float(finding.chance) for finding in findings]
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
        "hopeless": (f for f in slips if f.hopeless),
        "taken": sorted(taken, key=lambda f: -taken[f]),
        "lucky": sorted((f for f in surprises if f.caught), key=lambda f: -f.luck),
        "unlucky": sorted((f for f in surprises if not f.caught), key=lambda f: f.luck),
        "lucky_draw": (f for f in findings if f.lucky_draw is not None and f.lucky_draw < 1),
        "sure": sorted((f for f in findings if f.chance == 1), key=lambda f: -f.caught),
    }
    chosen: dict[int, Moment] = {}
    for kind, candidates in kinds.items():
        finding = next((f for f in candidates if f.own.move not in chosen), None)
        if finding and len(chosen) < MOMENTS:
            chosen[finding.own.move] = Moment(kind, finding)
    return [chosen[move] for move in sorted(chosen)]
