"""Whether the chances of `infer` come true against each bot, and how long it takes in CPU time.

    uv run python benchmarks/inference.py [GAMES [PLAYERS]]

Seat 0 plays as `memory`, and is not told who the others are. The positions are a sample of those
in which it is about to ask.
"""

import sys
import time
from collections.abc import Iterator
from math import hypot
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
GAMES, POSITIONS_A_GAME = 300, 3
MORE_IF_SHOWN = 3  # positions a game for the gap alone, skipped where they can't bear on it
FIRST_SEED = 600_000  # the styles were fitted and chosen on lower seeds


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
    return rng.sample(seen, min(len(seen), POSITIONS_A_GAME + MORE_IF_SHOWN))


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


def may_catch_a_shown_rank(game: Game) -> bool:
    view = game.view(0)
    holds, lacks = recall(view)
    return any(holds[0] - lacks[player] for player in view.opponents)


def forecasts_in_game(
    players: int, opponent: bots.Bot, seed: int, times: list[float]
) -> tuple[list[Forecast], list[Forecast]]:
    """Those for both targets, and those for the gap alone."""
    games = positions(players, opponent, seed)
    more = filter(may_catch_a_shown_rank, games[POSITIONS_A_GAME:])
    return (
        [it for game in games[:POSITIONS_A_GAME] for it in forecasts(game, times)],
        [it for game in more for it in forecasts(game, times)],
    )


def ratio(games: list[tuple[float, float]]) -> tuple[float, float]:
    """The ratio of two sums, and its standard error. Only whole games are independent."""
    above, below = map(sum, zip(*games, strict=True))
    value = above / below
    return value, hypot(*(top - value * bottom for top, bottom in games)) / below


def meets_targets(players: int, opponent: bots.Bot, seeds: range) -> bool:
    times: list[float] = []
    gaps, gains, likely, uncertain = [], [], [], 0
    for seed in seeds:
        made, extra = forecasts_in_game(players, opponent, seed, times)
        shown = [it for it in made + extra if it.shown and it.counted >= LIKELY]
        gaps.append((sum(it.inferred - it.true for it in shown), float(len(shown))))
        count_score = sum((it.counted - it.true) ** 2 for it in made)
        gains.append((count_score - sum((it.inferred - it.true) ** 2 for it in made), count_score))
        likely += shown
        uncertain += len(made)
    true, counted, inferred = (
        fmean(getattr(it, field) for it in likely) for field in ("true", "counted", "inferred")
    )
    (gap, gap_error), (gain, gain_error) = ratio(gaps), ratio(gains)
    name, p99 = opponent.__name__, quantiles(times, n=100)[-1]
    met = abs(gap) <= WORST_GAP, gain >= LEAST_GAIN.get(name, gain), p99 <= P99_MS
    marks = ["" if it else ": **missed**" for it in met]
    print(
        f"| {players} | `{name}` | {len(likely):,} | {true:.0%} | {counted:.0%} | {inferred:.0%} "
        f"| {100 * gap:+.1f} ± {100 * gap_error:.1f}{marks[0]} | {uncertain:,} "
        f"| {gain:+.1%} ± {100 * gain_error:.1f}{marks[1]} | {p99:.0f}{marks[2]} |",
        flush=True,
    )
    return all(met)


def main() -> int:
    games = int(sys.argv[1]) if sys.argv[1:] else GAMES
    print(f"Targets: within {WORST_GAP:.0%} of the truth, gains of {LEAST_GAIN}, {P99_MS} ms.")
    print(
        "| Players | Against | Shown | Held | Count | `infer` | Gap | Uncertain | Gain | p99 ms |"
    )
    seeds = range(FIRST_SEED, FIRST_SEED + games)
    tables = [int(players) for players in sys.argv[2:]] or [2, 3, 4]
    met = [meets_targets(players, bot, seeds) for players in tables for bot in OPPONENTS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
