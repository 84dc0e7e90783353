"""How many taps each of the children's games takes, how long it lasts, and its longest wait.

    uv run python -m benchmarks.children

A child who takes 2 s over each tap, and chooses at random, plays fresh deals. Every pause is
counted at its longest, as with a slow voice. These are the table's own pauses, so no clock is read.
"""

import sys
from random import Random
from statistics import mean, median
from typing import NamedTuple

from gofish_core.activities.first_game.first_game import FirstGame, begun
from gofish_core.activities.first_game.games import GAMES
from gofish_core.activities.first_game.telling import Tap

DEALS = 100
TAP, LONGEST_WAIT, LONGEST_GAME = 2, 6, 240  # seconds


class Played(NamedTuple):
    taps: int
    longest_wait: float
    seconds: float
    won: bool  # or shared the win


def played(table: FirstGame, rng: Random) -> Played:
    view = table.sight.view
    taps_to_ask = 1 + (view.players > 2) + table.narrator.family.wishes_apart
    taps, waits = 0, [0.0]
    while not view.over:
        beat = table.beat
        if beat.pause:
            waits[-1] += beat.pause.longest / 1000
        else:
            taps += taps_to_ask if beat.tap is Tap.ASK else 1
            waits.append(0)
        asks = view.legal_asks()
        table = table.made(rng.choice(asks)) if asks else table.on_next()
        view = table.sight.view
    return Played(taps, max(waits), taps * TAP + sum(waits), view.seat in view.winners)


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def main() -> int:
    print("| Game | Taps | Longest wait | Length | Longest game | Wins or ties |")
    print("|---|---|---|---|---|---|")
    missed = False
    for short in GAMES:
        rng = Random(short.key)
        games = [played(begun(short, short.fresh_deal(rng)), rng) for _ in range(DEALS)]
        taps, waits, lengths, wins = zip(*games, strict=True)
        usual, longest = clock(median(lengths)), clock(max(lengths))
        figures = f"{median(taps):.0f} | {max(waits):.1f} s | {usual} | {longest}"
        print(f"| {short.title} | {figures} | {mean(wins):.0%} |")
        missed |= max(waits) > LONGEST_WAIT or max(lengths) >= LONGEST_GAME
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
