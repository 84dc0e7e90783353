"""What Next and Back do in a demonstration.

Next shows a position's moves, and then takes a beat for each planned question, one for the grid
and one for the hands. After that it plays on or, while presenting, opens the next position.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from ...render.sight import SPECTATOR
from ..board.timeline import Timeline, end_of_deal
from ..presentable import Presentable
from ..questions.certain import Spot
from . import undo
from .prediction import suggestions
from .questioning import FOLDED, Questioning
from .revealed import Revealed


@dataclass(frozen=True, kw_only=True, repr=False)
class Clicker(Presentable, Questioning):
    beat: int = 0  # 0 until the first planned question
    undo_stack: tuple[undo.Entry, ...] = ()

    def __post_init__(self) -> None:
        """Many different presses reveal things, so the stack is updated after every one."""
        showing: set[int | str] = {*self.revealed.hands}
        if self.revealed.grid:
            showing.add(undo.GRID)
        if self.viewer != SPECTATOR:
            showing.add(f"seen by {self.viewer}")
        stack = undo.updated(self.undo_stack, self._now, frozenset(showing))
        object.__setattr__(self, "undo_stack", stack)

    @property
    def _now(self) -> undo.Time:
        asked = 1 + self.asking.revealed + self.clue if self.asking else 0
        return self.line.shown, self.beat, asked

    @cached_property
    def _planned(self) -> tuple[Spot, ...]:
        return self.script.spots or tuple(suggestions(self.script.game.view(None))[:1])

    @property
    def _grid_beat(self) -> int:
        return len(self._planned) + 1

    @property
    def _hands_beat(self) -> int:
        return self._grid_beat + 1

    def moved_to(self, line: Timeline) -> Self:
        return replace(super().moved_to(line), beat=0)

    @property
    def upcoming(self) -> str:
        """What Next will do. Each has a phrase, "desk.next_…"."""
        if self.asking and not self.asking.revealed:
            return "reveal"
        if (proof := self.proof) and not proof.concluded:
            return "clue"
        if not self.line.all_shown:
            return "step"
        if self.line.game == self.script.game and self.beat < self._hands_beat:
            beats = {self._grid_beat: "grid", self._hands_beat: "hands"}
            return beats.get(self.beat + 1, "predict")
        return "none" if self.line.due is None else "play"

    def on_next(self) -> Self:
        match self.upcoming:
            case "reveal":
                return self.on_reveal()
            case "clue":
                return replace(self, clue=self.clue + 1)
            case "step":
                return self.moved_to(self.line.forward())
            case "play":
                return self.on_play_any()
            case "none":
                return self
        return self._at_beat(self.beat + 1)

    def on_back(self) -> Self:
        if self.undo_stack and self.undo_stack[-1].time == self._now:
            return self._undoing(self.undo_stack[-1].things)
        asking = self.asking
        if self.which and self.which.back_to is not None:
            return self.on_jump(self.which.back_to)
        if self.clue and self.proof:
            return replace(self, clue=self.clue - 1)
        if asking and asking.revealed:
            return self._posing(asking.spot)
        if asking and (asking.spot,) != self._planned[self.beat - 1 : self.beat]:
            return replace(self, asking=None)  # The teacher added this question.
        return self._beat_back() if self.beat else super().on_back()

    def _undoing(self, things: undo.Things) -> Self:
        """Hide these again. If this beat revealed them, go back a beat too."""
        hands, grid = self.revealed.hands, undo.GRID in things
        hidden = replace(
            self,
            revealed=Revealed(hands - things, self.revealed.grid and not grid),
            seen_by=None if f"seen by {self.viewer}" in things else self.seen_by,
        )
        by_beat = {self._grid_beat: grid, self._hands_beat: bool(things & hands)}
        return hidden._beat_back() if by_beat.get(self.beat) and not self.asking else hidden

    def _beat_back(self) -> Self:
        if self.beat == self._hands_beat:
            return replace(self, beat=self._grid_beat)
        earlier = self._at_beat(self.beat - 1).on_reveal()
        return replace(earlier, clue=max(len(earlier.clues) - 1, 0))

    def _at_beat(self, beat: int) -> Self:
        revealed = Revealed(self.revealed.hands, grid=beat >= self._grid_beat)
        state = replace(self, beat=beat, asking=None, revealed=revealed)
        if beat == self._hands_beat:
            return replace(state, revealed=Revealed(frozenset(range(self.line.game.players)), True))
        if 0 < beat < self._grid_beat:
            return state._posing(self._planned[beat - 1])
        return state._on_knowledge_tab() if beat else replace(state, inspector=FOLDED)

    def covered(self) -> Self:
        """The same move and question, with the hands, the grid and the answer hidden."""
        hidden = replace(self, revealed=Revealed(), seen_by=None)
        if not self.asking or (self.which and self.which.was_made):
            return replace(hidden, inspector=FOLDED, asking=None, beat=0)
        beat = self.beat if self.beat < self._grid_beat else 0
        return replace(hidden._posing(self.asking.spot), beat=beat)

    def on_hide_answer(self) -> Self:
        return self.covered() if self.asking and self.asking.revealed else self

    # While presenting, the positions follow one another. Only the last is played on.

    def next_beat(self) -> Self:
        if self._at_last_beat and self.index + 1 < len(self.positions):
            return self.on_open(str(self.index + 1))
        return self.on_next()

    def previous_beat(self) -> Self:
        shown, script = self.line.shown, self.script.game
        if shown == len(script.events) + 1 and not self.asking and self.all_hands_shown:
            return self._last_beat_of(self.index)  # from the first move that was played on
        if shown > end_of_deal(script) or self.beat or self.asking or self.undo_stack:
            return self.on_back()
        return self._last_beat_of(self.index - 1) if self.index else self

    @property
    def _at_last_beat(self) -> bool:
        return self.line.game == self.script.game and self.upcoming in ("play", "none")

    def _last_beat_of(self, index: int) -> Self:
        state = self.on_open(str(index))
        while not state._at_last_beat:
            state = state.on_next()
        return state
