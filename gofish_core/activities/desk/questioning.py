"""A position with a question for the class. Hands and answers stay hidden until revealed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from ...engine import Ask, View
from ...engine.events import Event
from ...render.knowledge import OCEAN
from ...render.sight import Sight
from ..activity import Child, one_of, overrides_child
from ..board.inspector import Inspector
from ..board.knowledge import Focus
from ..board.timeline import Timeline
from ..proofs.showing import Showing, presses
from ..questions.certain import CHOICES, Spot, holds
from ..questions.question import Question
from ..questions.words import labelled
from .position import WHICH_ASK
from .prediction import Prediction, suggestions
from .revealed import Revealed
from .scripted import Scripted
from .which_ask import WhichAsk

FOLDED = Inspector(False, "Knowledge")  # until a question or the grid needs it


@dataclass(frozen=True, kw_only=True, repr=False)
class Questioning(Scripted):
    moves: ClassVar[frozenset[str]] = Scripted.moves | {"guess", "reveal", "why"}

    revealed: Revealed = field(default_factory=Revealed)
    asking: Prediction | WhichAsk | None = None
    clue: int = 0  # which press of a long reason is on show, from 0

    @property
    def position(self) -> object:
        return self.line, self.asking and self.asking.spot

    @property
    def which(self) -> WhichAsk | None:
        return self.asking if isinstance(self.asking, WhichAsk) else None

    @property
    def heard(self) -> View:
        """What the class knows. Predictions are about this, whatever "Seen by" is set to."""
        return self.line.public

    @property
    def question(self) -> Question | None:
        if isinstance(asking := self.asking, Prediction):
            asked = holds(self.heard, asking.spot, self.narrator)
            return asked._replace(revealed=asking.revealed)
        return asking.question(self.asker, self.narrator) if asking else None

    @property
    def clues(self) -> list[Showing]:
        asked = self.question if isinstance(self.asking, Prediction) else None
        return presses(asked.argument) if asked and asked.revealed else []

    @property
    def proof(self) -> Showing | None:
        """Real hands and the whole grid take its place, if the teacher shows them."""
        clues = [] if self.revealed.hands or self.revealed.grid else self.clues
        return clues[min(self.clue, len(clues) - 1)] if clues else None

    def sight_at(self, shown: int) -> Sight:
        asker = {self.asker.seat or 0} if self.which else set()
        return Sight.at(self.line.game, self.viewer, shown, self.revealed.hands | asker)

    @property
    def logged(self) -> tuple[Event, ...]:
        return self.sight.events  # The Log must not list the moves to come.

    @property
    def veiled(self) -> bool:
        return not self.revealed.grid

    @property
    def all_hands_shown(self) -> bool:
        return len(self.revealed.hands) == self.line.game.players

    def children(self) -> Iterator[Child]:
        yield from super().children()
        yield Child(self.revealed, lambda it: replace(self, revealed=it), (self.line.game.players,))
        if (which := self.which) and which.revealed:
            yield Child(
                which.comparison,
                lambda it: replace(self, asking=which._replace(comparison=it)),
                (self.asker,),
            )

    def chore(self) -> Callable[[], None] | None:
        """The figures are worked out while the class thinks."""
        return self.which.comparison.chore(self.asker) if self.which else super().chore()

    def moved_to(self, line: Timeline) -> Self:
        return replace(super().moved_to(line), asking=None)

    def on_play(self, target: int, wanted: str) -> Self:
        """Even a refused ask closes the question, since the refusal is drawn in its place."""
        return replace(super().on_play(target, wanted), asking=None)

    def _opening(self, index: int) -> Self:
        hidden = replace(super()._opening(index), revealed=Revealed(), seen_by=None)
        return replace(hidden, panel="", inspector=FOLDED)

    def on_grid(self) -> Self:
        revealed = replace(self.revealed, grid=not self.revealed.grid)
        return replace(self._on_knowledge_tab(), revealed=revealed, asking=None)

    @overrides_child
    def on_cell(self, player: int, rank: str) -> Self:
        if self.revealed.grid:
            return self.forward("cell", player, rank)
        return self._posing(self._spot(player, rank))

    def on_predict(self) -> Self:
        """Ask about the square that is selected in the grid, or else the next suggested one."""
        cell = self.inspector.focus.cell_in(self.thinker)
        if self.revealed.grid and cell and cell[0] != OCEAN:
            return self._posing(cell)
        spots = suggestions(self.heard)
        last = -1 if not self.asking else 0 if self.which else spots.index(self.asking.spot)
        return self._posing(spots[(last + 1) % len(spots)])

    def on_which_ask(self) -> Self:
        if self.line.due is None:
            return self.remarking("prompt.not_now")
        return self._posing(WHICH_ASK)

    def on_why(self) -> Self:
        """Go back to the last ask that was played on, and compare it with the others."""
        if (at := self.played_on) is None:
            return self
        made = self.line.game.moves[self.line.moves_shown - 1]
        assert isinstance(made, Ask)
        asking = WhichAsk(revealed=True, back_to=self.line.shown).marking(made)
        return replace(self.on_jump(at)._posing(WHICH_ASK), asking=asking)

    def on_guess(self, label: str) -> Self:
        if not self.asking or self.asking.revealed:
            return self
        if isinstance(self.asking, WhichAsk):
            asks = labelled(self.asker, self.narrator)
            return replace(self, asking=self.asking.marking(asks[one_of(label, asks, "choice")]))
        return replace(self, asking=self.asking._replace(guess=one_of(label, CHOICES, "choice")))

    def on_reveal(self) -> Self:
        if not self.asking or self.proof:
            return self
        shown = self._on_knowledge_tab(None if self.which else self.asking.spot)
        return replace(shown, asking=self.asking._replace(revealed=True), seen_by=None)

    def on_show_answer(self) -> Self:
        return self.on_reveal()

    def _posing(self, spot: Spot) -> Self:
        """With a new question, and with whatever would answer it hidden."""
        fresh = replace(self._on_knowledge_tab(), seen_by=None, remark="", clue=0)
        if spot == WHICH_ASK:
            return replace(fresh, asking=WhichAsk(), revealed=Revealed())
        return replace(fresh, asking=Prediction(spot), revealed=Revealed(self.revealed.hands))

    def _on_knowledge_tab(self, selected: Spot | None = None) -> Self:
        return replace(self, inspector=Inspector(True, "Knowledge", Focus(cell=selected)))
