"""How strong the bots are, on the real engine, and how long the expert thinks.

uv run python benchmarks/bots.py expert
uv run python benchmarks/bots.py coach [--games N]
uv run python benchmarks/bots.py ideas [--games N] [--against BOT]
uv run python benchmarks/bots.py round-robin
uv run python benchmarks/bots.py speed
uv run python benchmarks/bots.py literature
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random
from statistics import mean, quantiles

from gofish_core import Game, Rules, bots, tournament
from gofish_core.bots import Bot
from gofish_core.bots.cast import CAST
from gofish_core.bots.coaching import IDEAS, coach_without
from gofish_core.bots.tournament import Result
from gofish_core.engine.rules import STANDARD

SEED = 2026
# (players, the bot in every other seat, games, the least share that the expert must win)
TARGETS = (
    (2, "memory", 4000, 0.55),
    (4, "memory", 4000, 0.35),
    (2, "random", 4000, 0.61),
    (4, "random", 4000, 0.88),
    (3, "memory", 4002, 1 / 3),
    (5, "memory", 4000, 1 / 5),
    (6, "memory", 4002, 1 / 6),
)
COACH_TARGETS = {2: 0.55, 3: 0.44, 4: 0.39}  # against `memory`, by the number of players
PAIR_GAMES, LIKELIEST_GAMES = 4000, 60
SLOWEST_MS = 300
TEAM_GAMES, TEAM_TARGET = 240, 0.95


def played(table: list[Bot], games: int, rules: Rules = STANDARD) -> Result:
    result = tournament(table, games, SEED, rules, progress=False)
    if result.faults or result.unfinished or result.stopped:
        sys.exit(str(result))
    return result


def expert() -> bool:
    print("| Players | Against | Expert wins | 95% interval | Par |\n|---|---|---|---|---|")
    met = True
    for players, rival, games, target in TARGETS:
        result = played([bots.expert] + [CAST[rival].bot] * (players - 1), games)
        ours = result.standings[0]
        figures = f"{ours.share:.1%} | {ours.low:.1%} to {ours.high:.1%} | {result.par:.1%}"
        print(f"| {players} | {rival} | {figures} |", flush=True)
        met &= ours.share >= target
    return met


def coach(games: int) -> bool:
    print("| Players | Coach wins | 95% interval | Target |\n|---|---|---|---|")
    met = True
    for players, target in COACH_TARGETS.items():
        ours = played([bots.coach] + [bots.memory] * (players - 1), games).standings[0]
        figures = f"{ours.share:.1%} | {ours.low:.1%} to {ours.high:.1%} | {target:.0%}"
        print(f"| {players} | {figures} |", flush=True)
        met &= ours.share >= target
    return met


def ideas(games: int, rival: Bot) -> bool:
    """How many fewer games in 100 the coach wins without each idea."""

    def wins(bot: Bot, players: int) -> float:
        return 100 * played([bot] + [rival] * (players - 1), games).standings[0].share

    with_all = {players: wins(bots.coach, players) for players in COACH_TARGETS}
    print("| Players |", " | ".join(map(str, with_all)), "|\n" + "|---" * (len(with_all) + 1) + "|")
    print("| Wins with all |", " | ".join(f"{won:.1f}" for won in with_all.values()), "|")
    for key, idea in IDEAS.items():
        lost = [
            f"{won - wins(coach_without(key), players):.1f}" if players in idea.players else ""
            for players, won in with_all.items()
        ]
        print(f"| {idea.name} |", " | ".join(lost), "|", flush=True)
    return True


def round_robin() -> bool:
    cells = {}
    for one, other in combinations(CAST, 2):
        games = LIKELIEST_GAMES if "likeliest" in (one, other) else PAIR_GAMES
        standings = played([CAST[one].bot, CAST[other].bot], games).standings
        for pair, standing in zip(((one, other), (other, one)), standings, strict=True):
            cells[pair] = (
                f"{standing.share:.0%} ({standing.low * 100:.0f}–{standing.high * 100:.0f})"
            )
    print("| |", " | ".join(CAST), "|\n" + "|---" * (len(CAST) + 1) + "|")
    for one in CAST:
        print(f"| **{one}** |", " | ".join(cells.get((one, other), "") for other in CAST), "|")
    return True


def literature() -> bool:
    rules = Rules.named("literature")
    ours = played([bots.memory, bots.random] * 3, TEAM_GAMES, rules).standings[0]
    times = [ms for deal in range(5) for ms in move_times(bots.memory, 6, deal, rules)]
    print(
        f"Literature: memory beats random in {ours.share:.1%} ({ours.low:.1%} to {ours.high:.1%}) "
        f"of {TEAM_GAMES} games, at {mean(times):.1f} ms of CPU a move"
    )
    return ours.share >= TEAM_TARGET


def move_times(bot: Bot, players: int, deal: int, rules: Rules = STANDARD) -> Iterator[float]:
    """Milliseconds of CPU for each move of one game."""
    game, rng = Game.deal(players, SEED + deal, rules), Random(SEED)
    while not game.over:
        view, start = game.view(game.turn), time.process_time()
        move = bot(view, rng)
        yield (time.process_time() - start) * 1000
        game = game.play(move)


def speed() -> bool:
    met = True
    for players in (2, 4, 6):
        times = [ms for deal in range(20) for ms in move_times(bots.expert, players, deal)]
        p99 = quantiles(times, n=100)[-1]
        print(f"{players} players: mean {mean(times):.2f} ms of CPU a move, p99 {p99:.2f} ms")
        met &= p99 <= SLOWEST_MS
    return met


if __name__ == "__main__":
    parts: dict[str, Callable[[], bool]] = {
        "expert": expert,
        "coach": lambda: coach(given.games),
        "ideas": lambda: ideas(given.games, CAST[given.against].bot),
        "round-robin": round_robin,
        "speed": speed,
        "literature": literature,
    }
    parser = argparse.ArgumentParser(description="Measure the bots.")
    parser.add_argument("part", choices=parts)
    parser.add_argument("--games", type=int, default=4800, help="for each of the coach's figures")
    parser.add_argument("--against", choices=CAST, default="memory", help="the ideas' rival")
    given = parser.parse_args()
    sys.exit(0 if parts[given.part]() else "A target was missed.")
