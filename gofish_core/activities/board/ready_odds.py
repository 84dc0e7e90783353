"""Odds for pages. A page draws what is ready, and leaves the counting of the rest to a chore.

They weigh every ask that somebody chose. Where nobody chose, they are the plain count.
"""

import sys
import time
from collections.abc import Callable, Hashable, Iterable

from ...deduction import Cause, Difference, Odds, deduce, difference, infer
from ...deduction.percent import figure
from ...engine import View
from ...render.knowledge import OCEAN
from ..result_cache import ResultCache

# Seconds of counting between redraws. A browser has one thread, so there a click waits for it.
SPELL = 0.02 if sys.platform == "emscripten" else 0.2

Moment = tuple[View, int]  # a view, and how many of its events to count
Square = tuple[int, str]

_odds: ResultCache[Odds] = ResultCache(200)
_differences: ResultCache[Difference] = ResultCache(200)


def _key(view: View, events: int, square: Square | None = None) -> Hashable:
    return view.rules, view.players, view.seat, view.scripted, view.events[:events], square


def ready(view: View, events: int) -> Odds | None:
    return _odds.get(_key(view, events))


def ready_difference(view: View, square: Square) -> Difference | None:
    """The square's plain count, and why its figure is another."""
    return _differences.get(_key(view, len(view.events), square))


def counting(moments: Iterable[Moment]) -> Callable[[], None] | None:
    """A chore that counts the first few of these that aren't ready, or None if all are."""
    missing = [moment for moment in moments if ready(*moment) is None]

    def count() -> None:
        stop = time.monotonic() + SPELL
        for view, events in missing:
            _odds.put(_key(view, events), infer(view.at(events)))
            if time.monotonic() > stop:
                return

    return count if missing else None


def for_grid(view: View, before: int, square: Square | None) -> Callable[[], None] | None:
    """The next chore for a grid that marks what changed since the event `before`."""
    now = len(view.events)
    if count := counting([(view, now), (view, before)]):
        return count
    if square is None or ready_difference(view, square):
        return None

    def explain() -> None:
        _differences.put(_key(view, now, square), _difference(view, *square))

    return explain


def _difference(view: View, place: int, rank: str) -> Difference:
    if place != OCEAN:
        return difference(view, place, rank)
    counted, inferred = deduce(view).next_card(rank), infer(view).next_card(rank)
    alike = figure(counted) == figure(inferred)
    return Difference(counted, inferred, Cause.NONE if alike else Cause.ALL_ASKS)
