"""A seat's chance of winning from ask to ask, and how much of each change was its own choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from ...bots.simple import best_remembered
from ...engine import Ask, View
from ..questions.best import right_asks
from .findings import OwnAsk

if TYPE_CHECKING:
    from ...analysis import Analysis

WORTH_A_MARK = 0.03  # the summary lists only the wrong asks that cost this much
STEADY = 0.06  # a margin that is narrow enough for the curve


@dataclass(frozen=True)
class WeighedAsk:
    """One ask, beside the others that could have been made."""

    own: OwnAsk
    analysis: "Analysis"
    # Played out again on other deals: among a whole game's asks, one gap is often a fluke.
    recount: "Analysis | None" = None

    def wins(self, ask: Ask) -> float:
        return float(self.analysis.wins(ask) or 0)

    def cost(self, ask: Ask) -> float:
        return float(self.analysis.cost(ask) or 0)

    @cached_property
    def trailing(self) -> frozenset[Ask]:
        """The wrong asks that cost enough to point out."""
        right = right_asks(self.analysis)
        wrong = (ask for ask in self.analysis.asks if right and ask not in right)
        return frozenset(ask for ask in wrong if self.cost(ask) >= WORTH_A_MARK)

    @property
    def final(self) -> bool:
        if self.trailing and not self.analysis.solved:
            return self.recount is not None and self.recount.final
        return self.analysis.final

    @cached_property
    def beaten(self) -> frozenset[Ask]:
        """The asks that another is clearly better than."""
        if self.recount is None or not self.final:
            return self.trailing if self.final else frozenset()
        again = WeighedAsk(self.own, self.recount)
        lead = again.wins(self.better)
        return frozenset(ask for ask in self.trailing if lead - again.wins(ask) >= WORTH_A_MARK)

    @property
    def marked(self) -> bool:
        return self.own.ask in self.beaten

    @property
    def better(self) -> Ask:
        return self.analysis.ranked[0]

    @cached_property
    def insight(self) -> bool:
        """Was this a best ask, where every likeliest catch was clearly worse?"""
        if not self.beaten or self.own.ask not in right_asks(self.analysis):
            return False
        catches = {ask: self.analysis.catches(ask) for ask in self.analysis.asks}
        return all(ask in self.beaten for ask in catches if catches[ask] == max(catches.values()))

    @property
    def margin(self) -> float:
        return self.analysis.margin(self.own.ask) or 0

    @property
    def after(self) -> float:
        return self.wins(self.own.ask)

    @cached_property
    def before(self) -> float:
        """The chance with the ask that earlier figures assumed, so that luck evens out."""
        if self.analysis.solved:
            return self.wins(self.better)
        if not self.beaten:
            return self.after  # any gap between the asks may be the play-outs' own noise
        return fmean(map(self.wins, best_remembered(self.analysis.view)))

    @property
    def unsettled(self) -> bool:
        """Could more work steady the curve, or show that the choice mattered?"""
        analysis = self.analysis
        return not self.final and (
            self.margin > STEADY
            or self.cost(self.own.ask) >= WORTH_A_MARK
            or len(analysis.best) < len(analysis.asks)
        )


class Swing(NamedTuple):
    """From just before one ask to just before the next, or to the result."""

    choice: WeighedAsk
    reached: float
    method_changes: bool

    @property
    def chosen(self) -> float:
        return self.choice.after - self.choice.before

    @property
    def luck(self) -> float:
        """The cards, and what the others did. Figures of two methods can't be subtracted."""
        return 0 if self.method_changes else self.reached - self.choice.after

    @property
    def method_step(self) -> float:
        return self.reached - self.choice.after if self.method_changes else 0


def swings(view: View, choices: Sequence[WeighedAsk]) -> list[Swing]:
    """`view` is of the finished game, and `choices` are all of its seat's."""
    steps = [
        Swing(choice, following.before, choice.analysis.method is not following.analysis.method)
        for choice, following in pairwise(choices)
    ]
    share = 1 / len(view.winners) if view.seat in view.winners else 0
    return [*steps, Swing(choices[-1], share, False)] if choices else []
