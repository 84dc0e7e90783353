"""How long a tournament takes, and whether its memory grows. Runs on Linux and macOS."""

import os
import sys
import time

import psutil

from gofish_core import bots, tournament

GAMES = 10_000
TARGET_SECONDS = 15
TARGET_GROWTH_MB = 3


def main() -> int:
    megabytes: dict[int, float] = {}

    def weigh(done: int, _: int) -> None:
        tenth = 10 * done // GAMES
        if tenth not in megabytes:
            family = [psutil.Process(), *psutil.Process().children(recursive=True)]
            megabytes[tenth] = sum(process.memory_info().rss for process in family) / 1e6

    load, began, cpu = os.getloadavg()[0], time.monotonic(), sum(os.times()[:4])
    result = tournament([bots.memory, bots.random], GAMES, workers=2, progress=weigh)
    seconds, cpu = time.monotonic() - began, sum(os.times()[:4]) - cpu
    growth = megabytes[10] - megabytes[2]
    print(result)
    print(f"{seconds:.1f} s (target {TARGET_SECONDS}), {cpu:.1f} s of CPU, at a load of {load:.1f}")
    print(f"{megabytes[2]:.1f} MB after a fifth of the games, {megabytes[10]:.1f} MB after all")
    print(f"{growth:.1f} MB of growth (target {TARGET_GROWTH_MB})")
    return 0 if seconds <= TARGET_SECONDS and growth <= TARGET_GROWTH_MB else 1


if __name__ == "__main__":
    sys.exit(main())
