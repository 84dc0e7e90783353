"""A found puzzle in a link. It travels whole, so that it outlasts a change to the bots."""

from typing import Any

from ...engine import Game
from ..activity import one_of
from .finder import KINDS
from .puzzle import Puzzle

SEEDS = range(1_000_000)


def found_data(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "kind": puzzle.kind,
        "seed": puzzle.seed,
        "about": puzzle.about,
        "game": puzzle.game.to_data(),
    }


def found_puzzle(saved: dict[str, Any]) -> Puzzle:
    kind = KINDS[one_of(saved["kind"], KINDS, "kind of puzzle")]
    seed = count_in(saved["seed"], SEEDS, "seed")
    return kind(f"No. {seed}", Game.from_data(saved["game"]), seed=seed, **saved["about"])


def count_in(value: Any, allowed: range, what: str) -> int:
    return int(one_of(int(value), allowed, what))
