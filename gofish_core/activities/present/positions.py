"""The desk's positions by clicker, one after another. The last one is played on."""

from dataclasses import replace

from ...engine.cards import RANKS
from ...locale.direction import authored
from ...render.reasons import explain_whether
from ..desk.demonstration import Demonstration
from ..desk.prediction import Prediction
from ..shorthand import recap
from ..slide import Slide
from .slide import Show

NARROW = 8  # ranks in a grid that has room beside the table
LATEST = 6  # moves that are listed while no question needs them all


def _is_through(demo: Demonstration) -> bool:
    return demo.line.game == demo.script.game and demo.upcoming in ("play", "none")


def advanced(demo: Demonstration) -> Demonstration:
    if _is_through(demo) and demo.index + 1 < len(demo.positions):
        return demo.on_open(str(demo.index + 1))
    return demo.on_next()


def _through(demo: Demonstration, index: int) -> Demonstration:
    shown = demo.on_open(str(index))
    while not _is_through(shown):
        shown = shown.on_next()
    return shown


def retreated(demo: Demonstration) -> Demonstration:
    line, script = demo.line, demo.script.game
    if line.shown == len(script.events) + 1 and not demo.held and demo.all_open:
        return _through(demo, demo.index)  # from playing on, back to the questions before it
    if line.shown > len(script.rewind(0).events) or demo.beat or demo.held or demo.reveals:
        return demo.on_back()
    return _through(demo, demo.index - 1) if demo.index else demo


def _lead(demo: Demonstration) -> str:
    if demo.question:
        return demo.question.text
    if demo.beat and demo.open_grid:
        return demo.narrator.say("present.hands" if demo.all_open else "present.grid")
    return demo.lead


def slide(demo: Demonstration) -> Slide:
    asked, held, which = demo.question, demo.held, demo.which
    compared = which.comparison.html(demo.asker, demo.narrator) if which and which.revealed else ""
    grid: str = demo.tab_html() if demo.open_grid and demo.inspector.tab == "Knowledge" else ""
    table: str = compared or replace(demo, seat=demo.line.due if which else None).still_table()
    ranks = len(demo.line.game.rules.ranks)
    if grid and ranks > NARROW:
        table, grid = (table, "") if demo.open_hands else ("", grid)
    moves = [] if compared or demo.open_grid else recap(demo.heard, demo.narrator.names)
    cited: tuple[int, ...] = ()
    if isinstance(held, Prediction) and held.revealed:
        cited = explain_whether(demo.heard, *held.spot, demo.narrator).moves
    return Slide(
        title=authored(demo.script.heading),
        key=str(demo.index),
        number=demo.index + 1,
        total=len(demo.positions),
        lead=_lead(demo),
        table=table,
        question=asked,
        reply=asked.reason if asked and asked.revealed else "",
        facts=[demo.deck_note] if held and not compared and ranks < len(RANKS) else [],
        moves=moves if held else moves[-LATEST:],
        cited=cited,
        grid=grid,
    )


SHOW = Show(slide, advanced, retreated)
