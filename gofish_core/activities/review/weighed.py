"""An ask that was made, weighed against those that could have been."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ...engine import Ask
from ..questions.best import right_asks
from .findings import OwnAsk

if TYPE_CHECKING:
    from ...analysis import Analysis

WORTH_A_MARK = 0.03  # the summary lists only the wrong asks that cost this much
STEADY = 0.06  # a margin that is narrow enough for the curve


@dataclass(frozen=True)
class WeighedAsk:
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

    @property
    def margin(self) -> float:
        return self.analysis.margin(self.own.ask) or 0

    @property
    def unsettled(self) -> bool:
        """Could more work steady the curve, or show that the choice mattered?"""
        analysis = self.analysis
        return not self.final and (
            self.margin > STEADY
            or self.cost(self.own.ask) >= WORTH_A_MARK
            or len(analysis.best) < len(analysis.asks)
        )
