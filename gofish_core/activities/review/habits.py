"""One of the coach's ideas that a seat used well, and one that it kept missing.

The coach picks the candidates, which is quick. The analysis then checks the few moves to be shown.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...bots import coaching
from ...bots.coaching import Evidence, Idea
from ...engine import Ask, View
from ..questions.best import right_asks
from ..questions.grounds import from_evidence
from .findings import OwnAsk
from .weighed import WeighedAsk

A_HABIT = 2  # moves, at least
MOVES_SHOWN = 3
MOVES_CHECKED = 5  # for each idea
IDEAS_CHECKED = 3

Choices = Mapping[OwnAsk, WeighedAsk]


class NotWeighed(Exception):
    """Its argument is an ask whose final figures the opening needs."""


class Moment(NamedTuple):
    """A move at which an idea told some asks from others."""

    own: OwnAsk
    evidence: Evidence
    better: Ask  # the coach's ask or, if the idea was followed, the one that was made


class Habit(NamedTuple):
    idea: Idea
    times: int
    moments: dict[OwnAsk, Moment]  # a few that the analysis bears out, in order


class Opening(NamedTuple):
    done_well: Habit | None
    to_change: Habit | None


class Habits:
    def __init__(self, view: View, asks: Sequence[OwnAsk]) -> None:
        self.followed: dict[Idea, list[Moment]] = {}
        self.missed: dict[Idea, list[Moment]] = {}
        # Mid-game moves first: by then there are clues, and the result is still open.
        for own in sorted(asks, key=lambda it: abs(it.start - len(view.events) / 2)):
            if verdict := coaching.judge(view.at(own.start), own.ask):
                for seen in verdict.follows:
                    self.followed.setdefault(seen.idea, []).append(Moment(own, seen, own.ask))
                if (slip := verdict.against) and verdict.instead:
                    self.missed.setdefault(slip.idea, []).append(Moment(own, slip, verdict.instead))

    def opening(self, choices: Choices) -> Opening:
        """Raises `NotWeighed` until `choices` has all that it needs."""
        to_change = self._to_change(choices)
        return Opening(self._done_well(choices, to_change), to_change)

    def _to_change(self, choices: Choices) -> Habit | None:
        """The coach's ask must be a right one where it is shown, and win more over all checked."""
        repeated = [idea for idea, moments in self.missed.items() if len(moments) >= A_HABIT]
        for idea in sorted(repeated, key=lambda it: -len(self.missed[it]))[:IDEAS_CHECKED]:
            shown: list[Moment] = []
            gains = []
            for moment in _clearest(self.missed[idea])[:MOVES_CHECKED]:
                if len(shown) < MOVES_SHOWN:
                    choice = _weighed(moment, choices)
                    gains.append(choice.wins(moment.better) - choice.wins(moment.own.ask))
                    shown += [moment] if gains[-1] > 0 and _holds(moment, choice) else []
            if len(shown) >= A_HABIT and sum(gains) > 0:
                return _habit(idea, len(self.missed[idea]), shown)
        return None

    def _done_well(self, choices: Choices, faulted: Habit | None) -> Habit | None:
        """A guess often avoids what an idea warns of, so such ideas come last."""
        times = {idea: len(moments) for idea, moments in self.followed.items()}
        usual = [idea for idea in times if times[idea] > len(self.missed.get(idea, ()))]
        usual = [idea for idea in usual if not faulted or idea != faulted.idea]
        slips = {moment.own for moments in self.missed.values() for moment in moments}
        for idea in sorted(usual, key=lambda it: (it.warns, -times[it]))[:IDEAS_CHECKED]:
            telling = [it for it in _clearest(self.followed[idea]) if it.own not in slips][:A_HABIT]
            if shown := [it for it in telling if _holds(it, _weighed(it, choices))]:
                return _habit(idea, times[idea], shown)
        return None


def _clearest(moments: list[Moment]) -> list[Moment]:
    return sorted(moments, key=lambda it: not it.evidence.moves)


def _habit(idea: Idea, times: int, shown: list[Moment]) -> Habit:
    return Habit(idea, times, {it.own: it for it in sorted(shown, key=lambda it: it.own)})


def _weighed(moment: Moment, choices: Choices) -> WeighedAsk:
    if (choice := choices.get(moment.own)) and choice.analysis.final:
        return choice
    raise NotWeighed(moment.own)


def _holds(moment: Moment, choice: WeighedAsk) -> bool:
    analysis = choice.analysis
    return moment.better in right_asks(analysis) and bool(from_evidence(analysis, moment.evidence))
