"""The games that a press took off the table, newest first, to be brought back."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from ...engine import events as ev
from ...render.narration import listed

if TYPE_CHECKING:
    from .play import Play

P = TypeVar("P", bound="Play")

MOST = 10


def worth_keeping(tables: Iterable[P], current: P) -> tuple[P, ...]:
    """Those with play that no other holds. Past the limit, an untouched deal goes first."""
    kept: list[P] = []
    for table in tables:
        if not any(_is_within(table, other) for other in (current, *kept)):
            kept = [*(other for other in kept if not _is_within(other, table)), table]
    places = sorted(range(len(kept)), key=lambda at: not _has_play(kept[at]))[:MOST]
    return tuple(kept[at] for at in sorted(places))


def _has_play(table: "Play") -> bool:
    return bool(table.line.game.moves or table.match.finished)


def _is_within(table: "Play", other: "Play") -> bool:
    game, longer = table.line.game, other.line.game
    return (
        game.moves == longer.moves[: len(game.moves)]
        and (game.start, game.rules) == (longer.start, longer.rules)
        and (table.players, table.match.finished) == (other.players, other.match.finished)
    )


def described(table: "Play") -> tuple[str, str]:
    """Who was playing and how far they got; then the last thing that all of them saw."""
    narrator, match = table.narrator, table.match
    events = table.line.game.view(None, table.line.reached).events
    marks = [at for at, event in enumerate(events) if isinstance(event, ev.Moved | ev.Ended)]
    moves = sum(isinstance(event, ev.Moved) for event in events)
    parts = [listed(narrator.names)]
    if match.deals > 1:
        parts.append(narrator.say("aside.deal", deal=len(match.finished) + 1, deals=match.deals))
    parts.append(narrator.say("aside.move" if moves == 1 else "aside.moves", count=moves))
    last = narrator.event(events, marks[-1]) if marks else narrator.say("event.deal")
    return " · ".join(parts), last
