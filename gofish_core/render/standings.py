"""A tournament's result as a chart and a table."""

from markupsafe import Markup

from ..bots.tournament import Result
from ..bots.tournament.result import SHOWN_FAULTS
from .display import still
from .templating import render


def chart_html(result: Result) -> Markup:
    """An SVG with a bar for each bot, its 95% interval, and par."""
    ticks = [(f"{at}%", f"{at}%") for at in range(0, 101, 25)]
    return render("standings_chart", result=result, ticks=ticks)


def standings_html(result: Result) -> Markup:
    """The chart, the table, and anything that went wrong."""
    faults = result.faults[:SHOWN_FAULTS]
    return render("standings", result=result, chart=chart_html(result), faults=faults)


def as_html(result: Result) -> str:
    return still(standings_html(result), "charts")
