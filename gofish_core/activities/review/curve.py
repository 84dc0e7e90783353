"""The chart of a seat's chance of winning through a game."""

from itertools import pairwise

from markupsafe import Markup

from ...deduction.percent import chance
from ...render.charts import Divide, Frame, Mark, line_chart
from ...render.narration import Narrator
from .findings import OwnAsk
from .study import Study

FRAME = Frame(width=320, height=96, left=42, right=10, top=22, bottom=22)


def curve(study: Study, current: OwnAsk | None, narrator: Narrator) -> Markup:
    """The chance after each ask, and then the result. Empty until every ask has a figure."""
    view, choices = study.view, [it for _, it in sorted(study.choices.items())]
    if not choices or len(choices) < len(study.asks):
        return Markup()
    step = 1 / len(choices)
    result = 1 / len(view.winners) if view.seat in view.winners else 0
    placed = [(at * step, it.wins(it.own.ask), it) for at, it in enumerate(choices)]
    points = [*((x, wins) for x, wins, _ in placed), (1, result)]
    band = [*((x, wins + it.margin) for x, wins, it in placed), (1, result)]
    band += [(1, result), *((x, wins - it.margin) for x, wins, it in reversed(placed))]
    marks = [Mark("missed", x, it.wins(it.better), wins) for x, wins, it in placed if it.marked]
    marks += [Mark("here", x, 1, 0) for x, _, it in placed if it.own == current]
    divides = [
        Divide((at + 0.5) * step, narrator.say(f"review.{method}_label"))
        for at, (earlier, method) in enumerate(pairwise(it.analysis.method for it in choices))
        if method is not earlier
    ]
    start = chance(points[0][1], choices[0].analysis.exact)
    label = narrator.say("review.curve", start=start, end=chance(result))
    across = {0.0: narrator.say("review.first_ask"), 1.0: narrator.say("review.the_end")}
    return line_chart(label, FRAME, points, across, band=band, marks=marks, divides=divides)
