"""New puzzles, found by watching bots play seeded games."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ... import bots
from ...engine import Game, ImpossibleGame, Refusal, Rules
from ...engine.deal import shuffled
from ..activity import one_of
from ..questions.certain import NOBODY
from ..questions.chances import SHORT_LIST, catches
from .best_ask import BestAsk
from .kinds import (
    AskPuzzle,
    HopelessAsk,
    LikeliestAsk,
    SureAsk,
    WhatChance,
    WhoCannotHold,
    WhoMustHold,
)
from .puzzle import LEVELS, SHORT_STORY, Puzzle

MAX_DEALS = 150  # for each hunt; a count and not a clock, so that a seed always finds the same
CLEAR_LEAD = 0.1  # of the likeliest ask over the next
MAX_CASES = 100  # the largest denominator of a chance


class Hunt(NamedTuple):
    """A kind of puzzle, and the games in which to look for it."""

    kind: type[Puzzle]
    players: int
    decks: Sequence[Rules]
    moves: range


_CERTAIN = (SureAsk, HopelessAsk, WhoMustHold, WhoCannotHold)
_ROOMY = [Rules(ranks="A 2 3 4 5 6 7 8 9 10", hand_size=4)]
_TIGHT = [Rules(ranks="9 10 J Q K", hand_size=4)]
_BIG_HANDS = [Rules(ranks="9 10 J Q K", hand_size=size) for size in (5, 6)]
_TINY = [Rules(ranks, hand_size=size) for ranks in ("Q K", "J Q K", "7 8 9 10") for size in (2, 3)]
HUNTS = {
    1: [Hunt(kind, 3, _ROOMY, range(2, SHORT_STORY + 1)) for kind in _CERTAIN],
    2: [
        *(Hunt(kind, 4, _ROOMY, range(SHORT_STORY + 2, 9)) for kind in _CERTAIN),
        Hunt(LikeliestAsk, 2, _BIG_HANDS, range(2)),
        Hunt(WhatChance, 2, _TINY, range(2)),
    ],
    3: [
        *(Hunt(kind, 3, _TIGHT, range(2, 11)) for kind in _CERTAIN),
        Hunt(LikeliestAsk, 3, _TIGHT, range(2, 6)),
        Hunt(WhatChance, 2, _TINY, range(1, 4)),
    ],
}


_THREE, _FOUR, _FIVE = "J Q K", "10 J Q K", "9 10 J Q K"
# Where best asks of each level turn up: the deck's ranks, and the cards left to draw.
ENDINGS = {
    1: [(_THREE, 2), (_THREE, 3), (_THREE, 4), (_FOUR, 2), (_FOUR, 3), (_FIVE, 2)],
    2: [(_THREE, 2), (_THREE, 3), (_THREE, 4), (_FOUR, 2), (_FOUR, 3), (_FIVE, 3)],
    3: [(_THREE, 3), (_THREE, 4), (_THREE, 5)],
}
MAX_ENDINGS = 2_000
MAX_ENDING_MOVES = 3

KINDS: dict[str, type[Puzzle]] = {
    kind.kind: kind for kind in (*_CERTAIN, LikeliestAsk, WhatChance, BestAsk)
}


def _is_all_plain(puzzle: Puzzle) -> bool:
    return all(map(puzzle.is_plain, puzzle.answers))


def _place(level: int, seed: int, places: int) -> int:
    """Where in its list a seed's right choice goes. Left to the deals, one place is a good bet."""
    return Random(f"place {level} {seed}").randrange(places)


def _shortlisted(puzzle: Puzzle, place: int) -> Puzzle:
    """With the wrong choices that put the right one in this place, if it has enough of them."""
    other = replace(puzzle, place=place)
    return other if len(other.choices) == SHORT_LIST else puzzle


def _is_in_place(puzzle: Puzzle, level: int, seed: int) -> bool:
    choices = [it for it in puzzle.choices if it != NOBODY]
    return choices[_place(level, seed, len(choices))] in puzzle.right


