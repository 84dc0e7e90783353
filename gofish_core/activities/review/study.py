"""What has been worked out so far about one seat's asks."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...engine import View
from ..advice import figures
from ..board.ready_odds import SPELL
from .findings import Finding, OwnAsk, judge, own_asks
from .swings import Swing, WeighedAsk, swings

Work = Callable[[], None]


class Study:
    """Filled by chores, on any thread. Each change puts in a whole new mapping."""

    def __init__(self, view: View) -> None:
        from ...analysis.families import family  # Only a page with a review open loads it.

        self.view, self.asks = view, own_asks(view)
        self.covered = family(view.rules).is_modelled
        self.findings: dict[OwnAsk, Finding] = {}
        self.choices: dict[OwnAsk, WeighedAsk] = {}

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

    def chore(self, current: OwnAsk | None) -> Work | None:
        def run() -> None:
            stop = time.monotonic() + SPELL
            while work := self._next_work(current):
                work()
                if time.monotonic() >= stop:
                    return

        return run if self._next_work(current) else None

    def _next_work(self, current: OwnAsk | None) -> Work | None:
        wanted = [current] if current else []
        for own in wanted if self.covered else [*wanted, *self.asks]:
            if own not in self.findings:
                return partial(self._judge, own)
        if not self.covered:
            return None
        for own in (*wanted, *self.asks):
            if own not in self.choices:
                return partial(self._begin, own)
        if current and not self.choices[current].final:
            return partial(self._narrow, self.choices[current], wanted=True)
        # One at a time, since an analysis that is under way holds megabytes. The end matters most.
        choice = next((it for own in self.asks[::-1] if (it := self.choices[own]).unsettled), None)
        return partial(self._narrow, choice) if choice else None

    def _judge(self, own: OwnAsk) -> None:
        self.findings = {**self.findings, own: judge(self.view, own)}

    def _begin(self, own: OwnAsk) -> None:
        from ...analysis import begin

        view = self.view.at(own.start)
        self._keep(WeighedAsk(own, figures.ready(view) or begin(view)))

    def _narrow(self, choice: WeighedAsk, wanted: bool = False) -> None:
        from ...analysis import begin
        from ...analysis.slices import Slices

        analysis, recount = choice.analysis, choice.recount
        if analysis.final:
            recount = recount.narrowed() if recount else Slices(analysis.view, seed=1).analysis(0)
        elif (shown := figures.ready(analysis.view)) and shown.deals > analysis.deals:
            analysis = shown  # the comparison has done this work
        else:
            analysis = analysis.narrowed()
        choice = replace(choice, analysis=analysis, recount=recount)
        if not (choice.unsettled or wanted):
            choice = replace(choice, analysis=analysis.resuming_from(partial(begin, analysis.view)))
        self._keep(choice)

    def _keep(self, choice: WeighedAsk) -> None:
        self.choices = {**self.choices, choice.own: choice}
