"""The grid of players by ranks or cards: who has what, who can't, and the odds of the rest."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from ..deduction import Certainties, Odds, has_odds
from ..deduction.percent import Chance, chance, figure
from ..engine import Rules, View
from ..engine.events import Booked, Settled
from .families import family_of
from .narration import Narrator
from .templating import render

NOTABLE_POINTS = 5  # a hand-over nudges nearly every chance, so smaller changes get no arrow
OCEAN = -1  # stands for a player, in the row of the next card to be drawn


class Cell(NamedTuple):
    player: int
    rank: str  # or a card, where an ask names one
    kind: str  # "has", "lacks", "maybe", "open" if there are no odds, "gone", or "blank" if hidden
    text: str = ""
    share: float = 0.0
    change: str = ""  # "up", "down", or "new" if it became or stopped being certain
    chosen: bool = False
    held: str = ""  # beside a tick
    percent: str = ""  # a chance's figure, without its sign


def columns(rules: Rules, book: str | None = None) -> list[str]:
    """The ranks or, where an ask names a card, the cards of one book or of them all."""
    return list(map(rules.asking.called, rules.pack.groups[book]) if book else rules.asking.asks)


def in_play(view: View) -> set[str]:
    """The columns that still have a card in a hand or the ocean."""
    column = view.rules.asking.called
    gone = (card for it in view.events if isinstance(it, Booked | Settled) for card in it.cards)
    return set(Counter(map(column, view.rules.deck)) - Counter(map(column, gone)))


def share_of(odds: Odds, player: int, rank: str) -> Chance:
    return odds.next_card(rank) if player == OCEAN else odds.holds(player, rank)


def _live_cell(known: Odds | Certainties, view: View, player: int, rank: str) -> Cell:
    if isinstance(known, Odds):
        share = share_of(known, player, rank)
        if share == 0:
            return Cell(player, rank, "lacks", "✗")
        if share < 1:
            return Cell(player, rank, "maybe", chance(share), float(share), percent=figure(share))
    if player == OCEAN:
        return Cell(player, rank, "has", "✓", 1.0)
    least, most = known.least(player, rank), known.most(player, rank)
    if not least:
        return Cell(player, rank, "open", "?") if most else Cell(player, rank, "lacks", "✗")
    count = family_of(view.rules).count(least, most)
    return Cell(player, rank, "has", f"✓{count}", 1.0, held=count)


def rows(view: View) -> list[int]:
    """Every player, then the next card if there is one and the game has odds."""
    return [*range(view.players), *([OCEAN] if view.ocean_size and has_odds(view.rules) else [])]


def cells(
    known: Odds | Certainties,
    view: View,
    players: Iterable[int] | None = None,
    book: str | None = None,
) -> list[Cell]:
    """Row by row."""
    live = in_play(view)
    return [
        _live_cell(known, view, player, rank) if rank in live else Cell(player, rank, "gone", "–")
        for player in (rows(view) if players is None else players)
        for rank in columns(view.rules, book)
    ]


def compared(now: Sequence[Cell], before: Sequence[Cell]) -> list[Cell]:
    """The cells, marked with how they have changed."""
    earlier = {(old.player, old.rank): old for old in before}

    def change(new: Cell) -> str:
        old = earlier.get((new.player, new.rank), new)
        if old.kind == new.kind == "maybe":
            points = round((new.share - old.share) * 100, 6)
            return "" if abs(points) < NOTABLE_POINTS else "up" if points > 0 else "down"
        return "" if (old.kind, old.held) == (new.kind, new.held) else "new"

    return [new._replace(change=change(new)) for new in now]


def row_name(player: int, narrator: Narrator) -> str:
    return narrator.say("grid.next_card") if player == OCEAN else narrator.shown[player]


def grid_html(
    cells: Sequence[Cell], narrator: Narrator, action: str = "cell", exact: bool = True
) -> Markup:
    """Tapping a cell sends `action`, with its `player` and `rank`."""
    lines = [
        (row_name(player, narrator), list(row))
        for player, row in groupby(cells, lambda cell: cell.player)
    ]
    return render("grid", rows=lines, action=action, label=_label, exact=exact, narrator=narrator)


def _label(cell: Cell, narrator: Narrator, exact: bool) -> str:
    kind = cell.kind if exact or cell.kind != "maybe" else "roughly"
    state = narrator.say(f"grid.{kind}", held=cell.held, value=cell.text)
    return f"{row_name(cell.player, narrator)}, {narrator.family.many(cell.rank)}: {state}".strip()
