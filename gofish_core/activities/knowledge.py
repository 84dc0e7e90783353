"""The inspector's Knowledge tab, drawn from one view and nothing else."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from ..deduction import Odds, certainties
from ..engine import View
from ..engine.cards import plural
from ..engine.events import Asked
from ..render import knowledge as grid
from ..render.inspector import LogLine, cited_lines
from ..render.knowledge import OCEAN, Cell, Chance
from ..render.narration import Narrator, one
from ..render.reasons import Explanation, cases_html, explain
from ..render.templating import render
from . import reckoning
from .activity import one_of

TOPICS = ("table", "given", "hint")
TREND_POINTS = 64


@dataclass(frozen=True)
class Focus:
    topic: str = "table"
    cell: tuple[int, str] | None = None

    def choosing(self, view: View, player: int, rank: str) -> "Focus":
        """Tapping the chosen cell again lets go of it."""
        one_of(player, range(OCEAN, view.players), "player")
        cell = player, one_of(rank, view.rules.ranks, "rank")
        return Focus(self.topic, None if cell == self.cell else cell)

    def cell_in(self, view: View) -> tuple[int, str] | None:
        """The chosen cell, if it is still on the grid."""
        if self.cell and self.cell[0] in _rows(view, self) and self.cell[1] in view.rules.ranks:
            return self.cell
        return None


class Why(NamedTuple):
    headline: str
    text: str
    cited: list[LogLine]
    trend: Markup
    cases: Markup


def chore(view: View, focus: Focus) -> Callable[[], None] | None:
    thinker, now = _thinker(view, focus), len(view.events)
    if first := reckoning.counting([(thinker, now), (thinker, max(now - 1, 0))]):
        return first
    trend = _trend_moments(view) if focus.cell_in(view) else []
    return reckoning.counting((thinker, events) for _, events in reversed(trend))


def lit_moves(view: View, narrator: Narrator, focus: Focus) -> tuple[int, ...]:
    cell = focus.cell_in(view)
    if cell is None or cell[0] == OCEAN:
        return ()
    return explain(_thinker(view, focus), *cell, narrator).moves


def panel_html(
    view: View, narrator: Narrator, focus: Focus, topics: tuple[str, ...] = TOPICS[:2]
) -> Markup:
    """Its buttons send the actions `cell(player, rank)`, `topic(name)` and `jump(value)`."""
    thinker, now = _thinker(view, focus), len(view.events)
    odds, earlier = reckoning.ready(thinker, now), reckoning.ready(thinker, max(now - 1, 0))
    rows, chosen = _rows(view, focus), focus.cell_in(view)
    cells = [Cell(player, rank, "blank") for player in rows for rank in view.rules.ranks]
    if earlier:
        before = thinker.at(max(now - 1, 0))
        cells = grid.cells(earlier, before, [row for row in rows if row >= 0 or before.ocean_size])
    if odds:
        cells = grid.compared(grid.cells(odds, thinker, rows), cells if earlier else [])
    cells = [cell._replace(chosen=(cell.player, cell.rank) == chosen) for cell in cells]
    exact = odds is None or odds.exact
    return render(
        "knowledge",
        narrator=narrator,
        topics=topics if view.seat is not None or focus.topic != "table" else (),
        focus=focus,
        intro=_intro(view, narrator, focus),
        grid=grid.grid_html(cells, narrator, exact=exact) if cells else "",
        working=odds is None,
        exact=exact,
        why=_why(thinker, odds, narrator, *chosen) if odds and chosen else None,
        asks=_hints(view, odds, narrator) if odds and focus.topic == "hint" else [],
        giveaways=_giveaways(thinker, cells, narrator)
        if odds and cells and focus.topic == "given" and not chosen
        else [],
    )


def _thinker(view: View, focus: Focus) -> View:
    """What a seat has given away is what a spectator knows."""
    if focus.topic != "given":
        return view
    return View.before_the_deal(view.rules, view.players, None).after(view.events)


def _rows(view: View, focus: Focus) -> list[int]:
    if focus.topic == "table":
        return [*range(view.players), *([OCEAN] if view.ocean_size else [])]
    return [view.seat] if focus.topic == "given" and view.seat is not None else []


def _intro(view: View, narrator: Narrator, focus: Focus) -> str:
    if focus.topic == "hint":
        key = "hint_intro" if view.legal_asks() else "hint_wait"
    elif focus.topic == "given":
        key = "given_spectator" if view.seat is None else "given_intro"
    else:
        key = "spectator" if view.seat is None else "seat"
    return narrator.say(f"knowledge.{key}", view.seat)


def _share(odds: Odds, player: int, rank: str) -> Chance:
    return odds.next_card(rank) if player == OCEAN else odds.holds(player, rank)


def _why(view: View, odds: Odds, narrator: Narrator, player: int, rank: str) -> Why:
    share = _share(odds, player, rank)
    chance = grid.chance(share, odds.exact)
    if isinstance(share, Fraction) and 1 < share.denominator < 1000:
        chance = f"{share}, or {chance}"
    if player == OCEAN:
        unseen = certainties(view).unseen(rank)
        key = "next_maybe" if 0 < share < 1 else "next_whole_count" if unseen else "next_none"
        reason = Explanation(
            narrator.say(f"knowledge.{key}", wanted=plural(rank), count=unseen), ()
        )
        headline = narrator.say("knowledge.next_is", a_wanted=one(rank), chance=chance)
    else:
        reason = explain(view, player, rank, narrator)
        headline = narrator.say("knowledge.holds", player, a_wanted=one(rank), chance=chance)
    moments = _trend_moments(view)
    counted = ((move, reckoning.ready(view, events)) for move, events in moments)
    points = [(move, float(_share(then, player, rank))) for move, then in counted if then]
    return Why(
        headline,
        reason.text,
        cited_lines(view.events, reason.moves, narrator),
        grid.trend_html(points, moments[-1][0], narrator.say("knowledge.trend")),
        cases_html(view, player, rank, narrator) if player != OCEAN and 0 < share < 1 else Markup(),
    )


def _trend_moments(view: View) -> list[tuple[int, int]]:
    """(move, events) after the deal and after each move, thinned out in a long game."""
    ends = [at for at, event in enumerate(view.events) if type(event) is Asked]
    # A power of two, so that the points already counted stay in use as the game grows.
    stride = 1 << (len(ends) // TREND_POINTS).bit_length()
    return [*list(enumerate(ends))[::stride], (len(ends), len(view.events))]


def _hints(view: View, odds: Odds, narrator: Narrator) -> list[tuple[str, float, str]]:
    chances = [(odds.holds(*ask), ask) for ask in view.legal_asks()]
    return [
        (
            narrator.say("knowledge.hint_ask", None, ask.target, wanted=plural(ask.wanted)),
            float(share),
            grid.chance(share, odds.exact),
        )
        for share, ask in sorted(chances, key=lambda pair: -pair[0])
    ]


def _giveaways(public: View, cells: list[Cell], narrator: Narrator) -> list[str]:
    known = [cell for cell in cells if cell.kind == "has"]
    texts = [explain(public, cell.player, cell.rank, narrator).text for cell in known]
    return texts or [narrator.say("knowledge.given_nothing")]
