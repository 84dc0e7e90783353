"""How quick, how light and how true `analyse` is, in CPU time on one core.

    uv run python -m benchmarks.analysis [memory | model | solver | times | hard | calibration]

Positions are from seeded games, for the seat about to ask. The script runs on Linux and macOS.
Peak memory only ever rises, so run a part alone for its own figure.
"""

import resource
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from random import Random
from statistics import fmean, median, quantiles
from typing import NamedTuple

from benchmarks.deduction import positions, secretive
from benchmarks.engine import against_openspiel
from gofish_core import Rules, View, analysis, bots
from gofish_core.analysis import playouts
from gofish_core.analysis.model import OVER, House, Model, shuffled
from gofish_core.engine.rules import STANDARD

MODEL_RATIO, FIRST_MS, BUDGET_GAMES, MARGIN, MORE_MB = 2, 300, 2500, 0.03, 100
WITHIN = 0.92, 0.98  # about 95%, with room for the luck of some hundreds of figures
GAMES, POSITIONS_A_GAME, LONG_RUN = 6, 4, 20_000
HOUSE = House.of(STANDARD, players=2)  # the standard game's is the same at every table
DECK = [STANDARD.ranks.index(card.rank) for card in STANDARD.deck]


class Timing(NamedTuple):
    first_ms: float
    slice_ms: float  # the longest after the first
    seconds: float
    margin: float


def model_game(players: int, rng: Random) -> int:
    roll, asks = rng.random, 0
    model = Model(HOUSE, *[[0] * players for _ in range(6)], shuffled(DECK, rng), 0)
    model.deal(players * STANDARD.cards_each(players))
    while model.turn != OVER:
        target, rank = model.random_ask(roll())
        model.ask(target, rank)
        asks += 1
    return asks


def views(players: int, bot: bots.Bot, games: int, rules: Rules = STANDARD) -> Iterator[View]:
    for seed in range(games):
        seen = positions(players, bot, seed, rules=rules)
        for game in Random(seed).sample(seen, POSITIONS_A_GAME):
            yield game.view(game.turn)


