"""Whether the chances of `infer` come true against each bot, and how long it takes in CPU time.

    uv run python benchmarks/inference.py [GAMES [PLAYERS]]

Seat 0 plays as `memory`, and is not told who the others are. The positions are a sample of those
in which it is about to ask.
"""

import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import fmean, quantiles
from typing import NamedTuple

from gofish_core import Game, bots, deduce, infer
from gofish_core.bots.recall import recall
from gofish_core.deduction.ranks.position import position_of

WORST_GAP, P99_MS = 0.08, 300
LEAST_GAIN = {"memory": 0.06, "random": -0.02}  # in Brier score, as a share of the count's
LIKELY = 0.4
OPPONENTS = bots.memory, bots.expert, bots.forgetful, bots.random
GAMES, POSITIONS_A_GAME = 300, 4
FIRST_SEED = 500_000  # the styles were fitted and chosen on seeds below 10,000


class Forecast(NamedTuple):
    """Whether one opponent holds one of seat 0's ranks, where that is uncertain."""

    counted: float
    inferred: float
    true: bool
    shown: bool  # the table knows that seat 0 holds the rank


def positions(players: int, opponent: bots.Bot, seed: int) -> list[Game]:
    game, rng, seen = Game.deal(players, seed), Random(seed), []
    while (seat := game.turn) is not None:
        if seat == 0:
            seen.append(game)
        game = game.play((opponent if seat else bots.memory)(game.view(seat), rng))
    return rng.sample(seen, min(len(seen), POSITIONS_A_GAME))


def forecasts(game: Game, times: list[float]) -> Iterator[Forecast]:
    view = game.view(0)
    began = time.process_time()
    _kept = position_of(view)  # timed with `infer`, and then shared with the count
    inferred = infer(view)
    times.append(1000 * (time.process_time() - began))
    counted, shown = deduce(view), recall(view).holds[0]
    for player in view.opponents:
        for rank in view.ranks:
            if 0 < (count := float(counted.holds(player, rank))) < 1:
                true = rank in game.view(player).ranks
                yield Forecast(count, float(inferred.holds(player, rank)), true, rank in shown)


def meets_targets(players: int, opponent: bots.Bot, seeds: range) -> bool:
    times: list[float] = []
    games = (game for seed in seeds for game in positions(players, opponent, seed))
    made = [forecast for game in games for forecast in forecasts(game, times)]
    likely = [it for it in made if it.shown and it.counted >= LIKELY]
    true, counted, inferred = (
        fmean(getattr(it, field) for it in likely) for field in ("true", "counted", "inferred")
    )
    count_score = fmean((it.counted - it.true) ** 2 for it in made)
    gain = 1 - fmean((it.inferred - it.true) ** 2 for it in made) / count_score
    p99 = quantiles(times, n=100)[-1]
    name = opponent.__name__
    met = abs(inferred - true) <= WORST_GAP and gain >= LEAST_GAIN.get(name, gain) and p99 <= P99_MS
    print(
        f"| {players} | `{name}` | {len(likely)} | {true:.0%} | {counted:.0%} | {inferred:.0%} "
        f"| {len(made)} | {gain:+.1%} | {p99:.0f} |{'' if met else ' MISSED'}",
        flush=True,
    )
    return met


def main() -> int:
    games = int(sys.argv[1]) if sys.argv[1:] else GAMES
    print(f"Targets: within {WORST_GAP:.0%} of the truth, gains of {LEAST_GAIN}, {P99_MS} ms.")
    print("| Players | Against | Shown | Held | Count | `infer` | Uncertain | Gain | p99 ms |")
    seeds = range(FIRST_SEED, FIRST_SEED + games)
    tables = [int(players) for players in sys.argv[2:]] or [2, 3, 4]
    met = [meets_targets(players, bot, seeds) for players in tables for bot in OPPONENTS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
