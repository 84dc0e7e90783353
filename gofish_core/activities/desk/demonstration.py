"""A position shown to a class. Hands and answers stay off the page until they are revealed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from markupsafe import Markup

from ...engine import Ask, Game, IllegalMove, View, saves
from ...engine.events import Event
from ...locale.notebooks import looked_up
from ...render.knowledge import OCEAN
from ...render.sight import SPECTATOR, Sight
from ...render.templating import render
from ..activity import Child, one_of, overrides_child
from ..audience import Audience, screen
from ..board.inspector import Inspector
from ..board.knowledge import Focus
from ..board.timeline import Timeline
from ..questions.question import Question
from ..questions.words import labelled
from ..shelf import MOST
from ..shorthand import recap
from .hidden import blank_grid, offered_asks
from .position import WHICH_ASK, Draft, Position
from .prediction import CHOICES, Prediction, Spot, suggestions
from .reveals import GRID, Place, Reveal, Things, noted
from .scripted import Scripted
from .which_ask import WhichAsk, bots_ask

FORMAT = "gofish-demonstration"


def demonstration(positions: Sequence[Position]) -> "Demonstration":
    line = Timeline.at_end(positions[0].game)
    return Demonstration(ready_made=tuple(positions), line=line, seat=None).on_open("0")


@dataclass(frozen=True, kw_only=True, repr=False)
class Demonstration(Scripted):
    moves: ClassVar[frozenset[str]] = Scripted.moves | {"play", "guess", "reveal", "why"}
    panels: ClassVar[tuple[str, ...]] = (*Scripted.panels, "share", "play")

    open_hands: frozenset[int] = frozenset()
    open_grid: bool = False
    held: Prediction | WhichAsk | None = None
    beat: int = 0  # how far Next has gone through what follows the position's last move
    reveals: tuple[Reveal, ...] = ()  # for Back to cover, the latest last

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
    def position(self) -> object:
        return self.line, self.held and self.held.spot

    def sight_at(self, shown: int) -> Sight:
        asker = {self.asker.seat or 0} if self.which else set()
        return Sight.at(self.line.game, self.viewer, shown, self.open_hands | asker)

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

    @property
    def question(self) -> Question | None:
        if isinstance(self.held, Prediction):
            return self.held.question(self.heard, self.narrator)
        return (
            None
            if not self.held or self.held.was_made
            else self.held.question(self.asker, self.narrator)
        )

    @property
    def all_open(self) -> bool:
        return len(self.open_hands) == self.line.game.players

    def moved_to(self, line: Timeline) -> Self:
        return replace(super().moved_to(line), held=None, beat=0)

    def _opening(self, index: int) -> Self:
        shut = replace(super()._opening(index), open_hands=frozenset(), open_grid=False)
        return replace(shut, seen_by=None, panel="", inspector=Inspector(tab="Knowledge"))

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
        shut = replace(self, open_hands=frozenset(), open_grid=False, seen_by=None)
        if not self.held or (self.which and self.which.was_made):
            return replace(shut._on_knowledge(), held=None, beat=0)
        beat = self.beat if self.beat <= len(self._planned) else 0
        return replace(shut._holding(self.held.spot), beat=beat)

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

    @overrides_child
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
        last = -1 if not self.held else 0 if self.which else spots.index(self.held.spot)
        return self._holding(spots[(last + 1) % len(spots)])

    def on_guess(self, label: str) -> Self:
        if not self.held or self.held.revealed:
            return self
        if isinstance(self.held, WhichAsk):
            asks = labelled(self.asker, self.narrator)
            return replace(self, held=self.held.marking(asks[one_of(label, asks, "choice")]))
        return replace(self, held=self.held._replace(guess=one_of(label, CHOICES, "choice")))

    def on_reveal(self) -> Self:
        if not self.held:
            return self
        held = self.held._replace(revealed=True)
        shown = self._on_knowledge(None if self.which else held.spot)
        return replace(shown, held=held, seen_by=None)

    def on_show_answer(self) -> Self:
        return self.on_reveal()

    def _spot(self, player: int, rank: str) -> Spot:
        game = self.line.game
        return one_of(player, range(game.players), "player"), one_of(rank, game.rules.ranks, "rank")

    def _holding(self, spot: Spot) -> Self:
        if spot == WHICH_ASK:
            asking = replace(self._on_knowledge(), held=WhichAsk(), open_hands=frozenset())
        else:
            asking = replace(self._on_knowledge(), held=Prediction(spot))
        return replace(asking, seen_by=None, open_grid=False, remark="")

    # Choosing an ask

    @property
    def which(self) -> WhichAsk | None:
        return self.held if isinstance(self.held, WhichAsk) else None

    def on_which_ask(self) -> Self:
        if self.line.due is None:
            return self.remarking("prompt.not_now")
        return self._holding(WHICH_ASK)

    def on_why(self) -> Self:
        if (at := self.played_on) is None:
            return self
        made = self.line.game.moves[self.line.moves_shown - 1]
        assert isinstance(made, Ask)
        held = WhichAsk(revealed=True, back_to=self.line.shown).marking(made)
        return replace(self.on_jump(at)._holding(WHICH_ASK), held=held)

    def children(self) -> Iterator[Child]:
        yield from super().children()
        if (which := self.which) and which.revealed:
            given, held = (self.asker,), which._replace
            yield Child(which.comparison, lambda it: replace(self, held=held(comparison=it)), given)

    def chore(self) -> Callable[[], None] | None:
        """The figures are worked out while the class thinks."""
        return self.which.comparison.chore(self.asker) if self.which else super().chore()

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
        if self.which and self.which.back_to is not None:
            return self.on_jump(self.which.back_to)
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
        return self.on_play(*bots_ask(self.asker))

    # Drawing

    def tab_html(self) -> Markup:
        if self.inspector.tab == "Knowledge" and self.veiled:
            held = self.held if isinstance(self.held, Prediction) else None
            return blank_grid(self.heard, held, self.narrator)
        return super().tab_html()

    @property
    def lead(self) -> str:
        if self.which and self.which.was_made:
            return self.which.thought(self.asker, self.narrator)
        unmoved = not self.line.moves_shown and self.line.due is not None
        return (unmoved and looked_up(self.script.text)) or self.narrator.latest(self.sight.events)

    def audience(self) -> Audience:
        public, compared = self.seen_as(SPECTATOR), None
        if self.which and self.which.revealed:
            compared = self.which.comparison.still(self.asker, self.narrator)
        return screen(
            title=self.script.heading,
            source=self.narrator.say(
                "desk.source", title=self.script.heading, move=self.line.moves_shown
            ),
            lead="" if public.question else public.lead,
            words=[self.deck_note] if self.held else [],
            table=replace(public, seat=self.line.due if self.which else None).still_table(),
            compact=bool(self.which),
            grid=compared or public.still_grid(self.inspector.focus),
            moves=recap(public.thinker, self.narrator.names),
            question=public.question,
            about=(self.script.title, (self.asker if self.which else public.thinker).events),
        )

    def html(self) -> str:
        line, say, due = self.line, self.narrator.say, self.line.due
        frame = self.frame() | {"earliest": min(line.shown, sum(line.game.start.hand_sizes))}
        if self.which:  # The asks take the inspector's place.
            frame |= {"inspector": Inspector(False), "choices": labelled(self.asker, self.narrator)}
        return render(
            "desk/demonstration",
            **frame,
            demo=self,
            lead=self.lead,
            moves=recap(self.heard, self.narrator.names) if self.held else [],
            second_press=self.held and self.held.spot == suggestions(self.heard)[0],
            coming=say(f"desk.next_{self.upcoming}", due),
            titles=list(enumerate(position.heading for position in self.positions)),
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
            own=self.own and self.own.draft.to_data(),
            title=None if self.script is self.own else self.script.title,
            game=None if self.line.game == self.script.game else self.line.game.to_data(),
            shown=self.line.shown,
            reached=self.line.reached,
            grid=self.open_grid,
            held=None if self.which else self.held,
            which_ask=self.which and self.which.to_data(),
            beat=min(self.beat, len(self._planned) + 1),
            shelf=[draft.to_data() for draft in self.shelf],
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
        if saved.get("which_ask") and state.line.due is not None:
            which = WhichAsk.from_data(saved["which_ask"], state.asker)
            return replace(state.on_which_ask(), held=which)
        if not saved["held"]:
            return state
        (player, rank), guess, revealed = saved["held"]
        if player not in range(game.players) or rank not in game.rules.ranks:
            return state
        state = state._holding(state._spot(player, rank))
        state = state.on_guess(guess) if guess else state
        return state.on_reveal() if revealed is True else state
