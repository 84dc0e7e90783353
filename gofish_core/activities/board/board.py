"""What lessons and games share: a table to ask at, a timeline and the inspector."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from markupsafe import Markup

from ...engine import Match, Move, View
from ...engine import events as ev
from ...render import inspector
from ...render.sight import EVERYTHING, SPECTATOR, Sight, Viewer
from ...render.table import STILL, Controls, default_faces, table_html
from ..activity import one_of
from ..audience import Audience, screen
from . import knowledge
from .choosing import Choosing
from .knowledge import TOPICS, Focus
from .timeline import Timeline


@dataclass(frozen=True)
class Inspector:
    open: bool = True
    tab: str = "State"
    focus: Focus = field(default_factory=Focus)


@dataclass(frozen=True, kw_only=True, repr=False)
class Board(Choosing):
    tabs: ClassVar[tuple[str, ...]] = ("State", "Knowledge", "Log", "Raw")
    topics: ClassVar[tuple[str, ...]] = TOPICS[:2]
    panels: ClassVar[tuple[str, ...]] = ("keys",)

    line: Timeline
    match: Match = field(default_factory=Match)  # the deals before this one
    seat: int | None = 0  # whose player is at the screen
    seen_by: Viewer | None = None  # None until someone chooses to look through other eyes
    inspector: Inspector = Inspector()
    panel: str = ""

    @property
    def faces(self) -> tuple[str, ...]:
        return default_faces(self.line.game.players)

    @property
    def position(self) -> object:
        return self.line

    @property
    def viewer(self) -> Viewer:
        if self.seen_by is not None:
            return self.seen_by
        return SPECTATOR if self.seat is None else self.seat

    @cached_property
    def sight(self) -> Sight:
        return Sight.at(self.line.game, self.viewer, self.line.shown)

    @property
    def thinker(self) -> View:
        """Whose knowledge the grid shows. Seeing everything leaves nothing to deduce."""
        if self.viewer == EVERYTHING:
            return self.line.game.view(self.seat, self.line.shown)
        return self.sight.view

    @property
    def veiled(self) -> bool:
        """Would the Knowledge tab give away an answer?"""
        return False

    @property
    def may_ask(self) -> bool:
        return self.seat is not None and self.seat == self.line.due and self._sees_own_hand

    @property
    def _sees_own_hand(self) -> bool:
        return self.viewer in (self.seat, EVERYTHING)

    @property
    def _about_to_fish(self) -> bool:
        last = self.sight.last
        mine = isinstance(last, ev.ToldToFish) and last.asker == self.seat
        return mine and self.sight.view.ocean_size > 0

    @property
    def chooser(self) -> View | None:
        return self.line.game.view(self.seat, self.line.shown) if self.may_ask else None

    @property
    def prompt(self) -> str:
        if view := self.chooser:
            return self.choice_prompt(view)
        return self.narrator.say("prompt.draw") if self._about_to_fish else ""

    def moved_to(self, line: Timeline) -> Self:
        return replace(self.afresh(), line=line)

    def made(self, move: Move) -> Self:
        return self.moved_to(self.line.play(move))

    def on_back(self) -> Self:
        return self.on_jump(self.line.shown - 1)

    def on_jump(self, value: int) -> Self:
        return self.moved_to(self.line.jump(value))

    def on_see(self, value: str) -> Self:
        viewers = {str(viewer): viewer for viewer, _ in self._viewers()}
        return replace(self.afresh(), seen_by=viewers[one_of(value, viewers, "viewer")])

    def on_tab(self, name: str) -> Self:
        tab = one_of(name, self.tabs, "tab")
        return replace(self, inspector=replace(self.inspector, open=True, tab=tab))

    def on_topic(self, name: str) -> Self:
        focus = Focus(one_of(name, self.topics, "topic"))
        return replace(self, inspector=Inspector(True, "Knowledge", focus))

    def on_cell(self, player: int, rank: str) -> Self:
        focus = self.inspector.focus.choosing(self.thinker, player, rank)
        return replace(self, inspector=replace(self.inspector, focus=focus))

    def on_inspector(self) -> Self:
        return replace(self, inspector=replace(self.inspector, open=not self.inspector.open))

    def on_panel(self, name: str) -> Self:
        return replace(self, panel=one_of(name, ("", *self.panels), "panel"))

    def controls(self) -> Controls:
        if view := self.chooser:
            return self.choice_controls(view)
        return Controls(
            tap_cards=self._sees_own_hand and self.seat is not None and not self.sight.dealing,
            tap_ocean=self._about_to_fish,
        )

    def frame(self, totals: tuple[int, ...] = ()) -> dict[str, Any]:
        """What board.html needs."""
        return {
            "table": self._table(self.controls(), totals),
            "narrator": self.narrator,
            "earliest": 0,
            "shown": self.line.shown,
            "reached": self.line.reached,
            "inspector": self.inspector,
            "tabs": self.tabs,
            "tab_html": self.tab_html() if self.inspector.open else "",
            "viewers": self._viewers(),
            "viewer": self.viewer,
            "panel": self.panel,
        }

    def chore(self) -> Callable[[], None] | None:
        if self.veiled or not self.inspector.open or self.inspector.tab != "Knowledge":
            return None
        return knowledge.chore(self.thinker, self.inspector.focus)

    def tab_html(self) -> Markup:
        game, shown, focus = self.line.game, self.line.shown, self.inspector.focus
        if self.inspector.tab == "Knowledge":
            if self.veiled:
                return Markup("<p>{}</p>").format(self.narrator.say("knowledge.veiled"))
            return knowledge.panel_html(self.thinker, self.narrator, focus, self.topics)
        if self.inspector.tab == "Log":
            events = Sight.at(game, self.viewer, self.line.reached).events
            lit = () if self.veiled else knowledge.lit_moves(self.thinker, self.narrator, focus)
            return inspector.log_html(events, shown, self.narrator, lit)
        if self.inspector.tab == "Raw":
            return inspector.raw_html(self.sight)
        before = Sight.at(game, self.viewer, max(shown - 1, 0))
        return inspector.state_html(self.sight, before, self.narrator)

    def audience(self) -> Audience:
        public = self.seen_as(SPECTATOR)
        return screen(
            lead=self.narrator.latest(public.sight.events),
            table=public.still_table(),
            grid=public.still_grid(Focus()),
        )

    def seen_as(self, viewer: Viewer) -> Self:
        """Through these eyes, whatever was being peeked at or picked."""
        return replace(self.afresh(), seen_by=viewer)

    @property
    def deck_note(self) -> str:
        ranks = self.line.game.rules.ranks
        return self.narrator.say("audience.deck", count=len(ranks) * 4, ranks=", ".join(ranks))

    def still_table(self) -> Markup:
        return self._table(STILL)

    def _table(self, controls: Controls, totals: tuple[int, ...] = ()) -> Markup:
        crowned = None
        if self.match.deals > 1:
            totals = self.match.totals
            crowned = self.match.after(self.line.game).winners if self.sight.view.over else ()
        near = self.seat or 0
        return table_html(self.sight, self.narrator, self.faces, near, controls, totals, crowned)

    def still_grid(self, focus: Focus) -> Markup:
        """The Knowledge tab with its odds counted, if it is open and gives no answer away."""
        if self.veiled or not self.inspector.open or self.inspector.tab != "Knowledge":
            return Markup()
        if count := knowledge.chore(self.thinker, focus):
            count()
        return knowledge.panel_html(self.thinker, self.narrator, focus, ())

    def _viewers(self) -> list[tuple[Viewer, str]]:
        return [
            *enumerate(self.narrator.names),
            (SPECTATOR, "A spectator"),
            (EVERYTHING, "Everything"),
        ]
