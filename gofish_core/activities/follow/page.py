"""What the page of a followed game shows: the grid, the latest move, and what is wrong."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ...engine import View
from ...engine import events as ev
from ...engine.card_names import plural
from ...engine.following import Followed, Laid
from ...locale import gettext, ngettext
from ...locale.direction import capitalised, joined
from ...render import knowledge
from ...render.narration import Narrator, listed, say
from ..board import ready_odds, square
from .conflicts import Miscount
from .slips import Mend
from .transcript import Transcript

MOST_CITED = 6


class Button(NamedTuple):
    label: str
    action: str
    arguments: dict[str, object]


class Grid(NamedTuple):
    html: Markup
    working: bool
    footnote: str = ""
    why: square.Why | None = None


class Trouble(NamedTuple):
    headline: str
    text: str
    lines: Sequence[int]  # the one to correct, then those it conflicts with
    unfinished: bool = False  # it is probably still being typed
    blames: bool = True  # or the lines are sound, and only show where to look


class TranscriptRow(NamedTuple):
    """A line of the transcript. Only moves are numbered, as they are in every reason."""

    text: str
    move: int | None
    mark: str
    in_sight: bool


def rows(
    text: str,
    starts: Sequence[int],
    trouble: Trouble | None,
    cited: Sequence[int],
    focus: int | None,
) -> list[TranscriptRow]:
    """The line `focus` is kept in sight: or else the trouble, a cited line or the last."""
    lines = text.split("\n")
    moves = {line: move for move, line in enumerate(starts, 1)}
    wrong = trouble.lines if trouble else ()
    marks = dict.fromkeys(cited, "cited")
    if trouble and not trouble.unfinished:
        marks |= dict.fromkeys(wrong, "cited") | dict.fromkeys(wrong[: trouble.blames], "bad")
    focus = focus or (*wrong, *cited, len(lines))[0]
    return [
        TranscriptRow(line, moves.get(number), marks.get(number, ""), number == focus)
        for number, line in enumerate(lines, 1)
    ]


def edited_line(old: str, new: str) -> int | None:
    """The line on which this typing ended. After pasting several, their faults come first."""
    start = _alike(old, new)
    end = len(new) - _alike(old[start:][::-1], new[start:][::-1])
    return None if new.count("\n", start, end) > 1 else new.count("\n", 0, end) + 1


def _alike(a: str, b: str) -> int:
    """How many characters they start with in common."""
    return next((at for at, letter in enumerate(a) if letter != b[at : at + 1]), len(a))


def grid(view: View, before: int, chosen: tuple[int, str] | None, narrator: Narrator) -> Grid:
    """Cells stand out if they changed since the event `before`."""
    odds, earlier = ready_odds.ready(view, len(view.events)), ready_odds.ready(view, before)
    seats = range(view.players)
    old = knowledge.cells(earlier, view.at(before), seats) if earlier and before else []
    if not odds:
        blank = [knowledge.Cell(seat, rank, "blank") for seat in seats for rank in view.rules.ranks]
        return Grid(knowledge.grid_html(old or blank, narrator), working=True)
    cells = knowledge.compared(knowledge.cells(odds, view, seats), old)
    cells = [cell._replace(chosen=(cell.player, cell.rank) == chosen) for cell in cells]
    return Grid(
        knowledge.grid_html(cells, narrator, exact=odds.exact),
        working=False,
        footnote=square.footnote(view, odds.exact, narrator),
        why=square.why(view, odds, chosen, narrator) if chosen else None,
    )


def story(view: View, before: int, narrator: Narrator) -> str:
    """The events since `before`, in one breath."""
    events = view.events
    told = [at for at in range(before, len(events)) if not isinstance(events[at], ev.Dealt)]
    dealt = [narrator.say("event.deal")] if events and not before else []
    return joined(" ", [*dealt, *(narrator.event(events, at) for at in told)])


def untold(events: Sequence[ev.Event], known: int | None) -> int:
    """How many draws into the known hand were not entered."""
    return sum(isinstance(e, ev.Drew) and e.player == known and not e.card for e in events)


def summary(text: str) -> str:
    lines = text.strip().splitlines() or [""]
    return say("follow.summary", lines=len(lines), last=lines[-1][:50])


def counts(view: View, narrator: Narrator) -> list[tuple[str, str]]:
    """What anyone can count on the real table: each hand and its books, then the ocean."""

    def cards(count: int) -> str:
        return narrator.say("follow.cards", count=count)

    def pile(size: int, books: Sequence[str]) -> str:
        laid = ", ".join(map(plural, books))
        return (
            narrator.say("follow.with_books", cards=cards(size), laid=laid) if laid else cards(size)
        )

    hands = zip(narrator.shown, map(pile, view.hand_sizes, view.books), strict=True)
    return [*hands, (capitalised(narrator.words["ocean"]), cards(view.ocean_size))]


def missing_book(mends: Sequence[Mend], heard: Followed, narrator: Narrator) -> Trouble | None:
    """In place of `trouble`, when a forgotten book is among the slips that would explain it."""
    if not any(isinstance(it.truth, Laid) for it in mends):
        return None
    miscounted = any(isinstance(it.truth, int) for it in mends)
    headline = narrator.say("follow.book_or_count" if miscounted else "follow.missing_book")
    text = narrator.say("follow.or_else", move=len(heard.ends))
    if not isinstance(heard.conflict, Miscount):
        text += f" {heard.conflict}"
    return Trouble(headline, text, [], blames=False)


def asking(mends: Iterable[Mend], transcript: Transcript) -> Trouble:
    """In place of `trouble`, while the players choose among these."""
    lines = sorted({transcript.lines[it.move - 1] for it in mends if it.move})
    return Trouble(say("follow.ask_players"), say("follow.all_fit"), lines, blames=False)


def trouble(text: str, transcript: Transcript, heard: Followed) -> Trouble | None:
    if conflict := heard.conflict:
        bad = len(heard.ends)
        if not bad:
            return Trouble(gettext("The deal can't be right."), str(conflict), [])
        cited = conflict.moves[-MOST_CITED:]
        lines = [transcript.lines[move - 1] for move in (bad, *conflict.moves) if move]
        names = [gettext("move {move}", move=it) if it else gettext("the deal") for it in cited]
        if more := len(conflict.moves) - len(cited):
            names.append(ngettext("{count} earlier", "{count} earlier", more))
        headline = gettext("Move {move} can't be right.", move=bad)
        if names and isinstance(conflict, Miscount):
            headline += " " + gettext("Check it against {moves}.", moves=listed(names))
        elif names:
            headline += " " + gettext("It conflicts with {moves}.", moves=listed(names))
        return Trouble(headline, str(conflict), lines)
    if problem := transcript.problem:
        unfinished = problem.line == len(text.splitlines()) and not text.endswith("\n")
        move = sum(line <= problem.line for line in transcript.lines)
        key = "unfinished" if unfinished else "unreadable_after" if move else "unreadable"
        headline = say(f"follow.{key}", move=move)
        return Trouble(headline, problem.text, [problem.line], unfinished)
    return None
