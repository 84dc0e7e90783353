"""What is known of each ask in one position."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ..deduction import Chance
from ..engine import Ask, IllegalMove, View
from .families import family


class Method(StrEnum):
    """What the chance of winning assumes."""

    SOLVED = "solved"  # you play your best from here on
    PLAYED_OUT = "played_out"  # everyone plays as `memory` after this ask, you too
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Analysis:
    view: View = field(repr=False)
    method: Method
    best: tuple[Ask, ...]  # the asks that can't be told from the top
    _wins: Mapping[Ask, Chance] = field(default_factory=dict, hash=False)
    _margins: Mapping[Ask, float] = field(default_factory=dict, hash=False, repr=False)
    deals: int = 0  # played out, for each ask
    _next: "Callable[[], Analysis] | None" = field(default=None, compare=False, repr=False)
    _catches: Mapping[Ask, Chance] = field(default_factory=dict, hash=False, repr=False)
    _fits: bool = field(default=True, repr=False)

    @property
    def asks(self) -> tuple[Ask, ...]:
        return tuple(self.view.legal_asks())

    @property
    def ranked(self) -> tuple[Ask, ...]:
        """The asks, with the highest chance of winning first."""
        return tuple(sorted(self.asks, key=lambda ask: -self._wins.get(ask, 0)))

    @property
    def solved(self) -> bool:
        return self.method is Method.SOLVED

    @property
    def exact(self) -> bool:
        """Is it solved, from the very hands with which the assumed bot could have played so far?"""
        return self.solved and self._fits

    @property
    def top(self) -> Chance | None:
        """The highest chance of winning."""
        return max(self._wins.values(), default=None)

    def catches(self, ask: Ask) -> Chance:
        """The chance of getting cards: as in the tree if the position is solved, else inferred."""
        ask = legal(self.view, ask)
        if self._catches:
            return self._catches[ask]
        return family(self.view.rules).catches(self.view, ask)

    def wins(self, ask: Ask) -> Chance | None:
        """The chance of winning after this ask, with a tie split between its winners."""
        return self._wins.get(legal(self.view, ask))

    def margin(self, ask: Ask) -> float | None:
        """How far `wins` may be out, 19 times in 20, by the luck of the games played out."""
        return self._margins.get(legal(self.view, ask))

    def cost(self, ask: Ask) -> Chance | None:
        """How much less often this ask wins than the top one."""
        top, wins = self.top, self.wins(ask)
        return None if top is None or wins is None else top - wins

    @property
    def final(self) -> bool:
        return self._next is None

    def narrowed(self) -> "Analysis":
        """The analysis after one more slice of work."""
        return self._next() if self._next else self

    def resuming_from(self, start: "Callable[[], Analysis]") -> "Analysis":
        """The same figures without the memory that narrows them, so `narrowed` starts again."""
        return self if self.final else replace(self, _next=start)


def legal(view: View, ask: Ask) -> Ask:
    """The ask as the engine writes it. Raises `IllegalMove` unless the view's seat may make it."""
    if not isinstance(ask, tuple) or len(ask) != len(Ask._fields):
        raise IllegalMove.as_is(f"An ask looks like Ask(1, 'K'), not like {ask!r}.")
    assert view.seat is not None
    ask = Ask(ask[0], view.rules.asking.read_in_deck(ask[1]))
    view.rules.asking.check(ask, view.seat, view.hand, view.hand_sizes)
    return ask
