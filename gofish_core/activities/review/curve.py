"""The chart of a seat's chance of winning through a game."""

from collections.abc import Sequence

from markupsafe import Markup

from ...deduction.percent import chance
from ...render.charts import Divide, Frame, Mark, line_chart
from ...render.narration import Narrator
from .findings import OwnAsk
from .swings import Swing

FRAME = Frame(width=320, height=96, left=42, right=10, top=22, bottom=22)


def curve(swings: Sequence[Swing], current: OwnAsk | None, narrator: Narrator) -> Markup:
    """Asks are evenly spaced. A choice moves the line straight up or down, and luck slopes it."""
    step, result = 1 / len(swings), swings[-1].reached
    placed = [(at * step, swing.choice) for at, swing in enumerate(swings)]
    points = [(x, share) for x, it in placed for share in (it.before, it.after)]
    margins = [(x, share, it.margin) for x, it in placed for share in (it.before, it.after)]
    margins.append((1, result, 0))
    band = [(x, share + margin) for x, share, margin in margins]
    band += [(x, share - margin) for x, share, margin in reversed(margins)]
    marks = [Mark("missed", x, it.wins(it.better), it.after) for x, it in placed if it.marked]
    marks += [Mark("here", x, 1, 0) for x, it in placed if it.own == current]
    changes = [at + 1 for at, swing in enumerate(swings) if swing.method_changes]
    divides = [
        Divide((at - 0.5) * step, narrator.say(f"review.{placed[at][1].analysis.method}_label"))
        for at in changes
    ]
    label = narrator.say(
        "review.curve",
        start=chance(points[0][1], placed[0][1].analysis.exact),
        end=chance(result),
        marked=sum(it.marked for _, it in placed),
    )
    across = {0.0: narrator.say("review.first_ask"), 1.0: narrator.say("review.the_end")}
    return line_chart(
        label, FRAME, [*points, (1, result)], across, band=band, marks=marks, divides=divides
    )
