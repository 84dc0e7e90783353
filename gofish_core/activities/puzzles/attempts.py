"""A learner's attempts at the puzzles: answers, hints in stages, new puzzles and the bookmark."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from ...engine import Ask, Move, saves
from ...render.narration import Narrator
from ...render.sight import Sight, Viewer
from ...render.table import Controls
from ..activity import Child, one_of
from ..board.board import Board
from ..board.inspector import Inspector
from ..board.timeline import Timeline, end_of_deal
from ..presentable import Presentable
from ..proofs.showing import Showing, presses
from ..questions.question import Question, Verdict
from .best_ask import BestAsk
from .catch import catch
from .finder import find_best_ask, find_puzzle
from .kinds import AskPuzzle
from .puzzle import Puzzle
from .stored import SEEDS, count_in, found_data, found_puzzle

if TYPE_CHECKING:
    from ..advice.comparison import Comparison

FORMAT = "gofish-puzzles"
WHICH_MOVES, THE_REASON = 2, 3  # stages of the hints
ASKS = "Asks"  # the tab that compares the asks


@dataclass(frozen=True, kw_only=True, repr=False)
class Attempts(Presentable, Board):
    moves: ClassVar[frozenset[str]] = Board.moves | {"choose"}
    panels: ClassVar[tuple[str, ...]] = (*Board.panels, "share", "list")

    inspector: Inspector = field(default_factory=lambda: Inspector(tab="Log"))
    written: tuple[Puzzle, ...]
    puzzle: Puzzle
    index: int | None = 0  # None for a puzzle from the finder
    next_seed: int
    tried: tuple[str, ...] = ()  # the answers given, in order; "" where a hint or reveal came
    hints: int = 0
    revealed: bool = False
    played: int = 0  # how much of a right answer's catch is on the table
    clue: int = 0  # how many clues of a long reason are on show
    solved: frozenset[int] = frozenset()
    new_solved: int = 0
    comparison: "Comparison | None" = None  # until the learner changes it

    def __repr__(self) -> str:
        return f"<Go Fish puzzles: {len(self.written)}, and new ones>"

    @property
    def key(self) -> str:
        return "puzzles"

    @property
    def position(self) -> object:
        return self.puzzle

    @property
    def narrator(self) -> Narrator:
        return self.puzzle.narrator

    @property
    def settled(self) -> bool:
        """Has the puzzle been answered rightly, or its answer shown?"""
        return self.revealed or any(self._judge(it).right for it in self.tried if it)

    def _judge(self, answer: str) -> Verdict:
        return self.puzzle.full_question.judge(answer)

    @property
    def finished(self) -> bool:
        """Has a written puzzle of each level been solved?"""
        return {self.written[it].level for it in self.solved} == {it.level for it in self.written}

    @property
    def compared(self) -> "Comparison | None":
        """Once solved, the best ask beside the learner's last mistake, or else beside its rival."""
        puzzle = self.puzzle
        if not (isinstance(puzzle, BestAsk) and self.settled):
            return None
        from ..advice.comparison import Comparison  # The page opens without it.

        slips = [puzzle.asks[it] for it in self.tried if it and not self._judge(it).right]
        return self.comparison or Comparison((puzzle.best, slips[-1] if slips else puzzle.rival))

    @property
    def tabs(self) -> tuple[str, ...]:  # type: ignore[override]
        return (ASKS, *Board.tabs) if self.compared else Board.tabs

    @property
    def _comparison_on_show(self) -> "Comparison | None":
        return self.compared if self.inspector.open and self.inspector.tab == ASKS else None

    def _comparing(self) -> Self:
        return self.forward("tab", ASKS) if self.compared else self

    def children(self) -> Iterator[Child]:
        yield from super().children()
        if compared := self.compared:
            yield Child(compared, lambda it: replace(self, comparison=it), (self.puzzle.view,))

    def chore(self) -> Callable[[], None] | None:
        compared = self._comparison_on_show
        return compared.chore(self.puzzle.view) if compared else super().chore()

    @property
    def veiled(self) -> bool:
        return not self.settled

    @property
    def question(self) -> Question:
        return self.puzzle.question._replace(revealed=self.settled)

    @property
    def _clues(self) -> list[Showing]:
        return presses(self.puzzle.question.argument) if self.settled else []

    @property
    def proof(self) -> Showing | None:
        """The real hands take its place, if they are shown."""
        return self._clues[self.clue - 1] if self.clue and self.viewer == self.seat else None

    def on_prove(self) -> Self:
        """Start the reason from its first clue."""
        if not self._clues:
            return self
        return replace(self.on_jump(self.line.reached), clue=1, seen_by=None)

    @property
    def may_ask(self) -> bool:
        return isinstance(self.puzzle, AskPuzzle) and self.line.all_shown and super().may_ask

    def _opening(self, puzzle: Puzzle, index: int | None) -> Self:
        # Built afresh, so that nothing chosen in the inspector outlives its position.
        kept = {it: getattr(self, it) for it in ("written", "next_seed", "solved", "new_solved")}
        return type(self)(puzzle=puzzle, index=index, line=Timeline.at_end(puzzle.game), **kept)

    def on_puzzle(self, index: int) -> Self:
        return self._opening(self.written[one_of(index, range(len(self.written)), "puzzle")], index)

    def on_new(self, level: int, best: bool | None = None) -> Self:
        """A new puzzle: a best ask or not, as `best` says, or else of this one's sort."""
        best = self.puzzle.about_choosing if best is None else best
        seed = self.next_seed
        puzzle = (find_best_ask if best else find_puzzle)(level, seed)
        # Links name a puzzle by its seed, so one with no plain reason is passed over, not replaced.
        while isinstance(puzzle, BestAsk) and not puzzle.has_plain_reason:
            seed = (seed + 1) % len(SEEDS)
            puzzle = find_best_ask(level, seed)
        return replace(self._opening(puzzle, None), next_seed=(seed + 1) % len(SEEDS))

    @cached_property
    def _catch(self) -> list[Sight]:
        return catch(self.puzzle, self._answer, self.viewer) if self._answer else []

    def on_play_out(self) -> Self:
        return replace(self, played=self.played + 1) if self._playing else self

    @property
    def _playing(self) -> bool:
        return 0 < self.played < len(self._catch)

    def moved_to(self, line: Timeline) -> Self:
        return replace(super().moved_to(line), played=0, clue=0)

    def _attempted(self, answer: str) -> Self:
        tried = (*(earlier for earlier in self.tried if earlier != answer), answer)
        return replace(self.on_jump(self.line.reached), tried=tried, clue=0)

    def on_choose(self, label: str) -> Self:
        answered = self._attempted(one_of(label, self.puzzle.answers, "choice"))
        answered = replace(answered, played=min(1, len(answered._catch)))
        if self.settled or not answered.settled:
            return answered
        answered = answered._comparing()
        if self.index is None:
            return replace(answered, new_solved=self.new_solved + 1)
        return replace(answered, solved=self.solved | {self.index})

    def made(self, move: Move) -> Self:
        """Mark the ask instead of playing it, so that the position stays for another try."""
        played = super().made(move)
        if isinstance(self.puzzle, AskPuzzle) and isinstance(move, Ask):
            return self.on_choose(self.puzzle.label(move))
        return played

    def on_hint(self) -> Self:
        if self.settled:
            return self
        hinted = replace(self._attempted(""), hints=min(self.hints + 1, THE_REASON))
        return hinted.forward("tab", "Log") if hinted.hints == WHICH_MOVES else hinted

    def on_next(self) -> Self:
        if not self.line.all_shown:
            return self.moved_to(self.line.forward())
        if not self.settled:
            return replace(self._attempted(""), revealed=True)._comparing().on_prove()
        if (proof := self.proof) and not proof.concluded:
            return replace(self, clue=self.clue + 1)
        if self.index is not None and self.index + 1 < len(self.written):
            return self.on_puzzle(self.index + 1)
        return self.on_new(self.puzzle.level)

    def on_show_answer(self) -> Self:
        return self if self.settled else self.on_jump(self.line.reached).on_next()

    def on_hide_answer(self) -> Self:
        return self._opening(self.puzzle, self.index) if self.settled else self

    def on_back(self) -> Self:
        if self.proof:
            return replace(self, clue=self.clue - 1)
        if self.played:
            return self.moved_to(self.line)
        if self.line.shown > end_of_deal(self.puzzle.game):
            return super().on_back()
        return self.on_puzzle(self.index - 1) if self.index else self

    def may_look(self, viewer: Viewer) -> bool:
        return self.settled or viewer == self.seat

    def controls(self) -> Controls:
        return super().controls() if self.may_ask else Controls()

    @property
    def _answer(self) -> str:
        return self.tried[-1] if self.tried else ""

    def bookmark(self) -> dict[str, Any]:
        # A written puzzle stays in the notebook, so that an edit shows.
        return saves.stamped(
            FORMAT,
            puzzle=found_data(self.puzzle) if self.index is None else self.index,
            shown=self.line.shown,
            tried=list(self.tried),
            hints=self.hints,
            revealed=self.revealed,
            played=self.played,
            clue=self.clue,
            solved=sorted(self.solved),
            new_solved=self.new_solved,
            next_seed=self.next_seed,
        )

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            if isinstance(place := saved["puzzle"], dict):
                page = self._opening(found_puzzle(place), None)
            else:
                page = self.on_puzzle(max(0, min(place, len(self.written) - 1)))
            answers = ("", *page.puzzle.answers)
            page = replace(
                page.on_jump(int(saved["shown"])),
                tried=tuple(dict.fromkeys(it for it in saved["tried"] if it in answers)),
                hints=count_in(saved["hints"], range(THE_REASON + 1), "hint"),
                revealed=saved["revealed"] is True,
                solved=frozenset(it for it in range(len(self.written)) if it in [*saved["solved"]]),
                new_solved=count_in(saved["new_solved"], SEEDS, "score"),
                next_seed=count_in(saved["next_seed"], SEEDS, "seed"),
            )._comparing()
            played = int(saved.get("played", 0)) if page.line.all_shown else 0
            clue = max(0, min(int(saved.get("clue", 0)), len(page._clues)))
            return replace(page, played=max(0, min(played, len(page._catch))), clue=clue)
