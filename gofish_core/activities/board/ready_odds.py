"""Odds for pages. A page draws what is ready, and leaves the counting of the rest to a chore."""

import sys
import time
from collections.abc import Callable, Iterable
from threading import Lock

from ...deduction import Odds, deduce
from ...engine import View

KEPT = 200
# Seconds of counting between redraws. A browser has one thread, so there a click waits for it.
SPELL = 0.02 if sys.platform == "emscripten" else 0.2

Moment = tuple[View, int]  # a view, and how many of its events to count

_ready: dict[object, Odds] = {}
_lock = Lock()


def _key(view: View, events: int) -> object:
    return view.rules, view.players, view.seat, view.events[:events]


def ready(view: View, events: int) -> Odds | None:
    key = _key(view, events)
    with _lock:
        if (odds := _ready.pop(key, None)) is not None:
            _ready[key] = odds
        return odds


def counting(moments: Iterable[Moment]) -> Callable[[], None] | None:
    """A chore that counts the first few of these that aren't ready, or None if all are."""
    missing = [moment for moment in moments if ready(*moment) is None]

    def count() -> None:
        stop = time.monotonic() + SPELL
        for view, events in missing:
            odds = deduce(view.at(events))
            with _lock:
                _ready[_key(view, events)] = odds
                if len(_ready) > KEPT:
                    del _ready[next(iter(_ready))]
            if time.monotonic() > stop:
                return

    return count if missing else None
