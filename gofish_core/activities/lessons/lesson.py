"""A lesson: steps to click through, each on its own position."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from ...engine import Game, ImpossibleGame, saves
from ...render.narration import NAMES, Narrator
from ...render.scene import Scene
from ...render.table import Controls
from ...render.templating import render
from ..activity import Child, Part, Progress, one_of
from ..audience import Audience, screen
from ..board.board import Board
from ..board.timeline import Timeline
from ..question import Question
from .step import Cue, Step, steps_in

FORMAT = "gofish-lesson"


def lesson(
    title: str, *steps: Step | Sequence[Step], then: tuple[str, str] | None = None
) -> "Lesson":
    """A lesson at its first step. `then` is the label and notebook of what comes next."""
    if not isinstance(title, str):
        raise ImpossibleGame("A lesson takes its title first, and then its steps.")
    if not (every := steps_in(steps)):
        raise ImpossibleGame("A lesson needs at least one step.")
    return Lesson(title=title, steps=every, then=then, line=every[0].opening()).on_step(0)


@dataclass(frozen=True, kw_only=True, repr=False)
class Lesson(Board):
    moves: ClassVar[frozenset[str]] = Board.moves | {"choose", "mark", "deal_to"}

    title: str
    steps: tuple[Step, ...]
    then: tuple[str, str] | None = None
    index: int = 0
    choice: str | None = None  # "" once an answer was revealed without a bet
    notes: tuple[int, ...] = ()  # the learner's working, in whatever form the step likes
    part: Part | None = None  # the step's own part, once it has been used. No link keeps it.
    solved: frozenset[int] = frozenset()
    finished: bool = False
    warned: bool = field(default=False, compare=False)  # that one more Next skips the task
    watched: bool = False  # drawn for pupils, who have nothing to tap

    def __repr__(self) -> str:
        return f"<Lesson “{self.title}”: {len(self.steps)} steps>"

    @property
    def key(self) -> str:
        return "-".join(self.title.lower().split())

    @property
    def position(self) -> object:
        return self.index, None if self.step.quick and not self.strayed else self.line

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.line.game.rules, NAMES[: self.line.game.players])

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def question(self) -> Question | None:
        """What this step asks, if it can be answered by picking a choice."""
        return None if self.finished or self.strayed else self.step.question(self)

    @property
    def _script(self) -> Timeline:
        return self.step.script(self)

    @property
    def strayed(self) -> bool:
        """Has the learner left the step for a line of play of their own?"""
        return not self.step.allows(self.line.game.moves, self._script.game.moves)

    @property
    def moved(self) -> bool:
        return self.line.shown != self._script.shown

    @property
    def end(self) -> int:
        """The last event that Next shows before it goes to the next step."""
        own = self.line.game != self._script.game
        return len(self.line.game.events) if own else self.step.end(self)

    @property
    def unanswered(self) -> bool:
        return self.step.awaits_answer(self) and not self.strayed

    @property
    def uncovered(self) -> bool:
        """Is an answer on show that Back would cover again?"""
        return not (self.moved or self.strayed) and self.step.covered(self) is not self

    @property
    def verdict(self) -> bool | None:
        if self.line.shown < self.end or self.strayed:
            return None
        return self.step.verdict(self.line.game)

    @property
    def veiled(self) -> bool:
        return self.step.veils(self)

    @property
    def may_ask(self) -> bool:
        busy = self.unanswered or self.step.staged or self.verdict is not None
        return super().may_ask and not busy

    @property
    def news(self) -> str:
        # A step that opens in the middle of an ask says where it is; a dealt card is no news.
        mid_ask = self.step.start is not None and not self.sight.dealing
        return self.narrator.latest(self.sight.events) if self.moved or mid_ask else ""

    @property
    def prompt(self) -> str:
        return "" if self.watched else super().prompt

    @property
    def clues(self) -> list[str]:
        return [] if self.finished or self.strayed else self.step.clues(self)

    def children(self) -> Iterator[Child]:
        yield from super().children()
        if part := self.step.part(self):
            view = self.step.view(self.line.shown)
            yield Child(part, lambda state: replace(self, part=state), (view,))

    def chore(self) -> Callable[[], None] | None:
        return self.step.chore(self) or super().chore()

    def afresh(self) -> Self:
        return replace(super().afresh(), warned=False)

    def moved_to(self, line: Timeline) -> Self:
        moved = replace(super().moved_to(line), finished=False)
        return replace(moved, solved=self.solved | {self.index}) if moved.verdict else moved

    def answered(self, choice: str, right: bool) -> Self:
        """Only an answer that is given before the reveal solves the step."""
        solved = self.solved | {self.index} if right and self.unanswered else self.solved
        return replace(self, choice=choice, part=None, solved=solved, remark="", finished=False)

    def on_step(self, index: int) -> Self:
        step = self.steps[one_of(index, range(len(self.steps)), "step")]
        fresh = replace(self, index=index, choice=None, notes=(), part=None, seen_by=step.seen_by)
        return replace(fresh, inspector=step.inspector(self.inspector)).moved_to(step.opening())

    def on_next(self) -> Self:
        if self.finished:
            return self
        if self.unanswered and not self.moved:
            return self.answered("", right=False)
        if self.line.shown < self.end:
            return self.moved_to(self.line.forward())
        if self.step.warns_of_skipping(self) and not self.warned:
            again = self if self.verdict is None else self.on_step(self.index)
            return replace(again.remarking("prompt.skip"), warned=True)
        if self.index + 1 < len(self.steps):
            return self.on_step(self.index + 1)
        return replace(self.afresh(), finished=True)

    def on_back(self) -> Self:
        if self.finished:
            return replace(self, finished=False)
        if self.line.shown not in (0, self._script.shown):
            return super().on_back()
        if self.uncovered:
            return self.step.covered(self)
        if self.index == 0:
            return self
        earlier = self.on_step(self.index - 1)
        return earlier.step.revisited(earlier)

    def on_choose(self, label: str) -> Self:
        return self.step.chosen(self, label)

    def on_show_answer(self) -> Self:
        asked = self.question
        return self.step.revealed(self) if asked and not asked.revealed else self

    def on_mark(self, index: int) -> Self:
        return self.step.marked(self, index)

    def on_deal_to(self, target: int) -> Self:
        return self.step.dealt_to(self, target)

    def controls(self) -> Controls:
        usual = super().controls()
        # A stray tap on a card must not replace the question or the reply with a telling-off.
        answering = self.unanswered or self.verdict is not None
        return self.step.controls(self, replace(usual, tap_cards=False) if answering else usual)

    def cue(self) -> Cue:
        step, say = self.step, self.narrator.say
        if self.finished:
            return Cue("", say("prompt.lesson_done"))
        choosing = self.choosing.begun
        narration = f"{self.news} {self.prompt if choosing or self.strayed else ''}".strip()
        if self.strayed:
            cue = Cue("", say("prompt.own_line"), narration, again="Back to the lesson")
        else:
            cue = step.cue(self, Cue(step.kind, step.text, narration, how=step.how))
        return cue._replace(narration="", reply=self.remark, tone="wrong") if self.remark else cue

    def html(self) -> str:
        frame = self.frame() | {"earliest": min(self.line.shown, self._script.shown)}
        if self.step.staged:
            frame["table"] = self.step.stage(self)
        return render(
            "lessons/lesson",
            **frame,
            lesson=self,
            card=self.cue(),
            clues=self.clues,
            can_back=self.index > 0 or self.moved or self.uncovered or self.finished,
            can_next=not self.finished,
            urge_next=not (self.step.has_task(self) or self.finished or self.verdict is False),
        )

    def progress(self) -> Progress:
        return Progress(self.index + 1, 1, len(self.steps))

    def at_step(self, step: int) -> Self:
        return self.on_step(step - 1)

    def scene(self) -> Scene | None:  # type: ignore[override]  # other boards always have a table
        return Scene(self.sight, self.narrator, self.step.text) if self.step.has_table else None

    def audience(self) -> Audience:
        step = self.step
        shown = step.for_audience(replace(self.seen_as(step.seen_by), watched=True))
        cue, asked = shown.cue(), shown.question
        return screen(
            title=f"{self.title} · Step {self.index + 1} of {len(self.steps)}",
            lead=cue.text,
            words=[cue.reply, cue.narration],
            table=step.stage(shown) if step.staged else shown.still_table(),
            grid=shown.still_grid(self.inspector.focus),
            moves=list(enumerate(shown.clues, 1)),
            question=asked,
            about=(self.title, self.index),
            source=self.narrator.say("audience.step", title=self.title, number=self.index + 1),
        )

    def bookmark(self) -> dict[str, Any]:
        # The script stays in the notebook, so that a teacher's edit shows on the next run.
        own = self.line.game.to_data() if self.line.game != self._script.game else None
        return saves.stamped(
            FORMAT,
            step=self.index,
            shown=self.line.shown,
            reached=self.line.reached,
            choice=self.choice,
            notes=list(self.notes),
            solved=sorted(self.solved),
            finished=self.finished,
            game=own,
        )

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            state = self.on_step(max(0, min(saved["step"], len(self.steps) - 1)))
            notes = tuple(note for note in saved.get("notes", ()) if type(note) is int)
            state = state.step.resumed(state, saved["choice"], notes)
            own = saved["game"] and Game.from_data(saved["game"])
            if own and own.rewind(0) == state.line.game.rewind(0):
                line = Timeline.at(own, saved["shown"], saved["reached"])
            elif own:
                line = state.line
            else:
                limit = state.step.first if state.unanswered else state.end
                reached = max(state.line.reached, min(saved["reached"], limit))
                line = Timeline.at(state.line.game, min(saved["shown"], limit), reached)
            solved = frozenset(saved["solved"]).intersection(range(len(self.steps)))
            return replace(state, line=line, solved=solved, finished=saved["finished"] is True)
