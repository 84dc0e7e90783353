"""A progress bar for a notebook or a terminal, which leaves nothing behind."""

import builtins
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Report = Callable[[int, int], object]  # games played, and games in all

REDRAW_SECONDS = 0.25
_CELLS = 20


@contextmanager
def progress_bar(progress: bool | Report) -> Iterator[Report]:
    if callable(progress):
        yield progress
        return
    draw = _screen() if progress else lambda _: None
    drawn = time.monotonic()

    def report(done: int, games: int) -> None:
        nonlocal drawn
        if time.monotonic() - drawn >= REDRAW_SECONDS:
            drawn = time.monotonic()
            bar = "#" * (_CELLS * done // games)
            draw(f"[{bar:.<{_CELLS}}] {done:,} of {games:,} games. Interrupt to stop here.")

    try:
        yield report
    finally:
        draw("")


def _screen() -> Callable[[str], object]:
    display = getattr(builtins, "display", None)  # a notebook provides it
    if display and hasattr(getattr(builtins, "get_ipython", object)(), "kernel"):
        # It starts and ends empty, so a saved notebook is the same however long the run took.
        spot = display({"text/plain": ""}, raw=True, display_id=True)
        return lambda text: spot.update({"text/plain": text}, raw=True)
    if sys.stderr and sys.stderr.isatty():
        return lambda text: print(f"\r{text:79}\r", end="", file=sys.stderr, flush=True)
    return lambda _: None
