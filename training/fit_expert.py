"""Fit one of the expert's two networks by policy gradient (PPO), and save it in the package.

uv run --group training python training/fit_expert.py duel
uv run --group training python training/fit_expert.py crowd

Each takes a few minutes and overwrites its weights, `bots/expert/duel.json` or
`bots/expert/crowd.json`. Run both after changing a note or a feature. To try it first, add
`--rounds 100 --out trial.json`.

The method is policy gradient (PPO) from random weights, against `memory` and `random`: 1,024,000
games for two players, half against each, and 384,000 for more, four in five against `memory`. The
reward is the win, plus a little for each book. A critic that sees every hand judges the moves
during fitting, and is then thrown away.

For speed, those games run in `training/simulator.py`, which uses numba to compile the bot's own
notes and features, and `analysis/model.py`, the compact model on which asks are played out. Before
each fit, 50 of its games are replayed on the real engine, and the scores and the features of every
ask must agree.

It is fitted to the standard rules, and not tuned for short decks, pairs or people.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import simulator
from simulator import ASK_WIDTH, SECRET_WIDTH, TABLE_WIDTH, Array, Record

from gofish_core import bots

TABLE_SIZES = {"duel": (2,), "crowd": (3, 4, 4, 4, 4, 5, 6)}
UNITS, CRITIC_UNITS = 32, 64
GAMES_A_ROUND, STEPS_A_ROUND = 256, 4
ROUNDS = {"duel": 4000, "crowd": 1500}
MEMORY_SHARE = {"duel": 0.5, "crowd": 0.8}  # of the games; the rest are against random
BOOK_BONUS = 0.05  # a win is worth 1, and books tell near misses from routs
TRACE, CLIP, RATE, CURIOSITY = 0.8, 0.2, 0.006, 0.02


class Adam:
    def __init__(self, weights: tuple[Array, ...]) -> None:
        self.weights, self.steps = weights, 0
        self.means = [np.zeros_like(part) for part in weights]
        self.squares = [np.zeros_like(part) for part in weights]

    def climb(self, slopes: tuple[Array, ...], rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for part, slope, mean, square in zip(
            self.weights, slopes, self.means, self.squares, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            part += rate * mean / (np.sqrt(square) + 1e-8)


def network(rng: np.random.Generator, width: int, units: int) -> tuple[Array, ...]:
    shapes = (width, units), (TABLE_WIDTH, units), (units,)
    return tuple(
        rng.normal(0, spread, shape).astype(np.float32)
        for shape, spread in zip(shapes, (0.3, 0.15, 0.05), strict=True)
    )


def play_round(
    rng: np.random.Generator, name: str, net: Array, record: Record
) -> tuple[dict[int, float], list[float]]:
    """The reward at each game's last decision, and the shares won against memory."""
    record.used[0] = 0
    deck = np.repeat(np.arange(simulator.RANKS), simulator.BOOK)
    rewards: dict[int, float] = {}
    sizes, wins = TABLE_SIZES[name], []
    for number in range(GAMES_A_ROUND):
        players, listens = sizes[number % len(sizes)], rng.random() < MEMORY_SHARE[name]
        seat = int(rng.integers(players))
        scores = simulator.play(rng.permutation(deck), players, seat, listens, net, record)[0]
        books = scores.tolist()
        win = (books[seat] == max(books)) / books.count(max(books))
        reward = win + BOOK_BONUS * (books[seat] - simulator.RANKS / players)
        rewards.setdefault(int(record.used[0]) - 1, reward)
        if listens:
            wins.append(win)
    return rewards, wins


