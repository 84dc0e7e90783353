"""How long `deduce` takes in CPU time on one core, how often it is exact, and how close "about" is.

    uv run python benchmarks/deduction.py

The positions are those in which a player is about to ask, in seeded games.
"""

import resource
import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from unittest.mock import patch

from gofish_core import Ask, Game, Rules, View, bots, deduce
from gofish_core.deduction import Odds, certainties
from gofish_core.deduction.cards import whereabouts
from gofish_core.engine.rules import STANDARD

P99_MS, EXACT_SHARE, WORST_SECONDS, WORST_MB, WORST_ERROR = 300, 0.99, 2, 200, 0.03
GAMES, POSITIONS_A_GAME = 20, 5
HARD_SEED = 17  # with two secretive players, the hardest hands to build that a search found
CHECKED_WORK = 1_200_000  # an estimate is checked against an exact count of up to this much work

fresh_odds, fresh_certainties = deduce.__wrapped__, certainties.__wrapped__  # without the caches


def stubborn(view: View, rng: Random) -> Ask:
    """The same ask for as long as it is legal."""
    return view.legal_asks()[0]


def secretive(view: View, rng: Random) -> Ask:
    """The rank asked for least often, which makes each drawn card different from the others."""
    asked = [getattr(event, "wanted", None) for event in view.events]
    return min(view.legal_asks(), key=lambda ask: asked.count(ask.wanted))


def positions(
    players: int, bot: bots.Bot, seed: int, longest: int = 400, rules: Rules = STANDARD
) -> list[Game]:
    game, rng, seen = Game.deal(players, seed, rules), Random(seed), []
    while not game.over and len(seen) < longest:
        seen.append(game)
        game = game.play(bot(game.view(game.turn), rng))
    return seen


def from_a_seat(players: int, bot: bots.Bot) -> Iterator[View]:
    for seed in range(GAMES):
        for game in Random(seed).sample(positions(players, bot, seed), POSITIONS_A_GAME):
            yield game.view(game.turn)


def timed(view: View) -> tuple[float, Odds]:
    began = time.process_time()
    odds = fresh_odds(view)
    return time.process_time() - began, odds


def error(view: View, about: Odds) -> float | None:
    """The largest error in any chance, if the position can be counted at all."""
    limits = {"MAX_WORK": CHECKED_WORK, "MAX_BUILDING": CHECKED_WORK}
    with patch.multiple("gofish_core.deduction.ranks.position", **limits):
        exact = fresh_odds(view)
    if not exact.exact:
        return None
    cells = [(p, r, k) for p in range(view.players) for r in view.rules.ranks for k in range(5)]
    return max(abs(float(about.count(*cell) - exact.count(*cell))) for cell in cells)


def ordinary_play() -> list[bool]:
    met, estimated = [], []
    print(f"players  play    median ms  p99 ms ({P99_MS})  exact  certainties, mean ms")
    for players in range(2, 7):
        for bot in (bots.random, bots.memory):
            views = list(from_a_seat(players, bot))
            results = [timed(view) for view in views]
            times = [1000 * seconds for seconds, _ in results]
            p99 = quantiles(times, n=100, method="inclusive")[-1]
            exact = sum(odds.exact for _, odds in results) / len(results)
            began = time.process_time()
            for view in views:
                fresh_certainties(view)
            quick = 1000 * (time.process_time() - began) / len(views)
            print(
                f"{players:7}  {bot.__name__:6}  {median(times):9.0f}  {p99:12.0f}"
                f"  {exact:5.0%}  {quick:11.1f}"
            )
            met += [p99 <= P99_MS, exact >= EXACT_SHARE or players > 4 or bot is bots.random]
            pairs = zip(views, results, strict=True)
            estimated += [(view, odds) for view, (_, odds) in pairs if not odds.exact][:8]
    errors = [found for pair in estimated if (found := error(*pair)) is not None]
    print(f"Largest error in {len(errors)} estimates: {max(errors):.3f} ({WORST_ERROR})")
    return [*met, max(errors) <= WORST_ERROR]


def worst_cases() -> list[bool]:
    met = []
    print(f"A spectator, at worst    seconds ({WORST_SECONDS})  MB ({WORST_MB})")
    for players, bot in (
        (2, stubborn),
        (6, stubborn),
        (2, secretive),
        (2, bots.random),
        (6, bots.random),
    ):
        games = positions(players, bot, seed=HARD_SEED)
        views = [game.view(None) for game in (*games[:60:7], games[-1])]
        seconds = max(timed(view)[0] for view in views)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # of the whole process so far
        megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
        print(f"{players} players, {bot.__name__:12}  {seconds:11.2f}  {megabytes:8.0f}")
        met += [seconds <= WORST_SECONDS, megabytes <= WORST_MB]
    return met


def last_resort() -> list[bool]:
    """Sampling, forced on two-player positions: only there have hands come near to needing it."""
    views = [positions(2, secretive, seed)[30].view(None) for seed in range(3)]
    with patch("gofish_core.deduction.ranks.position.MAX_BUILDING", 0):
        results = [timed(view) for view in views]
    seconds = max(seconds for seconds, _ in results)
    errors = [error(view, odds) for view, (_, odds) in zip(views, results, strict=True)]
    worst = max(found for found in errors if found is not None)
    print(f"Forced to sample: {seconds:.2f} s, largest error {worst:.3f} ({WORST_ERROR})")
    return [seconds <= WORST_SECONDS, worst <= WORST_ERROR]


def exact_cards() -> list[bool]:
    met = []
    print("Asking for a card  cards  players  p99 ms  spectator, worst ms  exact  largest error")
    small = Rules.named("suits", ranks="2 3 4 5 6 7 8", hand_size=3)
    names = {"suits": 4, "authors": 6, "happy-families": 6, "literature": 8, "literature-54": 6}
    for players, rules in [*((n, Rules.named(name)) for name, n in names.items()), (4, small)]:
        games = [
            it for seed in range(3) for it in positions(players, bots.memory, seed, 60, rules)[::6]
        ]
        seats: list[tuple[float, bool]] = []
        spectators: list[tuple[float, bool]] = []
        errors = []
        for game in games:
            for seat, times in ((game.turn, seats), (None, spectators)):
                began = time.process_time()
                found = whereabouts(game.view(seat))
                times.append((1000 * (time.process_time() - began), found.exact))
            errors += card_errors(game.view(game.turn))
        p99 = quantiles([ms for ms, _ in seats], n=100, method="inclusive")[-1]
        worst, exact = max(spectators)[0], sum(exact for _, exact in seats) / len(seats)
        print(
            f"{rules.variant:17}  {len(rules.deck):5}  {players:7}  {p99:6.0f}  {worst:19.0f}"
            f"  {exact:5.0%}  {max(errors, default=0):13.3f}"
        )
        met += [p99 <= P99_MS, worst <= 1000 * WORST_SECONDS, max(errors, default=0) <= WORST_ERROR]
    return met


def card_errors(view: View) -> list[float]:
    """The error in each estimated chance, if a longer count can give the truth."""
    if (about := whereabouts(view)).exact:
        return []
    with patch("gofish_core.deduction.cards.chances.MAX_WORK", 2 * CHECKED_WORK):
        counted = whereabouts.__wrapped__(view)
    return [
        abs(float(chance - counted.chances[card].get(place, 0)))
        for card, places in about.chances.items()
        for place, chance in places.items()
        if counted.exact
    ]


if __name__ == "__main__":
    sys.exit(0 if all(worst_cases() + last_resort() + ordinary_play() + exact_cards()) else 1)
