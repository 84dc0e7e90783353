"""A reason's sentences, grouped into presses."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine import View
from ...render.reasons import ProofStep


class Argument(NamedTuple):
    view: View
    player: int
    wanted: str
    clues: tuple[ProofStep, ...]  # one for each press, and the last is the conclusion


def argued(view: View, spot: tuple[int, str], steps: Sequence[ProofStep]) -> Argument | None:
    """None if the reason rests on one clue, and so is short enough to arrive whole."""
    *grounds, conclusion = steps
    clues = list(_clues(grounds))
    if sum(bool(clue.moves or clue.settles) for clue in clues) < 2:
        return None
    if not (clues[-1].moves or clues[-1].settles):  # Every press changes the picture.
        conclusion = ProofStep.of([clues.pop(), conclusion])
    return Argument(view, *spot, (*clues, conclusion))


def _clues(steps: Sequence[ProofStep]) -> Iterator[ProofStep]:
    """A clue ends once it has settled something, or where the argument turns to other moves."""
    clue: list[ProofStep] = []
    for step in (part for whole in steps for part in whole.parts or (whole,)):
        cited = {move for it in clue for move in it.moves}
        settled = any(not bound.after for it in clue for bound in it.settles)
        if settled or (cited and not cited.issuperset(step.moves)):
            yield ProofStep.of(clue)
            clue = []
        clue.append(step)
    if clue:
        yield ProofStep.of(clue)
