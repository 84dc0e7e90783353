"""What a right answer does on the table. It looks at the real cards, so it follows the mark."""

from itertools import takewhile

from ...engine import events as ev
from ...render.sight import Sight, Viewer
from .kinds import AskPuzzle
from .puzzle import Puzzle

_OF_THE_ASK = (ev.Asked, ev.HandedOver, ev.ToldToFish, ev.Booked)


def catch(puzzle: Puzzle, answer: str, viewer: Viewer) -> list[Sight]:
    """An ask is played as far as its answer and its book. A hand that was named turns face up."""
    game, claim = puzzle.game, puzzle.claim(answer)
    if claim is None or answer not in puzzle.right:
        return []
    start = len(game.events)
    if not isinstance(puzzle, AskPuzzle):
        return [Sight.at(game, viewer, start, face_up=[claim.target])]
    played = game.play(claim)
    events = takewhile(lambda it: isinstance(it, _OF_THE_ASK), played.events[start:])
    return [Sight.at(played, viewer, shown) for shown, _ in enumerate(events, start + 1)]
