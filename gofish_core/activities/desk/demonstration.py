"""A position shown to a class. Hands and answers stay off the page until they are revealed."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from markupsafe import Markup

from ...bots import memory
from ...engine import Ask, Game, IllegalMove, View, saves
from ...engine.events import Event
from ...render.knowledge import OCEAN
from ...render.narration import Narrator
from ...render.sight import SPECTATOR, Sight
from ...render.templating import render
from ..activity import one_of
from ..audience import Audience, screen
from ..board.board import Board
from ..board.inspector import Inspector
from ..board.knowledge import Focus
from ..board.timeline import Timeline
from ..question import Question
from ..shelf import MOST, chosen, shelved
from ..shorthand import recap
from .hidden import blank_grid, offered_asks
from .position import Draft, Position
from .prediction import CHOICES, Prediction, Spot, suggestions
from .reveals import GRID, Place, Reveal, Things, noted

FORMAT = "gofish-demonstration"


def demonstration(positions: Sequence[Position]) -> "Demonstration":
    line = Timeline.at_end(positions[0].game)
    return Demonstration(ready_made=tuple(positions), line=line, seat=None).on_open("0")


@dataclass(frozen=True, kw_only=True, repr=False)
class Demonstration(Board):
    moves: ClassVar[frozenset[str]] = Board.moves | {"play", "guess", "reveal"}
    panels: ClassVar[tuple[str, ...]] = (*Board.panels, "share", "play")

    ready_made: tuple[Position, ...]
    own: Position | None = None
    index: int = 0
    open_hands: frozenset[int] = frozenset()
    open_grid: bool = False
    held: Prediction | None = None
    beat: int = 0  # how far Next has gone through what follows the position's last move
    reveals: tuple[Reveal, ...] = ()  # for Back to cover, the latest last
    shelf: tuple[Draft, ...] = ()

    def __repr__(self) -> str:
        return f"<Demonstration “{self.script.title}”>"

    def __post_init__(self) -> None:
        """Whatever the press was, keep track of what it uncovered."""
        showing: set[int | str] = {*self.open_hands, *([GRID] if self.open_grid else [])}
        if self.viewer != SPECTATOR:
            showing.add(f"seen by {self.viewer}")
        object.__setattr__(self, "reveals", noted(self.reveals, self._place, frozenset(showing)))

    @property
    def _place(self) -> Place:
        return self.line.shown, self.beat, 1 + self.held.revealed if self.held else 0

    @property
    def key(self) -> str:
        return "demonstration"

    @property
    def origin(self) -> str:
        return repr(self.ready_made)

    @property
    def position(self) -> object:
        return self.line, self.held and self.held.spot

    @property
    def positions(self) -> tuple[Position, ...]:
        return (*self.ready_made, self.own) if self.own else self.ready_made

    @property
    def script(self) -> Position:
        return self.positions[self.index]

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.line.game.rules, self.script.names)

    def sight_at(self, shown: int) -> Sight:
        return Sight.at(self.line.game, self.viewer, shown, self.open_hands)

    @property
    def logged(self) -> tuple[Event, ...]:
        return self.sight.events  # The moves to come are not the class's to read.

    @property
    def veiled(self) -> bool:
        return not self.open_grid

    @property
    def heard(self) -> View:
        """What the class knows. Questions are about this, whoever the table is seen by."""
        return self.line.public

    @cached_property
    def question(self) -> Question | None:
        return self.held.question(self.heard, self.narrator) if self.held else None

    @property
    def all_open(self) -> bool:
        return len(self.open_hands) == self.line.game.players

    def with_own(self, draft: Draft) -> Self:
        """The teacher's own position, after its last move."""
        own = Position.of(self.narrator.say("desk.own_title"), draft)
        shelf = self.shelf
        if self.own:
            shelf = shelved(shelf, self.own.draft, draft, Draft.holds)
        opened = replace(self, own=own, shelf=shelf)._opening(len(self.ready_made))
        return self._giving_way_to(opened.moved_to(Timeline.at_end(own.game)))

    @property
    def draft(self) -> Draft:
        """The position as Set up would hold it, with any moves that were played on."""
        return self.script.played_to(self.line.game)

    def _giving_way_to(self, state: Self) -> Self:
        """The other state, with any moves that were played on here and that it drops."""
        if self.line.game == self.script.game:
            return state
        return replace(state, shelf=shelved(state.shelf, self.draft, state.draft, Draft.holds))

    def on_bring_back(self, value: str) -> Self:
        return self.with_own(chosen(self.shelf, value)) if value else self

    def moved_to(self, line: Timeline) -> Self:
        return replace(super().moved_to(line), held=None, beat=0)

    def on_open(self, value: str) -> Self:
        index = int(one_of(value, map(str, range(len(self.positions))), "position"))
        return self._giving_way_to(self._opening(index))

    def _opening(self, index: int) -> Self:
        game = self.positions[index].game
        line = Timeline.at(game, len(game.rewind(0).events), len(game.events))
        shut = replace(self, open_hands=frozenset(), open_grid=False, seen_by=None, panel="")
        return replace(shut, index=index, inspector=Inspector(tab="Knowledge")).moved_to(line)

    # Revealing

    def on_hand(self, seat: int) -> Self:
        one_of(seat, range(self.line.game.players), "player")
        return replace(self, open_hands=self.open_hands ^ {seat})

    def on_hands(self) -> Self:
        seats = () if self.all_open else range(self.line.game.players)
        return replace(self, open_hands=frozenset(seats))

    def on_grid(self) -> Self:
        return replace(self._on_knowledge(), open_grid=not self.open_grid, held=None)

    def covered(self) -> Self:
        """At the same move, and any question still up, with nothing given away."""
        held = self.held and Prediction(self.held.spot)
        beat = self.beat if held and self.beat <= len(self._planned) else 0
        shut = replace(self, open_hands=frozenset(), open_grid=False, seen_by=None)
        return replace(shut._on_knowledge(), held=held, beat=beat)

    def _covering(self, things: Things) -> Self:
        return replace(
            self,
            open_hands=self.open_hands - things,
            open_grid=self.open_grid and GRID not in things,
            seen_by=None if f"seen by {self.viewer}" in things else self.seen_by,
        )

    def _on_knowledge(self, spot: Spot | None = None) -> Self:
        return replace(self, inspector=Inspector(True, "Knowledge", Focus(cell=spot)))

    # Predicting

    def on_cell(self, player: int, rank: str) -> Self:
        if self.open_grid:
            return self.forward("cell", player, rank)
        return self._holding(self._spot(player, rank))

    def on_predict(self) -> Self:
        """Ask about the cell that is chosen in the grid, or else the next suggested one."""
        cell = self.inspector.focus.cell_in(self.thinker)
        if self.open_grid and cell and cell[0] != OCEAN:
            return self._holding(cell)
        spots = suggestions(self.heard)
        return self._holding(
            spots[(spots.index(self.held.spot) + 1) % len(spots) if self.held else 0]
        )

    def on_guess(self, label: str) -> Self:
        if not self.held or self.held.revealed:
            return self
        return replace(self, held=self.held._replace(guess=one_of(label, CHOICES, "choice")))

    def on_reveal(self) -> Self:
        if not self.held:
            return self
        held = self.held._replace(revealed=True)
        return replace(self._on_knowledge(held.spot), held=held, seen_by=None)

    def on_show_answer(self) -> Self:
        return self.on_reveal()

    def _spot(self, player: int, rank: str) -> Spot:
        game = self.line.game
        return one_of(player, range(game.players), "player"), one_of(rank, game.rules.ranks, "rank")

    def _holding(self, spot: Spot) -> Self:
        asking = replace(self._on_knowledge(), held=Prediction(spot), seen_by=None)
        return replace(asking, open_grid=False, remark="")

    # The clicker

    @cached_property
    def _planned(self) -> tuple[Spot, ...]:
        return self.script.spots or tuple(suggestions(self.script.game.view(None))[:1])

    @property
    def upcoming(self) -> str:
        """What Next will do: each is a phrase, "desk.next_…"."""
        if self.held and not self.held.revealed:
            return "reveal"
        if not self.line.all_shown:
            return "step"
        if self.line.game == self.script.game:
            if self.beat < len(self._planned):
                return "predict"
            if self.beat < len(self._planned) + 2:
                return "grid" if self.beat == len(self._planned) else "hands"
        return "none" if self.line.due is None else "play"

    def on_next(self) -> Self:
        match self.upcoming:
            case "reveal":
                return self.on_reveal()
            case "step":
                return self.moved_to(self.line.forward())
            case "play":
                return self.on_play_any()
            case "none":
                return self
        return self._at_beat(self.beat + 1)

    def on_back(self) -> Self:
        held, planned = self.held, self._planned
        if self.reveals and self.reveals[-1].place == self._place:
            things = self.reveals[-1].things
            by_next = {1: GRID in things, 2: bool(things & self.open_hands)}
            covered = self._covering(things)
            stepped = not held and by_next.get(self.beat - len(planned))
            return covered._beat_back() if stepped else covered
        if held and held.revealed:
            return self._holding(held.spot)
        if held and (held.spot,) != planned[self.beat - 1 : self.beat]:
            return replace(self, held=None)
        return self._beat_back() if self.beat else super().on_back()

    def _beat_back(self) -> Self:
        if self.beat == len(self._planned) + 2:
            return replace(self, beat=self.beat - 1)
        return self._at_beat(self.beat - 1).on_reveal()

    def _at_beat(self, beat: int) -> Self:
        """Beats 1 and up are the planned questions, then the grid, then every hand."""
        questions = len(self._planned)
        state = replace(self, beat=beat, held=None, open_grid=beat > questions)
        if beat == questions + 2:
            return replace(state, open_hands=frozenset(range(self.line.game.players)))
        if 0 < beat <= questions:
            return state._holding(self._planned[beat - 1])
        return state._on_knowledge()

    # Playing on

    def on_play(self, target: int, wanted: str) -> Self:
        if self.line.due is None:
            return replace(self, panel="").remarking("prompt.not_now")
        move = Ask(*self._spot(target, wanted))
        try:
            return self._giving_way_to(replace(self, panel="").moved_to(self.line.play(move)))
        except IllegalMove:
            return replace(self, panel="", held=None).remarking("desk.refused", self.line.due)

    def on_play_any(self) -> Self:
        if self.line.due is None:
            return self
        game = self.line.game_here
        return self.on_play(*memory(game.view(self.line.due), random.Random(len(game.moves))))

    # Drawing

    def tab_html(self) -> Markup:
        if self.inspector.tab == "Knowledge" and self.veiled:
            return blank_grid(self.heard, self.held, self.narrator)
        return super().tab_html()

    @property
    def _lead(self) -> str:
        unmoved = not self.line.moves_shown and self.line.due is not None
        return (unmoved and self.script.text) or self.narrator.latest(self.sight.events)

    def audience(self) -> Audience:
        public = self.seen_as(SPECTATOR)
        return screen(
            title=self.script.title,
            source=self.narrator.say(
                "desk.source", title=self.script.title, move=self.line.moves_shown
            ),
            lead="" if self.held else public._lead,
            words=[self.deck_note] if self.held else [],
            table=public.still_table(),
            grid=public.still_grid(self.inspector.focus),
            moves=recap(public.thinker, self.narrator.names),
            question=public.question,
            about=(self.script.title, public.thinker.events),
        )

    def html(self) -> str:
        line, say, due = self.line, self.narrator.say, self.line.due
        return render(
            "desk/demonstration",
            **self.frame() | {"earliest": min(line.shown, sum(line.game.start.hand_sizes))},
            demo=self,
            lead=self._lead,
            coming=say(f"desk.next_{self.upcoming}", due),
            titles=list(enumerate(position.title for position in self.positions)),
            asks=offered_asks(self.sight, due) if due is not None and self.panel == "play" else [],
            shelf=[draft.summary() for draft in self.shelf],
            can_back=bool(line.shown or self.reveals or self.held),
            can_next=self.upcoming != "none",
            urge_next=not self.held or self.held.revealed,
        )

    def bookmark(self) -> dict[str, Any]:
        """Revealed hands are left out, so that a link never opens with one showing."""
        return saves.stamped(
            FORMAT,
            own=self.own and asdict(self.own.draft),
            title=None if self.script is self.own else self.script.title,
            game=None if self.line.game == self.script.game else self.line.game.to_data(),
            shown=self.line.shown,
            reached=self.line.reached,
            grid=self.open_grid,
            held=self.held,
            beat=min(self.beat, len(self._planned) + 1),
            shelf=[asdict(draft) for draft in self.shelf],
        )

    def shared(self) -> dict[str, Any]:
        """Only the position on show, with its answers covered."""
        own = self.own if self.script is self.own else None
        return replace(self.covered(), own=own, shelf=()).bookmark()

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            shelf = tuple(map(Draft.from_data, saved.get("shelf", ())[:MOST])) or self.shelf
            return replace(self, shelf=shelf)._resumed(saved)

    def _resumed(self, saved: dict[str, Any]) -> Self:
        state = self.with_own(Draft.from_data(saved["own"])) if saved["own"] else self
        titles = [position.title for position in self.ready_made]
        if saved["title"] in titles:
            state = state.on_open(str(titles.index(saved["title"])))
        elif saved["title"] is not None or not saved["own"]:
            return state.on_open("0").remarking("desk.gone")
        game = Game.from_data(saved["game"]) if saved["game"] else state.script.game
        if game.rewind(0) != state.script.game.rewind(0):
            return state  # the notebook's position has been edited since
        state = state.moved_to(Timeline.at(game, saved["shown"], saved["reached"]))
        beat = max(0, min(int(saved["beat"]), len(state._planned) + 1))
        state = replace(state, beat=beat, open_grid=saved["grid"] is True)
        if not saved["held"]:
            return state
        (player, rank), guess, revealed = saved["held"]
        if player not in range(game.players) or rank not in game.rules.ranks:
            return state
        state = state._holding(state._spot(player, rank))
        state = state.on_guess(guess) if guess else state
        return state.on_reveal() if revealed is True else state
