"""The positions on which a student's bot is checked. The bot always sits in seat 0."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..engine import Ask, Game


class Exercise(NamedTuple):
    step: int  # the first step of the course that has to get it right
    game: Game
    right: frozenset[Ask]
    hint: str


def _exercise(
    step: int,
    game: Game,
    hint: str = "",
    *,
    choose: Sequence[Ask] = (),
    avoid: Sequence[Ask] = (),
) -> Exercise:
    return Exercise(step, game, frozenset(choose or game.legal_asks()) - set(avoid), hint)


def _table(*hands: str, ocean: str = "6 8 A ...", first: int = 0) -> Game:
    return Game.arrange(hands, ocean, first=first)


@cache
def exercises() -> tuple[Exercise, ...]:
    """Each has one clear lesson, so that a cleverer bot than the step asks for passes too."""
    return (
        _exercise(0, _table("3 7 K", "2 9 10")),
        # Seat 1 is left without cards, and so can't be asked.
        _exercise(0, _table("7 K", "7", "2 4 K").ask(1, "7")),
        # Every ask has been tried already, but a bot still has to make one.
        _exercise(0, _table("7 K", "2 7 K").ask(1, "7").ask(1, "K")),
        _exercise(
            1,
            _table("3 7 J K", "2 9 10", "4 Q K", first=2).ask(1, "K"),
            "Seat 2 asked for Kings, so seat 2 holds one. Ask(2, 'K') is a sure catch.",
            choose=[Ask(2, "K")],
        ),
        _exercise(
            1,
            _table("3 7 J J", "2 7 9", "4 5 Q").ask(1, "J").ask(2, "7").ask(0, "4"),
            "Two asks ago, seat 1 asked for 7s, and still holds one. "
            "Look through the whole history, and take a sure catch before any guess.",
            choose=[Ask(1, "7")],
        ),
        _exercise(
            1,
            _table("3 7 K", "2 7 9", "4 7 Q", "5 10 J", first=1)
            .ask(3, "7")
            .ask(1, "7")
            .ask(0, "4")
            .ask(0, "5"),
            "Seat 1 asked for 7s, but then had to hand them over. Seat 2 has them now.",
            choose=[Ask(2, "7")],
        ),
        _exercise(
            2,
            _table("7 K", "2 7 9", "4 5 Q").ask(1, "7"),
            "Seat 1 has just handed over every 7 that it had, so that ask must miss.",
            avoid=[Ask(1, "7")],
        ),
        _exercise(
            2,
            _table("7 K", "2 5 9", "4 5 Q", ocean="K ...").ask(2, "K"),
            "Seat 2 has just said “Go fish” to Kings and has drawn nothing since, "
            "so that ask must miss.",
            avoid=[Ask(2, "K")],
        ),
        _exercise(
            2,
            _table("7 K", "2 7 9", "4 Q K").ask(1, "7").ask(2, "K"),
            "Seat 1 has no 7s left, and seat 2 has no Kings. Look through the whole history.",
            avoid=[Ask(1, "7"), Ask(2, "K")],
        ),
        _exercise(
            2,
            _table("7", "2 7 9", "4 5 Q").ask(1, "7"),
            "Seat 1 has no 7s left, but nobody has asked seat 2 for them.",
            choose=[Ask(2, "7")],
        ),
        _exercise(
            3,
            _table("3 7 K", "2 7 9", "4 5 Q").ask(1, "7"),
            "That gives away a secret. Everyone knows that you hold 7s, so ask seat 2 for those.",
            choose=[Ask(2, "7")],
        ),
        _exercise(
            3,
            _table("3 9 Q", "2 5 10", "4 5 J").ask(2, "Q").ask(2, "2").ask(1, "4"),
            "That gives away a secret. You asked for Queens last turn, so those are no secret.",
            choose=[Ask(1, "Q"), Ask(2, "Q")],
        ),
        _exercise(
            3,
            _table("3 7 K", "2 7 9").ask(1, "7"),
            "Seat 1 has no 7s left. This time, you have to give away another rank.",
            avoid=[Ask(1, "7")],
        ),
    )
