"""What the desk draws in place of things that the class hasn't been shown."""

from markupsafe import Markup

from ...engine import View
from ...engine.moves import targets
from ...render.knowledge import Cell, grid_html
from ...render.narration import Narrator
from ...render.sight import Sight
from ...render.templating import render
from ..questions.certain import CANT, MAYBE, MUST, holds
from ..shorthand import recap
from .prediction import Prediction, answers

RECAP = 8  # moves listed under the hidden grid
_MARKS: dict[str, tuple[str, str]] = {
    MUST: ("has", "✓"),
    CANT: ("lacks", "✗"),
    MAYBE: ("maybe", "?"),
}


def blank_grid(view: View, asked: Prediction | None, narrator: Narrator) -> Markup:
    """Only the cell that was asked about is filled in, once it is revealed."""
    mark, cited = ("blank", ""), tuple[int, ...]()
    if asked and asked.revealed:
        question = holds(view, asked.spot, narrator)
        mark, cited = _MARKS[min(question.right)], question.moves
    cells = [
        Cell(player, rank, *mark, chosen=True)
        if asked and asked.spot == (player, rank)
        else Cell(player, rank, "blank")
        for player in range(view.players)
        for rank in view.rules.ranks
    ]
    made = recap(view, narrator.names)
    return render(
        "desk/hidden",
        narrator=narrator,
        grid=grid_html(cells, narrator),
        lines=[made[move - 1] for move in cited if move] or made[-RECAP:],
        cited=cited,
        asked=asked,
    )


def offered_asks(sight: Sight, due: int) -> list[tuple[int, list[str]]]:
    """For a hidden hand, every rank that the viewer can't rule out."""
    view, hand = sight.view, sight.hands[due]
    known = answers(view)
    ranks = [
        rank
        for rank in view.rules.ranks
        if (known[due, rank] != CANT if hand is None else any(c.rank == rank for c in hand))
    ]
    return [(target, ranks) for target in targets(due, view.hand_sizes)]
