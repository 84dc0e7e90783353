"""What lessons and games share: a table to ask at, a timeline and the inspector."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self, cast

from markupsafe import Markup

from ...engine import IllegalMove, Match, Move, Refusal, View
from ...engine import events as ev
from ...locale import gettext
from ...render import inspector
from ...render.narration import Narrator
from ...render.scene import Scene
from ...render.sight import EVERYTHING, SPECTATOR, Sight, Viewer, viewers
from ...render.table import STILL, Controls, table_html
from ..activity import Activity, Child, Handler, Progress, one_of
from ..audience import Audience
from ..slide import Slide
from . import knowledge
from .choosing import Choosing, Hitch, Outcome
from .inspector import Inspector, Scope, tab_name
from .knowledge import TOPICS, Focus
from .timeline import Timeline


@dataclass(frozen=True, kw_only=True, repr=False)
class Board(Activity):
    moves: ClassVar[frozenset[str]] = frozenset({"ask", "ask_for", "claim", "pass_to"})
    tabs: ClassVar[tuple[str, ...]] = ("State", "Knowledge", "Log", "Raw")
    topics: ClassVar[tuple[str, ...]] = TOPICS
    panels: ClassVar[tuple[str, ...]] = ("keys",)

    line: Timeline
    match: Match = field(default_factory=Match)  # the deals before this one
    seat: int | None = 0  # whose player is at the screen
    seen_by: Viewer | None = None  # None until someone chooses to look through other eyes
    inspector: Inspector = field(default_factory=Inspector)
    choosing: Choosing = field(default_factory=Choosing)
    remark: str = ""  # why the last press was refused
    panel: str = ""
    known_cards: bool | None = None  # None until chosen: clues then come and go with the grid

    def children(self) -> Iterator[Child]:
        scope = Scope(self.tabs, self.topics, self.thinker)
        yield Child(self.inspector, lambda state: replace(self, inspector=state), (scope,))
        yield Child(self.choosing, self._chosen, (self.chooser,))

    def _handler(self, name: str, *given: object) -> Handler | None:
        return super(Board, self.before_a_press())._handler(name, *given)

    def before_a_press(self) -> Self:
        """A remark answers one press, so the next starts without it."""
        return replace(self, remark="") if self.remark else self

    def _chosen(self, outcome: Outcome) -> Self:
        fresh = self.afresh()
        match outcome:
            case Choosing():
                return replace(fresh, choosing=outcome)
            case Hitch(phrase="prompt.not_now") if self.about_to_fish:
                # There may be nothing to watch: the table can be waiting for this draw.
                return fresh.remarking("prompt.draw")
            case Hitch(choosing, phrase, player, facts):
                return replace(fresh, choosing=choosing).remarking(phrase, player, **facts)
        try:
            return self.made(outcome)
        except IllegalMove as error:
            remark = self.narrator.why_illegal(error, outcome)
            return replace(fresh, choosing=self.choosing, remark=remark)

    @property
    def narrator(self) -> Narrator:
        raise NotImplementedError

    @property
    def position(self) -> object:
        return self.line

    @property
    def viewer(self) -> Viewer:
        if self.seen_by is not None:
            return self.seen_by
        return SPECTATOR if self.seat is None else self.seat

    @property
    def usual_viewer(self) -> Viewer | None:
        """Whose eyes the page uses until others are chosen under "Seen by"."""
        return self.seat

    @property
    def looking_away(self) -> bool:
        """Is "Seen by" all that keeps the player at the screen from asking?"""
        if self.seen_by in (None, self.usual_viewer) or self.may_ask:
            return False
        return replace(self, seen_by=self.usual_viewer).may_ask

    @cached_property
    def sight(self) -> Sight:
        return self.sight_at(self.line.shown)

    def sight_at(self, shown: int) -> Sight:
        """Whatever a page shows of the game comes from here."""
        return Sight.at(self.line.game, self.viewer, shown)

    def may_look(self, viewer: Viewer) -> bool:
        """Is this viewer offered under "Seen by"?"""
        return True

    @property
    def thinker(self) -> View:
        """Whose knowledge the grid shows."""
        return self.sight.known_at(self.seat)

    @property
    def veiled(self) -> bool:
        """Would the Knowledge tab give away an answer?"""
        return False

    @property
    def may_ask(self) -> bool:
        return self.seat == self.line.due and self.sight.shows(self.seat)

    @property
    def about_to_fish(self) -> bool:
        last = self.sight.last
        mine = isinstance(last, ev.ToldToFish) and last.asker == self.seat
        return mine and self.sight.view.ocean_size > 0

    @property
    def chooser(self) -> View | None:
        """The view of the player at the screen, if the table is waiting for them."""
        return self.thinker if self.may_ask else None

    @property
    def prompt(self) -> str:
        if view := self.chooser:
            return self.choosing.prompt(view, self.narrator)
        return self.narrator.say("prompt.draw") if self.about_to_fish else ""

    def afresh(self) -> Self:
        return replace(self, choosing=Choosing(), remark="")

    def remarking(self, key: str, player: int | None = None, **facts: object) -> Self:
        return replace(self, remark=self.narrator.say(key, player, None, **facts))

    def moved_to(self, line: Timeline) -> Self:
        return replace(self.afresh(), line=line)

    def made(self, move: Move) -> Self:
        """After the move. Raises `IllegalMove`."""
        return self.moved_to(self.line.play(move))

    def on_ask_for(self, wanted: str) -> Self:
        """With one opponent there is nobody to choose, so the pick is the ask."""
        if self.line.game.players != 2:
            raise Refusal.as_is(self.narrator.say("prompt.pick_first"))
        picked = cast(Self, self.act({"do": "pick", "wanted": wanted}))
        if picked.seat is None or picked.remark:
            return picked
        asked = picked.forward("ask", 1 - picked.seat)
        return replace(asked, choosing=Choosing(asked.choosing.holding))

    def on_back(self) -> Self:
        return self.on_jump(self.line.shown - 1)

    def on_jump(self, value: int) -> Self:
        return self.moved_to(self.line.jump(value))

    def on_see(self, value: str) -> Self:
        offered = {str(viewer): viewer for viewer, _ in self._viewers()}
        return self.seen_as(offered[one_of(value, offered, "viewer")])

    def on_known_cards(self) -> Self:
        return replace(self, known_cards=not self._clues_on_cards)

    def on_panel(self, name: str) -> Self:
        return replace(self, panel=one_of(name, ("", *self.panels), "panel"))

    def controls(self) -> Controls:
        if view := self.chooser:
            return self.choosing.controls(view)
        return Controls(
            tap_cards=self.sight.shows(self.seat) and not self.sight.dealing,
            tap_asks=self.line.game.players == 2,
            tap_ocean=self.about_to_fish,
        )

    def frame(self, totals: tuple[int, ...] = ()) -> dict[str, Any]:
        """What board.html needs."""
        controls = self.controls()
        if self.looking_away:
            controls = replace(controls, way_back=str(self.usual_viewer))
        return {
            "table": self._table(controls, totals),
            "narrator": self.narrator,
            "earliest": 0,
            "shown": self.line.shown,
            "reached": self.line.reached,
            "inspector": self.inspector,
            "tabs": self.tabs,
            "tab_name": tab_name,
            "tab_html": self.tab_html() if self.inspector.open else "",
            "viewers": self._viewers(),
            "viewer": self.viewer,
            "panel": self.panel,
            "known_cards": self._clues_on_cards,
        }

    @property
    def _grid_on_show(self) -> bool:
        return self.inspector.open and self.inspector.tab == "Knowledge" and not self.veiled

    @property
    def _clues_on_cards(self) -> bool | None:
        """None while they would give an answer away."""
        if self.veiled:
            return None
        return self._grid_on_show if self.known_cards is None else self.known_cards

    @property
    def logged(self) -> tuple[ev.Event, ...]:
        """The events that the Log lists."""
        ahead = self.line.reached > self.line.shown
        return (self.sight_at(self.line.reached) if ahead else self.sight).events

    def chore(self) -> Callable[[], None] | None:
        if self.front is not self:
            return self.front.chore()
        focus = self.inspector.focus
        lights_moves = self.inspector.open and self.inspector.tab == "Log" and focus.cell
        if self._grid_on_show or (lights_moves and not self.veiled):
            return knowledge.chore(self.thinker, focus, trend=self._grid_on_show)
        return None

    def tab_html(self) -> Markup:
        shown, focus = self.line.shown, self.inspector.focus
        if self.inspector.tab == "Knowledge":
            if self.veiled:
                return Markup("<p>{}</p>").format(self.narrator.say("knowledge.veiled"))
            return knowledge.panel_html(self.thinker, self.narrator, focus, self.topics)
        if self.inspector.tab == "Log":
            lit = () if self.veiled else knowledge.lit_moves(self.thinker, self.narrator, focus)
            return inspector.log_html(self.logged, shown, self.narrator, lit)
        if self.inspector.tab == "Raw":
            return inspector.raw_html(self.sight)
        before = self.sight_at(max(shown - 1, 0))
        return inspector.state_html(self.sight, before, self.narrator)

    @property
    def front(self) -> "Board":
        """The board on show: this one, or a child that has taken its place."""
        return self

    def progress(self) -> Progress:
        return Progress(self.front.line.shown, 0, self.front.line.reached)

    def at_step(self, step: int) -> Self:
        return self.on_jump(step) if self.front is self else self.forward("jump", step)

    def scene(self) -> Scene:
        front = self.front
        return Scene(front.sight, front.narrator, near=front.seat or 0)

    def audience(self) -> Audience:
        public = self.front.seen_as(SPECTATOR)
        slide = Slide(
            lead=public.narrator.latest(public.sight.events),
            table=public.still_table(),
            grid=public.still_grid(Focus()),
        )
        return Audience.of(slide)

    def seen_as(self, viewer: Viewer) -> Self:
        """Through these eyes, whatever was being peeked at or picked."""
        return replace(self.afresh(), seen_by=viewer)

    @property
    def deck_note(self) -> str:
        look = self.narrator.look
        ranks = [look.wanted(rank) if look.named else rank for rank in look.rules.ranks]
        return self.narrator.say("audience.deck", count=len(ranks) * 4, ranks=", ".join(ranks))

    def still_table(self) -> Markup:
        return self._table(STILL)

    def _table(self, controls: Controls, totals: tuple[int, ...] = ()) -> Markup:
        crowned = None
        if self.match.deals > 1:
            totals = self.match.totals
            crowned = self.match.after(self.line.game).winners if self.sight.view.over else ()
        near = self.seat or 0
        known = knowledge.on_cards(self.sight) if self._clues_on_cards else ()
        return table_html(self.sight, self.narrator, near, controls, totals, crowned, known=known)

    def still_grid(self, focus: Focus) -> Markup:
        """The Knowledge tab with its odds counted, if it is open and gives no answer away."""
        if not self._grid_on_show:
            return Markup()
        while count := knowledge.chore(self.thinker, focus, trend=False):
            count()
        if some_of_the_trend := knowledge.chore(self.thinker, focus):
            some_of_the_trend()
        return knowledge.panel_html(self.thinker, self.narrator, focus, ())

    def _viewers(self) -> list[tuple[Viewer, str]]:
        names: dict[Viewer, str] = dict(enumerate(self.narrator.shown))
        names |= {SPECTATOR: gettext("A spectator"), EVERYTHING: gettext("Everything")}
        return [(it, names[it]) for it in viewers(self.line.game.players) if self.may_look(it)]
