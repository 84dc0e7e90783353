"""Random play through `Game.play` against OpenSpiel's go_fish, in asks a second of CPU time.

    uv run python benchmarks/engine.py

Both sides deal, list the legal asks and pick one from Python. They take turns in short rounds,
so that a busy machine slows both alike.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from typing import Any

import pyspiel

from gofish_core import Game, Rules

TARGET = 0.3
ROUNDS = 7
GAMES_A_ROUND = 40


def our_game(players: int, rng: Random) -> int:
    game = Game.deal(players, seed=rng.getrandbits(32))
    while not game.over:
        game = game.play(rng.choice(game.legal_asks()))
    return len(game.moves)


def their_game(go_fish: Any, rng: Random) -> int:
    state, asks = go_fish.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            ranks, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choices(ranks, chances)[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            asks += 1
    return asks


def asks_a_second(play: Callable[[Random], int], seed: int) -> float:
    rng, began = Random(seed), time.process_time()
    asks = sum(play(rng) for _ in range(GAMES_A_ROUND))
    return asks / (time.process_time() - began)


def against_openspiel(ours: Callable[[int, Random], int], name: str, target: float) -> bool:
    print(f"players  {name:>9}  OpenSpiel  ratio (target {target})")
    ratios = []
    for players in range(2, 7):
        options = {"players": players, "initial_cards": Rules().cards_each(players)}
        sides = (
            partial(ours, players),
            partial(their_game, pyspiel.load_game("go_fish", options)),
        )
        rounds = [[asks_a_second(side, seed) for side in sides] for seed in range(ROUNDS)]
        rate, theirs = map(median, zip(*rounds, strict=True))
        ratios.append(rate / theirs)
        print(f"{players:7}  {rate:9,.0f}  {theirs:9,.0f}  {ratios[-1]:5.2f}")
    return min(ratios) >= target


if __name__ == "__main__":
    sys.exit(0 if against_openspiel(our_game, "Game.play", TARGET) else 1)
