"""What the page of a followed game shows: the grid, the latest move, and what is wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ...deduction.percent import chance
from ...engine import View
from ...engine import events as ev
from ...engine.following import Followed
from ...render import knowledge
from ...render.inspector import LogLine, cited_lines
from ...render.narration import Narrator, listed, one
from ...render.reasons import cases_html, explain
from .. import reckoning
from .follow_check import Miscount
from .transcript import Transcript

MOST_CITED = 6


class Button(NamedTuple):
    label: str
    action: str
    arguments: dict[str, object]


class Grid(NamedTuple):
    html: Markup
    working: bool
    exact: bool = True
    headline: str = ""
    reason: str = ""
    cited: Sequence[LogLine] = ()
    cases: Markup = Markup()


class Trouble(NamedTuple):
    headline: str
    text: str
    lines: Sequence[int]  # the one to correct, then those it conflicts with
    unfinished: bool = False  # it is probably still being typed


def grid(view: View, before: int, chosen: tuple[int, str] | None, narrator: Narrator) -> Grid:
    """Cells stand out if they changed since the event `before`."""
    odds, earlier = reckoning.ready(view, len(view.events)), reckoning.ready(view, before)
    seats = range(view.players)
    old = knowledge.cells(earlier, view.at(before), seats) if earlier and before else []
    if not odds:
        blank = [knowledge.Cell(seat, rank, "blank") for seat in seats for rank in view.rules.ranks]
        return Grid(knowledge.grid_html(old or blank, narrator), working=True)
    cells = knowledge.compared(knowledge.cells(odds, view, seats), old)
    cells = [cell._replace(chosen=(cell.player, cell.rank) == chosen) for cell in cells]
    drawn = Grid(knowledge.grid_html(cells, narrator, exact=odds.exact), False, odds.exact)
    if not chosen:
        return drawn
    player, rank = chosen
    share, reason = odds.holds(player, rank), explain(view, player, rank, narrator)
    percent = chance(share, odds.exact)
    return drawn._replace(
        headline=narrator.say("knowledge.holds", player, a_wanted=one(rank), chance=percent),
        reason=reason.text,
        cited=cited_lines(view.events, reason.moves, narrator),
        cases=cases_html(view, player, rank, narrator) if 0 < share < 1 else Markup(),
    )


def story(view: View, before: int, narrator: Narrator) -> str:
    """The events since `before`, in one breath."""
    events = view.events
    told = [at for at in range(before, len(events)) if not isinstance(events[at], ev.Dealt)]
    dealt = [narrator.say("event.deal")] if events and not before else []
    return " ".join([*dealt, *(narrator.event(events, at) for at in told)])


def untold(events: Sequence[ev.Event], known: int | None) -> int:
    """How many draws into the known hand were not entered."""
    return sum(isinstance(e, ev.Drew) and e.player == known and not e.card for e in events)


def trouble(text: str, transcript: Transcript, heard: Followed) -> Trouble | None:
    if conflict := heard.conflict:
        bad = len(heard.ends)
        if not bad:
            return Trouble("The deal can't be right.", str(conflict), [])
        cited = conflict.moves[-MOST_CITED:]
        lines = [transcript.lines[move - 1] for move in (bad, *conflict.moves) if move]
        names = [f"move {move}" if move else "the deal" for move in cited]
        if more := len(conflict.moves) - len(cited):
            names.append(f"{more} earlier")
        wording = (
            " Check it against {}." if isinstance(conflict, Miscount) else " It conflicts with {}."
        )
        against = wording.format(listed(names)) if names else ""
        headline = f"Move {bad} (line {lines[0]}) can't be right.{against}"
        return Trouble(headline, str(conflict), lines)
    if problem := transcript.problem:
        unfinished = problem.line == len(text.splitlines()) and not text.endswith("\n")
        headline = f"Line {problem.line} can't be read{' yet' if unfinished else ''}."
        return Trouble(headline, problem.text, [problem.line], unfinished)
    return None
