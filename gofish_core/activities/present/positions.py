"""The desk's positions by clicker, one after another. The last one is played on."""

from dataclasses import replace

from ...render.direction import authored
from ...render.reasons import explain_whether
from ..desk.demonstration import Demonstration
from ..desk.prediction import Prediction
from ..shorthand import recap
from .slide import Show, Slide


def _is_through(demo: Demonstration) -> bool:
    return demo.line.game == demo.script.game and demo.upcoming in ("play", "none")


def advanced(demo: Demonstration) -> Demonstration:
    if _is_through(demo) and demo.index + 1 < len(demo.positions):
        return demo.on_open(str(demo.index + 1))
    return demo.on_next()


def retreated(demo: Demonstration) -> Demonstration:
    dealt = len(demo.line.game.rewind(0).events)
    if demo.line.shown > dealt or demo.beat or demo.held or demo.reveals:
        return demo.on_back()
    if not demo.index:
        return demo
    earlier = demo.on_open(str(demo.index - 1))
    while not _is_through(earlier):
        earlier = earlier.on_next()
    return earlier


def slide(demo: Demonstration) -> Slide:
    asked, held, which = demo.question, demo.held, demo.which
    compared = which.comparison.html(demo.asker, demo.narrator) if which and which.revealed else ""
    proved = isinstance(held, Prediction) and held.revealed
    return Slide(
        title=authored(demo.script.title),
        step=str(demo.index),
        number=demo.index + 1,
        total=len(demo.positions),
        lead=asked.text if asked else demo.lead,
        table=compared or replace(demo, seat=demo.line.due if which else None).still_table(),
        question=asked,
        reply=asked.reason if asked and asked.revealed else "",
        facts=[demo.deck_note] if held and not compared else [],
        moves=[] if compared else recap(demo.heard, demo.narrator.names),
        cited=explain_whether(demo.heard, *held.spot, demo.narrator).moves
        if held and proved
        else (),
        grid=demo.tab_html() if demo.open_grid and demo.inspector.tab == "Knowledge" else "",
    )


SHOW = Show(slide, advanced, retreated)
