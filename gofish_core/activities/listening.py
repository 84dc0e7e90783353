"""What stays on the wall while a class listens to a game in which no hand is shown."""

from markupsafe import Markup

from ..engine import View
from ..render.knowledge import Cell, grid_html
from ..render.narration import Narrator

NARROW = 8  # ranks in a grid that has room beside the table
LATEST = 6  # moves on a slide, while nothing needs them all
MOST_ROWS = 8  # players and moves together, beside the table


def empty_grid(view: View, narrator: Narrator, moves: int) -> Markup:
    """Nothing, if it would leave no room for this many moves."""
    ranks = view.rules.asking.asks
    if len(ranks) > NARROW or view.players + moves > MOST_ROWS:
        return Markup()
    cells = [Cell(player, rank, "blank") for player in range(view.players) for rank in ranks]
    return Markup('<div class="gf-gridded">{}</div>').format(grid_html(cells, narrator, action=""))
