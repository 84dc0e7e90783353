"""Play-outs as a chain of analyses, each one slice of work further on than the last."""

from functools import lru_cache, partial
from itertools import islice
from threading import Lock

from ..engine import View
from .playouts import Estimates, narrowing
from .result import Analysis, Method


class Slices:
    """Each is played only once, whichever page or thread asks for it."""

    def __init__(self, view: View, seed: int = 0) -> None:
        self._view, self._seed, self._lock = view, seed, Lock()
        self._done: list[Estimates] = []
        self._coming = narrowing(view, seed)

    def analysis(self, index: int) -> Analysis:
        figures = self._done[index] if index < len(self._done) else self._played(index)
        further = None if figures.done else partial(self.analysis, index + 1)
        wins, margins = figures.wins, figures.margins
        return Analysis(
            self._view, Method.PLAYED_OUT, figures.best, wins, margins, figures.deals, further
        )

    def _played(self, index: int) -> Estimates:
        with self._lock:
            try:
                if index == len(self._done):
                    self._done.append(next(self._coming))
            except BaseException:  # an interrupted generator never goes on
                self._coming = islice(narrowing(self._view, self._seed), index, None)
                raise
            if self._done[-1].done:
                self._coming = iter(())  # frees its deals
        return self._done[index]


@lru_cache(maxsize=3)  # one that is left half done still holds its count of the deals
def slices_of(view: View) -> Slices:
    return Slices(view)
