"""The inspector's tabs: the state and what just changed in it, the log, and the raw data."""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from pprint import pformat
from typing import NamedTuple

from markupsafe import Markup

from ..engine import Cards
from ..engine import events as ev
from ..locale import gettext
from ..locale.direction import joined
from .narration import Narrator
from .sight import Sight
from .templating import render

LOG_PAGE = 80  # lines at a time, so that a long game draws as quickly as a short one


class Change(NamedTuple):
    row: str | int  # of the State tab: "turn", "ocean" or a seat
    what: str
    before: object
    after: object
    cards: str = ""


class LogLine(NamedTuple):
    shown: int  # the number of events up to and including this one
    move: int
    text: str
    opens_move: bool


def state_html(sight: Sight, before: Sight, narrator: Narrator) -> Markup:
    asks = groupby(sight.legal_asks or (), lambda ask: ask.target)
    return render(
        "state",
        sight=sight,
        view=sight.view,
        narrator=narrator,
        rule=narrator.rule(sight.last.rule) if sight.last else None,
        changes=list(changes(before, sight, narrator)),
        asks=[(target, list(group)) for target, group in asks],
    )


def changed_html(sight: Sight, before: Sight | None, narrator: Narrator) -> Markup:
    """The rule that just acted and what it changed, in one line. Blank with no `before`."""
    if before is None or sight.last is None:
        return render("changed", rule=None, changes=())
    rule = narrator.rule(sight.last.rule)
    changed = list(changes(before, sight, narrator))
    return render("changed", rule=rule, changes=changed, narrator=narrator)


def changes(before: Sight, after: Sight, narrator: Narrator) -> Iterator[Change]:
    old, new, words = before.view, after.view, narrator.words
    if old.turn != new.turn:
        turns = old.turn, new.turn
        names = (gettext("nobody") if turn is None else narrator.shown[turn] for turn in turns)
        yield Change("turn", gettext("Turn"), next(names), next(names))
    if old.ocean_size != new.ocean_size:
        yield Change("ocean", narrator.pile(after.dealing), old.ocean_size, new.ocean_size)
    for seat, name in enumerate(narrator.shown):
        if old.hand_sizes[seat] != new.hand_sizes[seat]:
            moved = _difference(before.hands[seat] or (), after.hands[seat] or (), narrator)
            sizes = old.hand_sizes[seat], new.hand_sizes[seat]
            yield Change(seat, joined(": ", (name, gettext("cards"))), *sizes, moved)
        if old.books[seat] != new.books[seat]:
            books = len(old.books[seat]), len(new.books[seat])
            yield Change(seat, joined(": ", (name, words["books"])), *books)


def _difference(before: Cards, after: Cards, narrator: Narrator) -> str:
    gained = tuple(card for card in after if card not in before)
    lost = tuple(card for card in before if card not in after)
    cards = joined(" ", map(narrator.look.chip, gained or lost))
    return joined(" ", ("+" if gained else "−", cards)) if cards else ""


def log_html(
    events: Sequence[ev.Event], shown: int, narrator: Narrator, lit: Collection[int] = ()
) -> Markup:
    """The page of the log that holds event `shown`. The moves numbered in `lit` stand out."""
    dealt = sum(isinstance(event, ev.Dealt) for event in events)
    moves = list(accumulate(int(isinstance(event, ev.Moved)) for event in events))
    end = min(len(events), max(shown + LOG_PAGE // 4, LOG_PAGE))
    start = max(0, end - LOG_PAGE)
    lines = []
    if shown >= dealt > start:
        start = dealt
        lines.append(LogLine(dealt, 0, narrator.say("event.deal"), False))
    lines += [
        LogLine(at + 1, moves[at], narrator.event(events, at), isinstance(events[at], ev.Moved))
        for at in range(start, end)
    ]
    return render("log", lines=lines, shown=shown, start=start, end=end, all=len(events), lit=lit)


def cited_lines(
    events: Sequence[ev.Event], moves: Collection[int], narrator: Narrator
) -> list[LogLine]:
    """Each of these moves in one line: the ask, its answer and what came of it."""
    starts = [at for at, event in enumerate(events) if isinstance(event, ev.Moved)]
    spans = list(pairwise([*starts, len(events)]))
    lines = []
    # An empty hand's draw straight after the deal counts with move 1, which may be yet to come.
    for move in sorted({move for move in moves if 1 <= move <= len(spans)}):
        told = [at for at in range(*spans[move - 1]) if not isinstance(events[at], ev.TookTurn)]
        text = joined(" ", (narrator.event(events, at) for at in told))
        lines.append(LogLine(told[-1] + 1, move, text, True))
    return lines


def raw_html(sight: Sight) -> Markup:
    view = sight.view
    data = {
        "rules": view.rules,
        "turn": view.turn,
        "hands": sight.hands,
        "hand_sizes": view.hand_sizes,
        "ocean": sight.ocean,
        "ocean_size": view.ocean_size,
        "books": view.books,
        "winners": view.winners,
        "last_event": sight.last,
        "legal_asks": sight.legal_asks,
    }
    return Markup('<pre class="gf-raw" lang="en">{}</pre>').format(
        pformat(data, width=36, compact=True, sort_dicts=False)
    )
