"""All that is kept of a table when it is saved, or set aside to be brought back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...engine import Match
from ...engine import events as ev
from ...render.match import in_match
from ...render.narration import Narrator, listed
from ..board.inspector import Inspector
from ..board.timeline import Timeline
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

    @cached_property
    def narrator(self) -> Narrator:
        names, game = tuple(name for name, _ in self.players), self.line.game
        narrator = Narrator(game.rules, names, self.options.wording, self.options.young)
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
        }
        return {**self.line.game.to_data(), "table": table, **self.review}

    def for_the_young(self) -> "Snapshot":
        options = replace(self.options, young=True, wording="pond", pace="slow")
        return replace(self, options=options, inspector=Inspector(open=False))

    def untouched(self) -> bool:
        return not (self.line.game.moves or self.match.finished)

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
        parts = [listed(narrator.names)]
        if match.deals > 1:
            parts.append(say("aside.deal", deal=len(match.finished) + 1, deals=match.deals))
        parts.append(say("aside.move" if moves == 1 else "aside.moves", count=moves))
        last = narrator.event(events, marks[-1]) if marks else say("event.deal")
        return " · ".join(parts), last
