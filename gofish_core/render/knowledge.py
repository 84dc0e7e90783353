"""The grid of players by ranks: who has what, who can't, and the odds of the rest."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from ..deduction import Odds
from ..engine import View
from ..engine.cards import plural
from .narration import Narrator
from .templating import render

OCEAN = -1  # stands for a player, in the row of the next card to be drawn
Chance = Fraction | float


class Cell(NamedTuple):
    player: int
    rank: str
    kind: str  # "has", "lacks", "maybe", "gone", or "blank" for one that isn't shown
    text: str = ""
    share: float = 0.0
    change: str = ""  # "up", "down", or "new" if it became or stopped being certain
    chosen: bool = False
    tone: str = ""  # "right" or "wrong", for a grid that a learner filled in
    tappable: bool = True


def chance(share: Chance, exact: bool = True) -> str:
    """A percentage that says 0% or 100% only of what is certain."""
    if share in (0, 1):
        return f"{int(share) * 100}%"
    percent = round(share * 100)
    if percent in (0, 100):
        return "<1%" if percent == 0 else ">99%"
    return f"{percent}%" if exact else f"about {percent}%"


def cell(odds: Odds, view: View, player: int, rank: str) -> Cell:
    share = odds.next_card(rank) if player == OCEAN else odds.holds(player, rank)
    booked = sum(books.count(rank) for books in view.books) * view.rules.book_size
    if booked == len(view.rules.deck) // len(view.rules.ranks):
        return Cell(player, rank, "gone", "–")
    if share == 0:
        return Cell(player, rank, "lacks", "✗")
    if share < 1:
        return Cell(player, rank, "maybe", chance(share), float(share))
    if player == OCEAN:
        return Cell(player, rank, "has", "✓", 1.0)
    least, most = odds.least(player, rank), odds.most(player, rank)
    return Cell(player, rank, "has", f"✓{least}{'+' if most > least else ''}", 1.0)


def cells(odds: Odds, view: View, players: Iterable[int] | None = None) -> list[Cell]:
    """Row by row: by default every player, then the next card if there is one."""
    if players is None:
        players = [*range(view.players), *([OCEAN] if view.ocean_size else [])]
    return [cell(odds, view, player, rank) for player in players for rank in view.rules.ranks]


def compared(now: Sequence[Cell], before: Sequence[Cell]) -> list[Cell]:
    """The cells, marked with how they have changed."""
    earlier = {(old.player, old.rank): old for old in before}

    def change(new: Cell) -> str:
        old = earlier.get((new.player, new.rank), new)
        if old.text == new.text:
            return ""
        if old.kind == new.kind == "maybe":
            return "up" if new.share > old.share else "down"
        return "new"

    return [new._replace(change=change(new)) for new in now]


def row_name(player: int, narrator: Narrator) -> str:
    return narrator.say("grid.next_card") if player == OCEAN else narrator.names[player]


def grid_html(
    cells: Sequence[Cell], narrator: Narrator, action: str = "cell", exact: bool = True
) -> Markup:
    """Tapping a cell sends `action`, with its `player` and `rank`."""

    def label(cell: Cell) -> str:
        state = narrator.say(f"grid.{cell.kind}", value=cell.text.lstrip("✓"))
        about = "" if exact or cell.kind != "maybe" else "about "
        return f"{row_name(cell.player, narrator)}, {plural(cell.rank)}: {about}{state}"

    rows = [
        (row_name(player, narrator), list(row))
        for player, row in groupby(cells, lambda cell: cell.player)
    ]
    return render("grid", rows=rows, action=action, label=label, exact=exact)


def trend_html(points: Sequence[tuple[int, float]], last_move: int, title: str) -> Markup:
    """A line through (move, chance) points."""
    width, height = 480, 64
    dots = [
        (round(width * move / max(last_move, 1), 1), round(height * (1 - share), 1))
        for move, share in points
    ]
    return render("trend", dots=dots, last_move=last_move, title=title, width=width, height=height)
