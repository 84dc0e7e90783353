"""An ask played again and again, to set beside its computed figure."""

import time
from collections.abc import Iterator
from threading import Lock
from typing import NamedTuple

from ...deduction import Chance
from ...engine import Ask, View
from ..result_cache import ResultCache
from .figures import Chore

COLUMNS = {100: 20, 1000: 50}  # of dots, for each number of games on offer
SPELL = 0.05  # seconds of play between redraws


class Run(NamedTuple):
    view: View
    ask: Ask
    games: int
    seed: int


class _Playing:
    def __init__(self, coming: Iterator[Chance]) -> None:
        self.coming, self.lock = coming, Lock()
        self.shares: tuple[Chance, ...] = ()


_runs: ResultCache[_Playing] = ResultCache(64)


def played(run: Run) -> tuple[Chance, ...]:
    """The share of the win in each game so far."""
    playing = _runs.get(run)
    return playing.shares if playing else ()


def chore(run: Run) -> Chore | None:
    def play() -> None:
        from ...analysis import trials

        playing = _runs.get(run) or _runs.put(run, _Playing(trials(run.view, run.ask, run.seed)))
        with playing.lock:
            stop = time.monotonic() + SPELL
            while len(playing.shares) < run.games and time.monotonic() < stop:
                playing.shares += (next(playing.coming),)

    return play if len(played(run)) < run.games else None


class TrialTotals(NamedTuple):
    counts: dict[str, int]  # of games won, tied and lost
    dots: dict[str, str]  # an SVG path for each of those
    share: float
    columns: int
    rows: int


def tally(run: Run) -> TrialTotals:
    shares, columns = played(run), COLUMNS[run.games]
    dots: dict[str, list[str]] = {"won": [], "tied": [], "lost": []}
    for game, share in enumerate(shares):
        result = "won" if share == 1 else "tied" if share else "lost"
        dots[result].append(f"M{game % columns} {game // columns}h0")
    return TrialTotals(
        {result: len(its) for result, its in dots.items()},
        {result: "".join(its) for result, its in dots.items()},
        float(sum(shares) / max(len(shares), 1)),
        columns,
        run.games // columns,
    )
