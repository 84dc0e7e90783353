"""A walk through one player's asks in a finished game, on the table as it stood."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from markupsafe import Markup

from ...engine import Game, Refusal, View, saves
from ...render.match import in_match
from ...render.narration import Narrator
from ...render.table import STILL, Controls
from ...render.templating import render
from ..activity import one_of
from ..board.board import Board
from ..board.inspector import Inspector
from ..board.ready_odds import SPELL
from ..board.timeline import Timeline
from . import notes as review_notes
from .findings import Finding, OwnAsk, judge, own_asks

FORMAT = "gofish-review"
EXITS = ("retry", "leave_review")  # what the table behind a review still answers
TAB = "Review"
NOTES = Inspector(tab=TAB)


def review(
    game: Game,
    names: tuple[str, ...],
    faces: tuple[str, ...],
    seat: int,
    *,
    seats: tuple[int, ...] = (),
    wording: str = "ocean",
    exits: bool = False,
) -> "Review":
    """Opens on the summary. `seats` are the players to choose between."""
    if not game.over:
        raise Refusal("A game can be reviewed once it is over.")
    return Review(
        line=Timeline.at_end(game),
        seat=one_of(seat, seats or range(game.players), "player"),
        names=names,
        portraits=faces,
        seats=seats or (seat,),
        wording=wording,
        exits=exits,
    )


def review_of(table: Board, people: Sequence[int], retries: bool = True) -> "Review":
    """To take the place of a table whose game is over, until one of the `EXITS`."""
    game, names, wording = table.line.game, table.narrator.names, table.narrator.wording
    seats = tuple(people or range(game.players))
    seat = seats[0] if table.seat is None else table.seat
    opened = review(game, names, table.faces, seat, seats=seats, wording=wording, exits=True)
    return replace(opened, match=table.match, retries=retries)


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Board):
    """The summary stands at the game's end. Anywhere else, the latest ask is under review."""

    tabs: ClassVar[tuple[str, ...]] = (TAB, "Knowledge", "Log")

    seat: int = 0
    inspector: Inspector = NOTES
    names: tuple[str, ...]
    portraits: tuple[str, ...]
    seats: tuple[int, ...]
    wording: str
    exits: bool  # whether a page around this one answers `retry` and `leave_review`
    retries: bool = True
    # Filled by the chore, and shared by every state of this review.
    judged: dict[OwnAsk, Finding] = field(default_factory=dict, compare=False)

    def __repr__(self) -> str:
        return f"<Go Fish review: {self.names[self.seat]}>"

    @property
    def key(self) -> str:
        return "review"

    @property
    def origin(self) -> str:
        return self.line.game.to_json()

    @property
    def narrator(self) -> Narrator:
        game = self.line.game
        return in_match(Narrator(game.rules, self.names, self.wording), self.match, game)

    @property
    def faces(self) -> tuple[str, ...]:
        return self.portraits

    @property
    def may_ask(self) -> bool:
        return False

    @cached_property
    def view(self) -> View:
        return self.line.game.view(self.seat)

    @cached_property
    def asks(self) -> list[OwnAsk]:
        return own_asks(self.view)

    @cached_property
    def current(self) -> OwnAsk | None:
        if self.line.all_shown or not self.asks:
            return None
        begun = [own for own in self.asks if own.start <= self.line.shown]
        return begun[-1] if begun else self.asks[0]

    def on_next(self) -> Self:
        shown = 0 if self.line.all_shown else self.line.shown
        later = (own.start for own in self.asks if own.start > shown)
        return self.on_jump(min(later, default=self.line.reached))

    def on_back(self) -> Self:
        earlier = (own.start for own in self.asks if own.start < self.line.shown)
        return self.on_jump(max(earlier, default=self.line.reached))

    def on_summary(self) -> Self:
        return replace(self, inspector=NOTES).on_jump(self.line.reached)

    def on_whose(self, value: str) -> Self:
        seat = int(one_of(value, map(str, self.seats), "player"))
        return replace(self, seat=seat, seen_by=None).on_summary()

    def bookmark(self) -> dict[str, Any]:
        return saves.stamped(FORMAT, seat=self.seat, shown=self.line.shown)

    def resume(self, data: object) -> Self:
        with saves.reading("review"):
            saved = saves.check_stamp(data, FORMAT)
            return self.on_whose(str(saved["seat"])).on_jump(int(saved["shown"]))

    def chore(self) -> Callable[[], None] | None:
        if grid := super().chore():
            return grid
        view, current = self.view, self.current
        missing = [own for own in self.asks if own not in self.judged]

        def work() -> None:
            stop = time.monotonic() + SPELL
            for own in sorted(missing, key=lambda own: own != current):
                self.judged[own] = judge(view, own)
                if time.monotonic() > stop:
                    return

        return work if missing else None

    def controls(self) -> Controls:
        own = self.current
        if own and own.start == self.line.shown and self.sight.shows(self.seat):
            return Controls(picked=own.ask.wanted, guide=own.ask)
        return STILL

    def tab_html(self) -> Markup:
        if self.inspector.tab != TAB:
            return super().tab_html()
        narrator, own = self.narrator, self.current
        findings = [self.judged[ask] for ask in self.asks if ask in self.judged]
        finding = self.judged.get(own) if own else None
        summed = own is None and len(findings) == len(self.asks)
        return render(
            "review/notes",
            narrator=narrator,
            own=own,
            notes=list(review_notes.notes(self.view, finding, narrator)) if finding else [],
            summary=review_notes.summary(self.view, findings, narrator) if summed else [],
            highlights=review_notes.highlights(findings, narrator) if summed else [],
            done=len(findings),
            asks=len(self.asks),
        )

    def html(self) -> str:
        narrator, own = self.narrator, self.current
        lead, detail = narrator.say("review.heading", self.seat), narrator.say("review.intro")
        if own and own.start == self.line.shown:
            finding = self.judged.get(own)
            lead = narrator.event(self.view.events, own.start)
            detail = review_notes.outcome(finding, narrator) if finding else ""
        elif not self.line.all_shown:
            lead, detail = narrator.latest(self.sight.events), ""
        return render(
            "review/review",
            **self.frame(),
            review=self,
            own=own,
            lead=lead,
            detail=detail,
            people=[(seat, self.names[seat]) for seat in self.seats],
            can_back=bool(self.asks),
            can_next=bool(self.asks),
            urge_next=True,
        )