@cache
def budget() -> float:
    """Seconds, from a tenth of the games."""
    began = time.process_time()
    for seed in range(BUDGET_GAMES // 10):
        positions(3, bots.memory, seed)
    return 10 * (time.process_time() - began)


def timed(view: View) -> Timing:
    """As a page asks for it: the first figures come with every chance of a catch."""
    marks = [time.process_time()]
    found = analysis.begin(view)
    for ask in found.asks:
        found.catches(ask)
    marks.append(time.process_time())
    longest = 0.0
    while not found.final:
        found = found.narrowed()
        marks.append(time.process_time())
        longest = max(longest, marks[-1] - marks[-2])
    margin = max(found.margin(ask) for ask in found.asks)
    return Timing(1000 * (marks[1] - marks[0]), 1000 * longest, marks[-1] - marks[0], margin)


def p95(values: list[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]


def peak_mb() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def table(rows: dict[str, list[View]], first_ms: float) -> bool:
    met, before = True, peak_mb()
    print(f"Budget: {BUDGET_GAMES:,} three-player games of memory take {budget():.1f} s")
    print(f"{'':28}first ms: median  p95  most   slice ms   end s: median  most   margin")
    for name, some in rows.items():
        firsts, slices, ends, margins = map(list, zip(*map(timed, some), strict=True))
        print(
            f"{name:28}{median(firsts):16.0f}{p95(firsts):5.0f}{max(firsts):6.0f}{max(slices):11.0f}"
            f"{median(ends):16.2f}{max(ends):6.2f}{max(margins):9.4f}",
            flush=True,
        )
        met &= p95(firsts) <= first_ms and max(ends) <= budget() and max(margins) <= MARGIN
    print(f"Targets: {first_ms} ms at p95, the budget, and a margin of {MARGIN}")
    print(f"Peak memory grew by {peak_mb() - before:.0f} MB ({MORE_MB})")
    return met and peak_mb() - before <= MORE_MB


def model() -> bool:
    return against_openspiel(model_game, "The model", MODEL_RATIO)


def times() -> bool:
    rows = {
        f"{players} players, {bot.__name__}": list(views(players, bot, GAMES))
        for players in range(2, 7)
        for bot in (bots.memory, bots.random)
    }
    return table(rows, FIRST_MS)


def hard() -> bool:
    """The most asks to compare, the longest games, and the hands that are hardest to count."""
    words = Rules(cards="words", ranks=[f"word {letter}" for letter in "abcdefghijklmnopqrst"])
    tables = {
        "2 who keep changing rank": (2, secretive, STANDARD),
        "6 players, pairs": (6, bots.memory, Rules(book_size=2)),
        "6 players, all dealt": (6, bots.memory, Rules(deal="all")),
        "6 players, fresh hands": (6, bots.memory, Rules(refill="fresh hand")),
        "2 players, 20 words": (2, bots.memory, words),
        "6 players, 20 words": (6, bots.memory, words),
    }
    rows = {name: list(views(n, bot, 2, rules)) for name, (n, bot, rules) in tables.items()}
    return table(rows, FIRST_MS)


def solver() -> bool:
    """How many positions are solved, and how soon. Giving up is timed too."""
    three, four = Rules(ranks="J Q K", hand_size=3), Rules(ranks="10 J Q K", hand_size=3)
    rows = {  # the rules, the games, the cards to draw, and the share that must be solved
        "Three ranks": (three, 60, range(12), 1),
        "Three ranks, hands of 1": (three.but(hand_size=1), 20, range(12), 1),
        "Four ranks": (four, 10, range(12), 0),
        "Full deck, 1 to 4 to draw": (STANDARD, 100, range(1, 5), 0.9),
        "Pairs, 1 to 4 to draw": (Rules(book_size=2), 30, range(1, 5), 0.9),
        "Full deck, 5 to 8 to draw": (STANDARD, 8, range(5, 9), 0),
    }
    met, before = True, peak_mb()
    print(f"{'':28}solved     of   ms: median  p95  most")
    for name, (rules, games, to_draw, share) in rows.items():
        took, solved = [], 0
        for seed in range(games):
            for game in positions(2, bots.memory, seed, rules=rules):
                if len(game.ocean) in to_draw:
                    view, began = game.view(game.turn), time.process_time()
                    solved += analysis.solved(view) is not None
                    took.append(1000 * (time.process_time() - began))
        print(
            f"{name:28}{solved:6}{len(took):7}{median(took):13.0f}{p95(took):5.0f}{max(took):6.0f}",
            flush=True,
        )
        met &= solved >= share * len(took) and p95(took) <= FIRST_MS
    print(f"Targets: every three-rank game, nine endings in ten, and {FIRST_MS} ms at p95")
    print(f"Peak memory grew by {peak_mb() - before:.0f} MB ({MORE_MB})")
    return met and peak_mb() - before <= MORE_MB


def memory() -> bool:
    """Crowded tables: first figures that are all kept, and then analyses left half done."""
    some, before = list(views(5, bots.random, GAMES)), peak_mb()
    kept = [analysis.begin(view) for view in some]
    while kept:
        kept.pop().narrowed()
    print(f"Peak memory grew by {peak_mb() - before:.0f} MB ({MORE_MB})")
    return peak_mb() - before <= MORE_MB


def calibration() -> bool:
    """Each figure beside a long run of other games, for two asks in each position."""
    within, firsts = [], []
    for players in range(2, 7):
        for number, view in enumerate(views(players, bots.memory, 1)):
            runs = [list(playouts.narrowing(view, 100 * number + seed)) for seed in range(8)]
            for ask in dict.fromkeys(Random(number).choices(view.legal_asks(), k=2)):
                truth = fmean(islice(playouts.trials(view, ask), LONG_RUN))
                if 0 < truth < 1:  # a settled game is always within its margin
                    for hits, at in ((firsts, 0), (within, -1)):
                        hits += [
                            abs(it[at].wins[ask] - truth) <= it[at].margins[ask] for it in runs
                        ]
        print(f"Up to {players} players: {fmean(within):.1%} of {len(within)}", flush=True)
    print(f"Within their margin: {fmean(within):.1%}, and {fmean(firsts):.1%} of first figures")
    return WITHIN[0] <= fmean(within) <= WITHIN[1]


PARTS: dict[str, Callable[[], bool]] = {
    part.__name__: part for part in (memory, model, solver, times, hard, calibration)
}

if __name__ == "__main__":
    results = [PARTS[name]() for name in sys.argv[1:] or PARTS]
    sys.exit(0 if all(results) else 1)