def judge(critic: Adam, record: Record, rewards: dict[int, float], rate: float) -> Array:
    """How much better each decision turned out than the critic expected. The critic learns too."""
    by_secret, by_table, output = critic.weights
    secrets, tables = record.secrets[: record.used[0]], record.tables[: record.used[0]]
    values = (np.maximum(secrets @ by_secret + tables @ by_table, 0) @ output).tolist()
    returns, ahead = np.zeros(len(values), np.float32), 0.0
    for step in reversed(range(len(values))):
        returns[step] = ahead = rewards.get(step, ahead)
        ahead = TRACE * ahead + (1 - TRACE) * values[step]
    for part in range(STEPS_A_ROUND):
        some = slice(part, None, STEPS_A_ROUND)
        units = np.maximum(secrets[some] @ by_secret + tables[some] @ by_table, 0)
        errors = (returns[some] - units @ output) / len(units)
        back = np.outer(errors, output) * (units > 0)
        critic.climb((secrets[some].T @ back, tables[some].T @ back, errors @ units), rate / 2)
    gains = returns - np.array(values, np.float32)
    return (gains - gains.mean()) / gains.std()


def improve(policy: Adam, record: Record, gains: Array, rate: float, curiosity: float) -> None:
    played = tuple(part.copy() for part in policy.weights)
    for steps in np.array_split(np.arange(len(gains)), STEPS_A_ROUND):
        first, end = record.starts[steps[0]], record.starts[steps[-1] + 1]
        rows, tables = record.rows[first:end], record.tables[steps]
        starts, chosen = record.starts[steps] - first, record.chosen[steps] - first
        owner = np.repeat(np.arange(len(steps)), np.diff(starts, append=len(rows)))
        inputs = np.hstack([rows, tables[owner]])
        before, _ = log_chances(played, inputs, starts, owner)
        logs, units = log_chances(policy.weights, inputs, starts, owner)
        chances, ratio = np.exp(logs), np.exp(logs[chosen] - before[chosen])
        pull = gains[steps] * ratio * (np.sign(gains[steps]) * (ratio - 1) < CLIP)
        entropy = -np.add.reduceat(chances * logs, starts)
        slope = -chances * (pull[owner] + curiosity * (logs + entropy[owner]))
        slope[chosen] += pull
        slope /= len(steps)
        by_input = (inputs.T @ ((units > 0) * slope[:, None])) * policy.weights[2]
        policy.climb((by_input[:ASK_WIDTH], by_input[ASK_WIDTH:], slope @ units), rate)


def log_chances(net: Array, inputs: Array, starts: Array, owner: Array) -> tuple[Array, Array]:
    units = np.maximum(inputs @ np.vstack(net[:2]), 0)
    scores = units @ net[2]
    scores -= np.maximum.reduceat(scores, starts)[owner]
    return scores - np.log(np.add.reduceat(np.exp(scores), starts))[owner], units


def save(net: Array, path: Path) -> None:
    by_ask, by_table, output = (part.astype(float).round(4).T.tolist() for part in net)
    units = ",\n".join(json.dumps(unit) for unit in zip(by_ask, by_table, output, strict=True))
    path.write_text(f"[\n{units}\n]\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit one of the expert's networks.")
    parser.add_argument("name", choices=TABLE_SIZES)
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="a file to save it in, instead of the package's")
    options = parser.parse_args()
    out = options.out or Path(bots.__file__).with_name("expert") / f"{options.name}.json"
    options.rounds = options.rounds or ROUNDS[options.name]
    rng = np.random.default_rng(options.seed)
    simulator.seed_games(options.seed)
    policy = Adam(network(rng, ASK_WIDTH, UNITS))
    critic = Adam(network(rng, SECRET_WIDTH, CRITIC_UNITS))
    simulator.check(policy.weights)
    record, recent = Record.for_games(GAMES_A_ROUND), []
    for done in range(options.rounds):
        left = 1 - done / options.rounds
        rewards, wins = play_round(rng, options.name, policy.weights, record)
        gains = judge(critic, record, rewards, RATE * left)
        improve(policy, record, gains, RATE * left, CURIOSITY * left)
        recent += wins
        if (done + 1) % 50 == 0 or done + 1 == options.rounds:
            print(f"round {done + 1}: {np.mean(recent):.1%} against memory", flush=True)
            save(policy.weights, out)
            recent = []


if __name__ == "__main__":
    main()
