"""A trial as it grows: the share of wins so far, inside its narrowing 95% interval."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil, floor
from typing import Any

from markupsafe import Markup

from ...bots.coaching import Idea
from ...bots.tournament import Result
from ...engine import Game
from ...locale import gettext, grouped, pgettext
from ...locale.notebooks import looked_up
from ...render.charts import Frame, Level, line_chart
from ...render.narration import Narrator
from ...render.standings import chart_html
from ...render.templating import render

POINTS = 100  # on the line
TEN = 10


def scoreline(wins: float) -> str:
    return f"{wins:g}–{TEN - wins:g}"


def _runs_by_score(scores: Sequence[float]) -> dict[str, int]:
    """Every whole score has a row from the start. A tied game adds one for its half."""
    runs = Counter(scores)
    return {scoreline(wins): runs[wins] for wins in sorted({*range(TEN // 2, TEN + 1), *runs})}


def figures(result: Result) -> dict[str, Any]:
    """What a sentence may say about the first bot."""
    tested = result.standings[0]
    shares = {"share": tested.share, "low": tested.low, "high": tested.high}
    return {
        **{name: f"{share:.1%}" for name, share in shares.items()},
        "par": f"{result.par:.0%}",
        "name": looked_up(tested.name),
        "games": grouped(result.games),
    }


def _chart(label: str, drawn: Sequence[Result], now: Result, games: int) -> Markup:
    share = now.standings[0].share if now.games >= games // 4 else now.par
    # In tenths. The first few games swing too wildly to set the scale by.
    bottom = max(0, floor(10 * min(now.par - 0.15, share - 0.05)))
    top = min(10, ceil(10 * max(now.par + 0.15, share + 0.05)))
    tested = [(result.games / games, result.standings[0]) for result in drawn]
    highs = [(part, bot.high) for part, bot in tested]
    return line_chart(
        label,
        Frame(560, 220, left=64),
        [(part, bot.share) for part, bot in tested],
        {0: "0", 0.5: grouped(round(games / 2)), 1: gettext("{count:,} games", count=games)},
        [tenth / 10 for tenth in range(bottom, top + 1)],
        levels=[Level("rival", pgettext("an even share of the wins", "even"), now.par)],
        band=highs + [(part, bot.low) for part, bot in reversed(tested)],
    )


def _with_names_shown(result: Result) -> Result:
    labels = tuple(map(looked_up, result.schedule.labels))
    return replace(result, schedule=replace(result.schedule, labels=labels))


def ideas_html(ideas: Sequence[Idea], narrator: Narrator) -> Markup:
    """One idea in full, or several by their pictures and names."""
    return render("lessons/ideas", ideas=ideas, narrator=narrator) if ideas else Markup()


def match_html(before: Result, deal: Game, setup: str, ideas: Markup) -> Markup:
    """Who is about to play whom, while there is nothing yet to chart."""
    names = [looked_up(bot.name) for bot in before.standings]
    return render("lessons/match", names=names, hands=deal.hands, setup=setup, ideas=ideas)


def experiment_html(
    results: Sequence[Result],
    deals: int,
    running: bool,
    setup: Markup | str,
    limit: int,
    scores: Sequence[float] | None,
    narrator: Narrator,
) -> Markup:
    """`results` has one for each deal so far, from none; the chart has room for `deals`.

    `scores` has the winner's score in each run of ten, to draw in place of the standings.
    """
    now = results[-1]
    games = deals * now.schedule.seats
    tally = narrator.say("experiment.tally" if now.games else "experiment.waiting", **figures(now))
    drawn = [*results[1 :: max(1, deals // POINTS)], now] if now.games else []
    return render(
        "lessons/experiment",
        result=now,
        tally=tally,
        chart=_chart(tally, drawn, now, games),
        games=games,
        running=running,
        setup=setup,
        limit=limit,
        tens=None if scores is None else _runs_by_score(scores),
        standings=chart_html(_with_names_shown(now)) if scores is None else "",
        narrator=narrator,
    )
