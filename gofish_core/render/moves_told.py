"""The moves so far, as a list to read beside a question."""

from ..engine import View
from ..engine.events import Moved, TookTurn
from ..locale.direction import joined
from .narration import Narrator


def moves_told(view: View, narrator: Narrator) -> list[str]:
    """Each move in a few sentences."""
    moves: list[list[str]] = []
    for at, event in enumerate(view.events):
        if isinstance(event, Moved):
            moves.append([])
        if moves and not isinstance(event, TookTurn):
            moves[-1].append(narrator.event(view.events, at))
    return [joined(" ", sentences) for sentences in moves]
