"""A position shown to a class. Hands and answers stay off the page until they are revealed."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from markupsafe import Markup

from ...bots import memory
from ...engine import Ask, Game, IllegalMove, saves
from ...engine.moves import targets
from ...render import inspector
from ...render.knowledge import OCEAN, Cell, grid_html
from ...render.narration import Narrator
from ...render.reasons import explain
from ...render.sight import SPECTATOR, Sight
from ...render.templating import render
from ..activity import one_of
from ..audience import Audience, screen
from ..board import Board, Inspector
from ..knowledge import Focus
from ..question import Question
from ..timeline import Timeline
from .position import Draft, Position
from .prediction import (
    CANT,
    CHOICES,
    MAYBE,
    MUST,
    Prediction,
    Spot,
    answers,
    recap,
    suggestions,
)

FORMAT = "gofish-demonstration"
RECAP = 8  # moves listed under the hidden grid
_MARKS = {MUST: ("has", "✓"), CANT: ("lacks", "✗"), MAYBE: ("maybe", "?")}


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

    def __repr__(self) -> str:
        return f"<Demonstration “{self.script.title}”>"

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

    @cached_property
    def sight(self) -> Sight:
        return self._sight_at(self.line.shown)

    def _sight_at(self, shown: int) -> Sight:
        game = self.line.game
        sight = Sight.at(game, self.viewer, shown)
        hands = tuple(
            game.view(seat, shown).hand if seat in self.open_hands else hand
            for seat, hand in enumerate(sight.hands)
        )
        return replace(sight, hands=hands)

    @property
    def veiled(self) -> bool:
        return not self.open_grid

    @cached_property
    def question(self) -> Question | None:
        return self.held.question(self.thinker, self.narrator) if self.held else None

    @property
    def all_open(self) -> bool:
        return len(self.open_hands) == self.line.game.players

    def with_own(self, draft: Draft) -> Self:
        """The teacher's own position, after its last move."""
        own = Position.of(self.narrator.say("desk.own_title"), draft)
        opened = replace(self, own=own).on_open(str(len(self.ready_made)))
        return opened.moved_to(Timeline.at_end(own.game))

    def moved_to(self, line: Timeline) -> Self:
        return replace(super().moved_to(line), held=None, beat=0)

    def on_open(self, value: str) -> Self:
        index = int(one_of(value, map(str, range(len(self.positions))), "position"))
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

    def _on_knowledge(self, spot: Spot | None = None) -> Self:
        return replace(self, inspector=Inspector(True, "Knowledge", Focus(cell=spot)))

    # Predicting

    def on_cell(self, player: int, rank: str) -> Self:
        if self.open_grid:
            return super().on_cell(player, rank)
        return self._holding(self._spot(player, rank))

    def on_predict(self) -> Self:
        """Ask about the cell that is chosen in the grid, or else the next suggested one."""
        chosen = self.inspector.focus.cell_in(self.thinker)
        if self.open_grid and chosen and chosen[0] != OCEAN:
            return self._holding(chosen)
        spots = suggestions(self.thinker)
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
        return replace(self._on_knowledge(self.held.spot), held=self.held._replace(revealed=True))

    def on_show_answer(self) -> Self:
        """The class was asked as spectators, and a player's answer may be another."""
        return replace(self, seen_by=None).on_reveal()

    def _spot(self, player: int, rank: str) -> Spot:
        game = self.line.game
        return one_of(player, range(game.players), "player"), one_of(rank, game.rules.ranks, "rank")

    def _holding(self, spot: Spot) -> Self:
        return replace(self._on_knowledge(), held=Prediction(spot), open_grid=False, remark="")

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
        if held and held.revealed:
            return self._holding(held.spot)
        if held and (held.spot,) != planned[self.beat - 1 : self.beat]:
            return replace(self, held=None)
        if not self.beat:
            return super().on_back()
        hands = frozenset() if self.beat == len(planned) + 2 else self.open_hands
        return replace(self, open_hands=hands)._at_beat(self.beat - 1).on_reveal()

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
            return replace(self, panel="").moved_to(self.line.play(move))
        except IllegalMove:
            return replace(self, panel="", held=None).remarking("desk.refused", self.line.due)

    def on_play_any(self) -> Self:
        if self.line.due is None:
            return self
        game = self.line.game_here
        return self.on_play(*memory(game.view(self.line.due), random.Random(len(game.moves))))

    def _offered_asks(self) -> list[tuple[int, list[str]]]:
        """For a hidden hand, every rank that the viewer can't rule out."""
        due, view = self.line.due, self.thinker
        if due is None or self.panel != "play":
            return []
        hand, known = self.sight.hands[due], answers(view)
        ranks = [
            rank
            for rank in view.rules.ranks
            if (known[due, rank] != CANT if hand is None else any(c.rank == rank for c in hand))
        ]
        return [(target, ranks) for target in targets(due, view.hand_sizes)]

    # Drawing

    def tab_html(self) -> Markup:
        if self.inspector.tab == "Knowledge" and self.veiled:
            return self._hidden_grid()
        if self.inspector.tab == "State":
            before = self._sight_at(max(self.line.shown - 1, 0))
            return inspector.state_html(self.sight, before, self.narrator)
        return super().tab_html()

    def _hidden_grid(self) -> Markup:
        view, held, question = self.thinker, self.held, self.question
        mark, cited = ("blank", ""), tuple[int, ...]()
        if held and question and question.revealed:
            mark, cited = (
                _MARKS[min(question.right)],
                explain(view, *held.spot, self.narrator).moves,
            )
        cells = [
            Cell(player, rank, *mark, chosen=True)
            if held and held.spot == (player, rank)
            else Cell(player, rank, "blank")
            for player in range(view.players)
            for rank in view.rules.ranks
        ]
        made = recap(view, self.narrator.names)
        return render(
            "desk_hidden",
            narrator=self.narrator,
            grid=grid_html(cells, self.narrator),
            lines=[made[move - 1] for move in cited if move] or made[-RECAP:],
            cited=cited,
        )

    @property
    def _lead(self) -> str:
        unmoved = not self.line.moves_shown and self.line.due is not None
        return (unmoved and self.script.text) or self.narrator.latest(self.sight.events)

    def audience(self) -> Audience:
        public = self.seen_as(SPECTATOR)
        return screen(
            title=self.script.title,
            lead="" if self.held else public._lead,
            words=[self.deck_note] if self.held else [],
            table=public.still_table(),
            grid=public.still_grid(self.inspector.focus),
            moves=recap(public.thinker, self.narrator.names),
            question=public.question,
            about=(self.script.title, public.thinker.events),
        )

    def html(self) -> str:
        line, say = self.line, self.narrator.say
        return render(
            "desk_demo",
            **self.frame() | {"earliest": min(line.shown, sum(line.game.start.hand_sizes))},
            demo=self,
            lead=self._lead,
            coming=say(f"desk.next_{self.upcoming}", line.due),
            titles=list(enumerate(position.title for position in self.positions)),
            asks=self._offered_asks(),
            can_back=bool(line.shown),
            can_next=self.upcoming != "none",
            urge_next=not self.held or self.held.revealed,
        )

    def bookmark(self) -> dict[str, Any]:
        """Revealed hands are left out, so that a link never opens with one showing."""
        held = self.held
        if held and isinstance(self.viewer, int):
            held = Prediction(held.spot)  # a spectator's answer may be another
        return saves.stamped(
            FORMAT,
            own=self.own and asdict(self.own.draft),
            title=None if self.script is self.own else self.script.title,
            game=None if self.line.game == self.script.game else self.line.game.to_data(),
            shown=self.line.shown,
            reached=self.line.reached,
            grid=self.open_grid,
            held=held,
            beat=min(self.beat, len(self._planned) + 1),
        )

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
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
