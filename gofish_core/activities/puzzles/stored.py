"""A found puzzle in a link. It travels whole, so that it outlasts a change to the bots."""

from typing import Any

from ...engine import Game
from ..activity import one_of
from ..questions.chances import SHORT_LIST
from .finder import KINDS
from .puzzle import Puzzle

SEEDS = range(1_000_000)
PLACES = range(SHORT_LIST)


def found_data(puzzle: Puzzle) -> dict[str, Any]:
    data = {
        "kind": puzzle.kind,
        "seed": puzzle.seed,
        "about": puzzle.about,
        "game": puzzle.game.to_data(),
    }
    return data if puzzle.place is None else data | {"place": puzzle.place}


def found_puzzle(saved: dict[str, Any]) -> Puzzle:
    kind = KINDS[one_of(saved["kind"], KINDS, "kind of puzzle")]
    seed = count_in(saved["seed"], SEEDS, "seed")
    place = count_in(saved["place"], PLACES, "choice") if "place" in saved else None
    game = Game.from_data(saved["game"])
    return kind(f"No. {seed}", game, seed=seed, place=place, **saved["about"])


def count_in(value: Any, allowed: range, what: str) -> int:
    return int(one_of(int(value), allowed, what))
