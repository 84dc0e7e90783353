"""All that is kept of a table when it is saved, or set aside to be brought back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...engine import Match
from ...engine import events as ev
from ...locale.direction import joined
from ...render.match import in_match
from ...render.narration import Narrator, listed
from ..board.inspector import IF_ROOM, Inspector
from ..board.timeline import Timeline
from ..first_game.small_table import is_for_children
from .options import Options


@dataclass(frozen=True)
class Snapshot:
    line: Timeline
    match: Match
    players: Sequence[tuple[str, str]]
    luck: int
    options: Options
    inspector: Inspector
    review: dict[str, Any]  # {"review": its bookmark}, if one is open
    spent: bool = False  # whether this deal can earn nothing, since its cards have been seen

    @cached_property
    def narrator(self) -> Narrator:
        names, game = tuple(name for name, _ in self.players), self.line.game
        narrator = Narrator(game.rules, names, self.options.wording)
        return in_match(narrator, self.match, game)

    @cached_property
    def data(self) -> dict[str, Any]:
        """A saved game, which `Game.from_json` reads, with the table added."""
        table = {
            "players": self.players,
            "shown": self.line.shown,
            "reached": self.line.reached,
            "deals": self.match.deals,
            "finished": [game.to_data() for game in self.match.finished],
            "luck": self.luck,
            **vars(self.options),
            "inspector": None if self.inspector.if_room else self.inspector.open,
            "spent": self.spent or self.finished,
        }
        if self.line.game.scripted:
            table["scripted"] = self.line.game.scripted
        return {**self.line.game.to_data(), "table": table, **self.review}

    @property
    def is_for_children(self) -> bool:
        return is_for_children(self.line.game.rules)

    def following(self, before: "Snapshot") -> "Snapshot":
        """The inspector shuts for a small child's game, and opens again after one."""
        if self.is_for_children == before.is_for_children:
            return self
        return replace(self, inspector=Inspector(open=False) if self.is_for_children else IF_ROOM)

    @property
    def finished(self) -> bool:
        """Has this deal been seen to its end, so that it has no secrets left?"""
        return self.line.game.over and self.line.reached == len(self.line.game.events)

    def gives_away(self, other: "Snapshot") -> bool:
        """Has this table shown the cards of the other's deal?"""
        return (self.spent or self.finished) and self.line.game.start == other.line.game.start

    def untouched(self) -> bool:
        return not (self.line.game.moves or self.match.finished)

    @property
    def in_progress(self) -> bool:
        is_last_deal = len(self.match.finished) + 1 == self.match.deals
        return not self.untouched() and not (self.finished and is_last_deal)

    def holds(self, other: "Snapshot") -> bool:
        """Is all the play of the other table here?"""
        game, part = self.line.game, other.line.game
        return (
            part.moves == game.moves[: len(part.moves)]
            and (part.start, part.rules) == (game.start, game.rules)
            and (other.players, other.match.finished) == (self.players, self.match.finished)
        )

    def summary(self) -> tuple[str, str]:
        """Who was playing and how far they got; then the last thing that all of them saw."""
        narrator, match, say = self.narrator, self.match, self.narrator.say
        events = self.line.jump(self.line.reached).public.events
        marks = [at for at, event in enumerate(events) if isinstance(event, ev.Moved | ev.Ended)]
        moves = sum(isinstance(event, ev.Moved) for event in events)
        parts = [listed(narrator.shown)]
        if match.deals > 1:
            parts.append(say("aside.deal", deal=len(match.finished) + 1, deals=match.deals))
        parts.append(say("aside.moves", count=moves))
        last = narrator.event(events, marks[-1]) if marks else say("event.deal")
        return joined(" · ", parts), last
