"""The page for whatever a notebook hands to `show`."""

from typing import Any

from ..engine import Game, Refusal
from ..render.narration import NAMES
from .activity import Activity


def activity_for(*shown: Any) -> Activity:
    """Each kind of page is imported only when it is needed, so that the others start sooner."""
    match shown:
        case [Activity() as activity]:
            return activity
        case [list() | tuple() as several]:
            return activity_for(*several)
        case [Game() as game]:
            from .review.replay import replay

            return replay(game, NAMES[: game.players], start=len(game.moves) + 1)
    from .lessons.lesson import lesson
    from .lessons.step import Step

    if shown and all(isinstance(it, Step) for it in shown):
        return lesson(shown[0].title or shown[0].name or shown[0].text, *shown)
    from .builder.desk import desk
    from .desk.position import Position
    from .puzzles.page import puzzles
    from .puzzles.puzzle import Puzzle

    for kind, page in (Puzzle, puzzles), (Position, desk):
        if shown and all(isinstance(it, kind) for it in shown):
            return page(*shown)
    raise Refusal.as_is(
        "show takes a game, steps, puzzles, or one page, as in "
        'show(play()) or show(lesson("My lesson", steps)).'
    )
