"""Runs a tournament: in this process while that is quicker, and otherwise on every core."""

import os
import time
from collections.abc import Generator
from concurrent.futures import BrokenExecutor
from contextlib import closing
from importlib.util import find_spec

from ...engine import Refusal, Rules
from ...engine.rules import STANDARD
from ..guard import MOVE_SECONDS
from .progress import Report, progress_bar
from .result import Result
from .schedule import Entries, Schedule
from .tally import Tally

MAX_GAMES = 10_000_000
VISITOR_GAMES = 2_000
TRIAL_SECONDS = 0.2  # played here first, to learn how long a deal takes
BATCH_SECONDS = 0.25
WORTH_WORKERS_SECONDS = 3.0


def tournament(
    bots: Entries,
    games: int = 1000,
    seed: int | str = 0,
    rules: Rules = STANDARD,
    workers: int | None = None,
    progress: bool | Report = True,
    move_seconds: float = MOVE_SECONDS,
) -> Result:
    """Play bots against each other, one for each seat: `tournament([my_bot, bots.memory])`.

    Every deal is played once from each seat. Interrupt it to get the results so far.

    Its arguments, with their defaults, are:

    - `bots` (required): One for each seat: functions, `(name, function)` pairs, or a dict. Repeat
      one to fill a table. Repeated names are numbered.
    - `games` (1000): At most 10,000,000. Rounded up to a multiple of the seats, and the result says
      so.
    - `seed` (0): A whole number or text. The same seed gives the same games.
    - `rules` (`Rules()`): The game to play.
    - `workers` (`None`): Processes, up to twice the cores. `None` uses every core once more than 3
      s of play remain.
    - `progress` (`True`): A bar in a notebook or a terminal, `False`, or a function of the games
      played and the total.
    - `move_seconds` (5): The longest that one move may take.

    Ctrl-C, or Jupyter's stop button, returns the deals finished so far, with `stopped` set. Under
    Voila a run gets one core and at most 2,000 games, and a result that was capped says so.

    In Literature, list 6 or 8 bots: alternate ones are a team, as in
    `[bots.memory, bots.random] * 3`. The whole table moves round a seat for each game of a deal.
    Each bot gets its team's share, so par is 50%, and its fault forfeits the game for its team.
    """
    schedule = Schedule.of(bots, seed, rules, move_seconds)
    if type(games) is not int or not 1 <= games <= MAX_GAMES:
        raise Refusal.as_is(f"games must be a whole number from 1 to {MAX_GAMES:,}, not {games!r}.")
    if workers is not None and (type(workers) is not int or workers < 1):
        raise Refusal.as_is(f"workers must be 1 or more, or None for every core, not {workers!r}.")

    seats, remarks = schedule.seats, []
    deals = -(-games // seats)
    visiting = "VOILA_REQUEST_URL" in os.environ
    if visiting and deals * seats > VISITOR_GAMES:
        deals = VISITOR_GAMES // seats
        remarks.append(
            f"This server is shared, so a run gets one core and at most {VISITOR_GAMES:,} games. "
            "JupyterLab has no such limit."
        )
    elif visiting and (workers or 1) > 1:
        remarks.append("This server is shared, so a run gets one core.")
    if deals * seats > games:
        remarks.append(f"Rounded up from {games:,}, so that every bot has every seat equally.")

    tally = Tally.empty(schedule)
    try:
        with (
            progress_bar(progress) as report,
            closing(_batches(schedule, deals, 1 if visiting else workers)) as batches,
        ):
            for batch in batches:
                tally += batch
                report(tally.deals * seats, deals * seats)
                if tally.halted:
                    break
    except KeyboardInterrupt:
        remarks.append(f"Stopped early, after {tally.deals * seats:,} of {deals * seats:,} games.")
    except BrokenExecutor:
        remarks.append("Stopped because a worker process died. Did a bot use up the memory?")
    return Result(schedule, tally, tuple(remarks), stopped=tally.deals < deals)


def _batches(schedule: Schedule, deals: int, workers: int | None) -> Generator[Tally, None, None]:
    """The tallies of all the deals, in order."""
    done, began = 0, time.monotonic()
    may_share = workers != 1 and find_spec("joblib") is not None
    while done < deals:
        yield Tally.of(schedule, [done])
        done += 1
        spent = time.monotonic() - began
        repays = spent > TRIAL_SECONDS and spent / done * (deals - done) > WORTH_WORKERS_SECONDS
        if may_share and done < deals and (workers or repays):
            size = max(1, int(BATCH_SECONDS * done / max(spent, 0.001)))
            from .workers import shared  # only now, since it loads joblib

            with closing(shared(schedule, range(done, deals), size, workers)) as batches:
                for batch in batches:
                    done += batch.deals
                    yield batch
            may_share = False
