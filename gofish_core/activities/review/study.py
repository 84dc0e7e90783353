"""What has been worked out so far about one seat's asks."""

import time
from collections.abc import Callable
from functools import partial

from ... import analysis
from ...analysis.families import family
from ...engine import View
from ..board.ready_odds import SPELL
from .findings import Finding, OwnAsk, judge, own_asks
from .swings import Choice, Swing, most_in_need, swings

Step = Callable[[], None]


class Study:
    """Filled by chores, on any thread. Each change puts in a whole new mapping."""

    def __init__(self, view: View) -> None:
        self.view, self.asks = view, own_asks(view)
        self.covered = family(view.rules).is_modelled
        self.findings: dict[OwnAsk, Finding] = {}
        self.choices: dict[OwnAsk, Choice] = {}

    @property
    def swings(self) -> list[Swing]:
        """Empty until every ask has a first figure."""
        choices = self.choices
        whole = len(choices) == len(self.asks)
        return swings(self.view, [choices[own] for own in self.asks]) if whole else []

    @property
    def marked(self) -> list[OwnAsk]:
        return sorted(own for own, choice in self.choices.items() if choice.marked)

    @property
    def done(self) -> int:
        """How many asks need no more work."""
        if self.covered:
            return sum(not choice.unsettled for choice in self.choices.values())
        return len(self.findings)

    def chore(self, current: OwnAsk | None) -> Step | None:
        def work() -> None:
            stop = time.monotonic() + SPELL
            while step := self._next_step(current):
                step()
                if time.monotonic() >= stop:
                    return

        return work if self._next_step(current) else None

    def keep(self, own: OwnAsk, figures: analysis.Analysis) -> None:
        """Take these figures, unless better ones are here already."""
        known = self.choices.get(own)
        if known is None or known.analysis.deals < figures.deals:
            self.choices = {**self.choices, own: Choice(own, figures)}

    def _next_step(self, current: OwnAsk | None) -> Step | None:
        wanted = [current] if current else []
        for own in wanted if self.covered else [*wanted, *self.asks]:
            if own not in self.findings:
                return partial(self._judge, own)
        if not self.covered:
            return None
        for own in (*wanted, *self.asks):
            if own not in self.choices:
                return partial(self._begin, own)
        if current and not self.choices[current].analysis.final:
            return partial(self._narrow, self.choices[current])
        choice = most_in_need(self.choices)
        return partial(self._narrow, choice) if choice else None

    def _judge(self, own: OwnAsk) -> None:
        self.findings = {**self.findings, own: judge(self.view, own)}

    def _begin(self, own: OwnAsk) -> None:
        self.keep(own, analysis.begin(self.view.at(own.start)))

    def _narrow(self, choice: Choice) -> None:
        self.keep(choice.own, choice.analysis.narrowed())
