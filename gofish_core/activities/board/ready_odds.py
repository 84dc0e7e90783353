"""Odds for pages. A page draws what is ready, and leaves the counting of the rest to a chore.

They weigh every ask that somebody chose. Where nobody chose, they are the plain count.
"""

import sys
import time
from collections.abc import Callable, Iterable
from threading import Lock

from ...deduction import Cause, Difference, Odds, deduce, difference, infer
from ...deduction.percent import figure
from ...engine import View
from ...render.knowledge import OCEAN

KEPT = 200
# Seconds of counting between redraws. A browser has one thread, so there a click waits for it.
SPELL = 0.02 if sys.platform == "emscripten" else 0.2

Moment = tuple[View, int]  # a view, and how many of its events to count
Square = tuple[int, str]

_ready: dict[object, Odds | Difference] = {}
_lock = Lock()


def _key(view: View, events: int, square: Square | None = None) -> object:
    return view.rules, view.players, view.seat, view.scripted, view.events[:events], square


def _kept(key: object) -> Odds | Difference | None:
    with _lock:
        if (found := _ready.pop(key, None)) is not None:
            _ready[key] = found
        return found


def _keep(key: object, found: Odds | Difference) -> None:
    with _lock:
        _ready[key] = found
        if len(_ready) > KEPT:
            del _ready[next(iter(_ready))]


def ready(view: View, events: int) -> Odds | None:
    found = _kept(_key(view, events))
    return found if isinstance(found, Odds) else None


def ready_difference(view: View, square: Square) -> Difference | None:
    """The square's plain count, and why its figure is another."""
    found = _kept(_key(view, len(view.events), square))
    return found if isinstance(found, Difference) else None


def counting(moments: Iterable[Moment]) -> Callable[[], None] | None:
    """A chore that counts the first few of these that aren't ready, or None if all are."""
    missing = [moment for moment in moments if ready(*moment) is None]

    def count() -> None:
        stop = time.monotonic() + SPELL
        for view, events in missing:
            _keep(_key(view, events), infer(view.at(events)))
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
    return lambda: _keep(_key(view, now, square), _difference(view, *square))


def _difference(view: View, place: int, rank: str) -> Difference:
    if place != OCEAN:
        return difference(view, place, rank)
    counted, inferred = deduce(view).next_card(rank), infer(view).next_card(rank)
    alike = figure(counted) == figure(inferred)
    return Difference(counted, inferred, Cause.NONE if alike else Cause.ALL_ASKS)
