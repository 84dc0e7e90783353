"""Shares deals out among processes, with joblib.

Workers first replay one deal. If they play it differently, a bot can't be sent to them, or joblib
is missing, the run stays in one process.
"""

import signal
import warnings
from collections.abc import Generator
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from pickle import PicklingError

from joblib import Parallel, cpu_count, delayed
from joblib.externals.loky import get_reusable_executor

from ..guard import guarding
from ..mistakes import Spot
from .faults import Fault
from .schedule import Schedule
from .tally import Tally


def shared(
    schedule: Schedule, deals: range, size: int, workers: int | None
) -> Generator[Tally, None, None]:
    """Tallies of `size` deals each, in order. None at all if workers would play differently."""
    workers = min(workers or cpu_count(), 2 * cpu_count())
    if workers == 1:
        return
    pool = Parallel(
        workers,
        return_as="generator",
        batch_size=1,
        # Ctrl-C reaches the workers too, but stopping them is this process's job.
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="joblib")  # about the jobs that a stop cancels
        try:
            if _travels_well(schedule, pool):
                starts = range(0, len(deals), size)
                jobs = (delayed(Tally.of)(schedule, deals[at : at + size]) for at in starts)
                spots: dict[Spot | None, Spot | None] = {None: None}
                for tally in pool(jobs):
                    faults = tuple(_located(schedule, fault, spots) for fault in tally.faults)
                    yield replace(tally, faults=faults)
        finally:
            # An idle worker holds memory, and the old code of a module that is then edited.
            get_reusable_executor(reuse=True).shutdown(kill_workers=True)


def _travels_well(schedule: Schedule, pool: Parallel) -> bool:
    """Not if a bot holds an open file, say, or picks from a set, whose order differs by process."""
    try:
        theirs = list(pool(delayed(_sample)(schedule) for _ in range(pool.n_jobs)))
    except (PicklingError, BrokenExecutor):
        return False
    ours = _sample(schedule)
    return all(sample == ours for sample in theirs)


def _located(schedule: Schedule, fault: Fault, spots: dict[Spot | None, Spot | None]) -> Fault:
    """Code loses its file's name on the way to a worker, so each new fault is repeated here."""
    if fault.spot not in spots:
        with guarding(schedule.bots, schedule.move_seconds) as guard:
            _, again = schedule.play(fault.number, guard)
        spots[fault.spot] = again.spot if again else fault.spot
    return replace(fault, spot=spots[fault.spot])


def _sample(schedule: Schedule) -> list[str]:
    return [schedule.replay(number).to_json() for number in range(schedule.seats)]
