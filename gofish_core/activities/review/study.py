"""What has been worked out so far about one seat's asks."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...engine import View
from ..advice import figures
from ..board.ready_odds import SPELL
from .findings import Finding, OwnAsk, judge, own_asks
from .habits import Habits, NotWeighed, Opening
from .weighed import WeighedAsk

Work = Callable[[], None]


class Study:
    """Filled by chores, on any thread. Each change puts in a whole new mapping."""

    def __init__(self, view: View) -> None:
        from ...analysis.families import family  # Only a page with a review open loads it.

        self.view, self.asks = view, own_asks(view)
        self.covered = family(view.rules).is_modelled
        self.findings: dict[OwnAsk, Finding] = {}
        self.choices: dict[OwnAsk, WeighedAsk] = {}
        self.habits = Habits(view, self.asks if self.covered else [])
        self.opening: Opening | None = None  # set once, so that it never changes under the reader

    @property
    def marked(self) -> list[OwnAsk]:
        return sorted(own for own, choice in self.choices.items() if choice.marked)

    @property
    def done(self) -> bool:
        return self._next_work(None) is None

    def chore(self, current: OwnAsk | None) -> Work | None:
        def run() -> None:
            stop = time.monotonic() + SPELL
            while work := self._next_work(current):
                work()
                if time.monotonic() >= stop:
                    return

        return run if self._next_work(current) else None

    def _next_work(self, current: OwnAsk | None) -> Work | None:
        if current and self.covered and current not in self.choices:
            return partial(self._begin, current)
        if current and current not in self.findings:
            return partial(self._judge, current)
        if current and self.covered and not self.choices[current].final:
            return partial(self._narrow, self.choices[current], wanted=True)
        if self.opening is None:
            return self._open
        begun, begin = (self.choices, self._begin) if self.covered else (self.findings, self._judge)
        if own := next((it for it in self.asks if it not in begun), None):
            return partial(begin, own)
        # One at a time, since an analysis that is under way holds megabytes. The end matters most.
        unsettled = [own for own, choice in self.choices.items() if choice.unsettled]
        return partial(self._narrow, self.choices[max(unsettled)]) if unsettled else None

    def _open(self) -> None:
        try:
            self.opening = self.habits.opening(self.choices)
        except NotWeighed as needed:
            (own,) = needed.args
            if own not in self.choices:
                return self._begin(own)
            self._narrow(self.choices[own], wanted=True)

    def _judge(self, own: OwnAsk) -> None:
        catches = self.choices[own].analysis.catches(own.ask) if self.covered else None
        self.findings = {**self.findings, own: judge(self.view, own, catches)}

    def _begin(self, own: OwnAsk) -> None:
        from ...analysis import begin

        view = self.view.at(own.start)
        self._keep(WeighedAsk(own, figures.ready(view) or begin(view)))

    def _narrow(self, choice: WeighedAsk, wanted: bool = False) -> None:
        from ...analysis import begin
        from ...analysis.slices import Slices

        analysis, recount = choice.analysis, choice.recount
        if wanted and not analysis.final and (narrow := figures.chore(analysis.view)):
            narrow()  # there, so that the comparison needn't play the same games again
        if analysis.final:
            recount = recount.narrowed() if recount else Slices(analysis.view, seed=1).analysis(0)
        elif (shown := figures.ready(analysis.view)) and (wanted or shown.deals > analysis.deals):
            analysis = shown
        else:
            analysis = analysis.narrowed()
        choice = replace(choice, analysis=analysis, recount=recount)
        if not (choice.unsettled or wanted):
            choice = replace(choice, analysis=analysis.resuming_from(partial(begin, analysis.view)))
        self._keep(choice)

    def _keep(self, choice: WeighedAsk) -> None:
        self.choices = {**self.choices, choice.own: choice}