def find_puzzle(
    level: int, seed: int, accept: Callable[[Puzzle], bool] = _is_all_plain, *, placed: bool = True
) -> Puzzle:
    """The puzzle with this seed at level 1, 2 or 3. Successive seeds take the kinds in turn.

    If `placed`, the right choice is as likely to be in one place of the list as in another.
    """
    hunts = HUNTS[one_of(level, LEVELS, "level")]
    rng = Random(f"puzzle {level} {seed}")
    deals = MAX_DEALS * (2 if placed else 1)  # since fewer positions will do
    for step in range(len(hunts)):
        hunt = hunts[(seed + step) % len(hunts)]
        for game in _positions(hunt, rng, deals):
            with suppress(ImpossibleGame):  # most positions make no puzzle
                puzzle = _posed(hunt.kind, game, seed, rng)
                if not (puzzle and puzzle.level == level and _is_worth_asking(puzzle)):
                    continue
                if placed:
                    puzzle = _shortlisted(puzzle, _place(level, seed, SHORT_LIST))
                if (not placed or _is_in_place(puzzle, level, seed)) and accept(puzzle):
                    return puzzle
    raise Refusal("That seed gave no puzzle. Try another.")


def find_best_ask(
    level: int,
    seed: int,
    accept: Callable[[BestAsk], bool] = lambda _: True,
    *,
    placed: bool = True,
) -> BestAsk:
    """The "Find the best ask" puzzle with this seed, at level 1, 2 or 3."""
    endings = ENDINGS[one_of(level, LEVELS, "level")]
    rng = Random(f"best ask {level} {seed}")
    for _ in range(MAX_ENDINGS):
        for game in _ending(*rng.choice(endings), rng):
            with suppress(ImpossibleGame):  # most positions make no puzzle
                puzzle = BestAsk(f"No. {seed}", game, seed=seed)
                fits = puzzle.level == level and (not placed or _is_in_place(puzzle, level, seed))
                if fits and accept(puzzle):
                    return puzzle
    raise Refusal("That seed gave no puzzle. Try another.")


def _ending(ranks: str, to_draw: int, rng: Random) -> Iterator[Game]:
    """Your turns in a game that starts with most of a small deck shared out unevenly."""
    rules = Rules(ranks)
    deck = shuffled(rules.deck, rng.getrandbits(32))
    ocean, dealt = deck[:to_draw], deck[to_draw:]
    theirs = rng.randint(1, len(dealt) * 2 // 3)
    game = Game.arrange([dealt[theirs:], dealt[:theirs]], ocean, rules, first=rng.randrange(2))
    while game.turn is not None and game.ocean and len(game.moves) <= MAX_ENDING_MOVES:
        if game.turn == 0:
            yield game
        bot = bots.memory if game.turn else bots.random
        game = game.play(bot(game.view(game.turn), rng))


def _positions(hunt: Hunt, rng: Random, deals: int) -> Iterator[Game]:
    for _ in range(deals):
        first = int(rng.random() * hunt.players)
        game = Game.deal(hunt.players, rng.getrandbits(32), rng.choice(hunt.decks), first)
        while game.turn is not None and len(game.moves) < hunt.moves.stop:
            if len(game.moves) in hunt.moves and all(game.hands):
                yield game
            game = game.play(bots.memory(game.view(game.turn), rng))


def _posed(kind: type[Puzzle], game: Game, seed: int, rng: Random) -> Puzzle | None:
    title = f"No. {seed}"
    if issubclass(kind, AskPuzzle):
        return kind(title, game, seed=seed) if game.turn == 0 else None
    booked = {rank for books in game.books for rank in books}
    rank = rng.choice([rank for rank in game.rules.ranks if rank not in booked])
    if issubclass(kind, WhatChance):
        return kind(title, game, player=1, rank=rank, seed=seed)
    assert issubclass(kind, WhoMustHold | WhoCannotHold)
    return kind(title, game, rank=rank, seed=seed)


def _is_worth_asking(puzzle: Puzzle) -> bool:
    if isinstance(puzzle, WhatChance):
        return puzzle.value.denominator <= MAX_CASES and len(puzzle.choices) == SHORT_LIST
    if isinstance(puzzle, LikeliestAsk):
        top, *lower = sorted(set(catches(puzzle.view).values()), reverse=True)
        if top == 1 or not lower or top - lower[0] < CLEAR_LEAD:
            return False
    # A blind guess should be wrong twice as often as it is right.
    return NOBODY not in puzzle.right and len(puzzle.answers) >= 3 * len(puzzle.right)
