"""Where a learner is in a lesson, and what each of their presses does. `Lesson` draws it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from ...engine import Move
from ...locale import gettext
from ...locale.direction import authored
from ...locale.notebooks import looked_up
from ...render.narration import Narrator
from ...render.sight import EVERYTHING, SPECTATOR, Viewer
from ...render.table import Controls
from ..activity import Child, Part, one_of
from ..board.board import Board
from ..board.timeline import Timeline
from ..proofs.showing import Showing
from ..questions.question import Question
from .outline import Outline
from .record import SHOWN, Record
from .step import Cue, Step, narrator_of


@dataclass(frozen=True, kw_only=True, repr=False)
class Walkthrough(Board):
    moves: ClassVar[frozenset[str]] = Board.moves | {"choose", "mark", "deal_to", "hint", "skip"}

    title: str
    outline: Outline
    then: tuple[str, str] | None = None
    index: int = 0
    choice: str | None = None  # "" once an answer was revealed without a bet
    notes: tuple[int, ...] = ()  # the learner's working, in whatever form the step likes
    beat: int = 0  # how many of the step's extra beats are on show
    part: Part | None = None  # the step's own part, once it has been used. No link keeps it.
    solved: frozenset[int] = frozenset()
    record: Record = field(default_factory=Record, compare=False)  # nothing takes from it
    hinted: int = 0  # the hints on show
    identity: str = ""  # tells apart the stars of lessons that share a page and a title
    finished: bool = False
    warned: bool = field(default=False, compare=False)  # that the task is still open
    counted: bool = False  # first answers are handed in, so Next never gives one away
    watched: bool = False  # drawn for pupils, who have nothing to tap

    @property
    def key(self) -> str:
        return self.identity or "-".join(self.title.lower().split())

    @property
    def position(self) -> object:
        return self.index, None if self.step.quick and not self.strayed else self.line

    @property
    def narrator(self) -> Narrator:
        return narrator_of(self.line.game, self.step.names)

    @property
    def steps(self) -> Sequence[Step]:
        return self.outline.steps

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def tricky(self) -> bool:
        return self.outline.is_tricky(self.index)

    @property
    def place(self) -> str:
        """Such as "Step 2 of 5"."""
        part = self.outline.part(self.index)
        key = "lesson.tricky_place" if self.tricky else "lesson.place"
        return self.narrator.say(key, number=part.index(self.index) + 1, count=len(part))

    def star(self, index: int) -> str:
        """What a device calls the star of this step."""
        return f"{self.key}/{self.outline.reference(index)}"

    @property
    def starred(self) -> frozenset[int]:
        """The steps solved, and this one if it has nothing to solve and has been seen through."""
        seen = not self.strayed and self.step.seen_through(self)
        return self.solved | {self.index} if seen else self.solved

    @property
    def question(self) -> Question | None:
        """What this step asks, if it can be answered by picking a choice."""
        return None if self.finished or self.strayed else self.step.question(self)

    @property
    def proof(self) -> Showing | None:
        return None if self.finished or self.strayed else self.step.proof(self)

    @property
    def _script(self) -> Timeline:
        return self.step.opening(self.choice)

    @property
    def strayed(self) -> bool:
        """Has the learner left the step for a line of play of their own?"""
        moves, script = self.line.game.moves, self._script.game.moves
        return (moves[: len(script)] if self.step.takes_moves else moves) != script

    @property
    def moved(self) -> bool:
        return self.line.shown != self._script.shown

    @property
    def end(self) -> int:
        """The last event that Next shows before it goes to the next step."""
        own = self.line.game != self._script.game
        return len(self.line.game.events) if own else self._script.reached

    @property
    def unanswered(self) -> bool:
        return self.step.awaits_answer(self) and not self.strayed

    @property
    def owes_answer(self) -> bool:
        """Is this a question whose first answer counts, and has not been given?"""
        if not self.counted or self.record[self.index].is_made:
            return False
        return bool((asked := self.question) and asked.right and not asked.revealed)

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
    def usual_viewer(self) -> Viewer:
        return self.step.seen_by

    @property
    def veiled(self) -> bool:
        return self.step.veils(self)

    def may_look(self, viewer: Viewer) -> bool:
        step = self.step
        return not step.closed or step.seen_by in (viewer, EVERYTHING) or viewer == SPECTATOR

    @property
    def hints(self) -> Sequence[str]:
        """Only the latest is on show, to leave room for the choices."""
        latest = self.step.hints[: self.hinted][-1:] if self._open_to_hints else ()
        return tuple(map(looked_up, latest))

    @property
    def has_hint(self) -> bool:
        return self.hinted < len(self.step.hints) and self._open_to_hints

    @property
    def _open_to_hints(self) -> bool:
        return not (self.finished or self.strayed) and self.step.has_task(self)

    @property
    def may_ask(self) -> bool:
        busy = self.unanswered or self.step.staged or self.verdict is not None
        return super().may_ask and not (busy or self.step.closed)

    @property
    def _under_way(self) -> bool:
        # A step that opens in the middle of an ask says where it is; a dealt card is no news.
        mid_ask = self.step.start is not None and not self.sight.dealing
        return self.moved or mid_ask

    @property
    def news(self) -> str:
        fresh = self._under_way and not self.choosing.begun
        return self.narrator.latest(self.sight.events) if fresh else ""

    @property
    def prompt(self) -> str:
        # Whoever has solved a step of this kind knows how to begin the next.
        kinds = (type(self.steps[at]) for at in self.solved - {self.index})
        waiting = self.may_ask and not (self.choosing.begun or self.strayed)
        return "" if self.watched or (waiting and type(self.step) in kinds) else super().prompt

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

    def before_a_press(self) -> Self:
        """The warning stays for as long as Next would skip."""
        return self if self.warned else super().before_a_press()

    def moved_to(self, line: Timeline) -> Self:
        moved = replace(super().moved_to(line), finished=False, beat=0)
        return replace(moved, solved=self.solved | {self.index}) if moved.verdict else moved

    def made(self, move: Move) -> Self:
        lesson = super().made(move)
        right = None if lesson.strayed else self.step.verdict(lesson.line.game)
        return lesson if right is None else lesson._recorded(right)

    def _recorded(self, right: bool) -> Self:
        """The first judgement of a step is its mark, whatever comes of a second try."""
        if self.record[self.index].is_made or not (asked := self.question):
            return self
        answer = self.step.picked(self)
        mark = right if asked.right and answer != SHOWN else None
        return replace(self, record=self.record.answering(self.index, answer, mark))

    def answered(self, choice: str, right: bool) -> Self:
        """Only an answer that is given before the reveal solves the step."""
        solved = self.solved | {self.index} if right and self.unanswered else self.solved
        state = replace(self, choice=choice, part=None, solved=solved, remark="", finished=False)
        return state._recorded(right)

    def on_step(self, index: int) -> Self:
        step = self.steps[one_of(index, range(len(self.steps)), "step")]
        fresh = replace(self, index=index, choice=None, notes=(), part=None, seen_by=step.seen_by)
        fresh = replace(fresh, hinted=0, inspector=step.inspector(self.inspector))
        line = step.opening()
        if step.awaits_answer(replace(fresh, line=line, beat=0)):
            line = Timeline(line.game, line.shown, line.shown)  # or the Log would give the answer
        return fresh.moved_to(line)

    def stepped(self) -> Self | None:
        """With one more event or extra beat on show, or None if the step has no more."""
        if self.line.shown < self.end:
            return self.moved_to(self.line.forward())
        return replace(self, beat=self.beat + 1) if self.beat < self._extra_beats else None

    @property
    def _extra_beats(self) -> int:
        return 0 if self.strayed or self.step.has_task(self) else self.step.extra_beats(self)

    def on_next(self) -> Self:
        if self.finished:
            return self
        reveals = self.unanswered and not self.moved
        if not reveals and (further := self.stepped()):
            return further
        if self.owes_answer:
            remark = gettext("Answer first, or skip this question and come back to it later.")
            return replace(self, remark=remark, warned=True)
        if reveals:
            return self.answered("", right=False)
        if self.step.takes_moves and not (self.verdict or self.strayed or self.warned):
            again = self if self.verdict is None else self.on_step(self.index)
            return replace(again.remarking("prompt.skip"), warned=True)
        return self.on_skip()

    def on_skip(self) -> Self:
        if self.index + 1 in self.outline.part(self.index):
            return self.on_step(self.index + 1)
        return replace(self.afresh(), finished=True)

    def on_back(self) -> Self:
        if self.finished:
            return replace(self, finished=False)
        if self.beat:
            return replace(self, beat=self.beat - 1)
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
        if not asked or asked.revealed:
            return self
        return self.step.revealed(replace(self, record=self.record.answering(self.index, SHOWN)))

    def on_hide_answer(self) -> Self:
        return self.on_step(self.index) if (asked := self.question) and asked.revealed else self

    def on_hint(self) -> Self:
        if not self.has_hint:
            return self
        hinted = self.hinted + 1
        return replace(self, hinted=hinted, record=self.record.hinting(self.index, hinted))

    def on_mark(self, index: int) -> Self:
        return self.step.marked(self, index)

    def on_deal_to(self, target: int) -> Self:
        return self.on_mark(target) if self.controls().tap_players == "deal_to" else self

    def controls(self) -> Controls:
        usual = super().controls()
        # A stray tap on a card must not replace the question or the reply with a telling-off.
        answering = self.unanswered or self.verdict is not None or self.step.closed
        return self.step.controls(self, replace(usual, tap_cards=False) if answering else usual)

    def cue(self) -> Cue:
        step, say = self.step, self.narrator.say
        if self.finished:
            return Cue("", say("prompt.lesson_done"))
        choosing = self.choosing.begun
        narration = f"{self.news} {self.prompt if choosing or self.strayed else ''}".strip()
        if self.strayed:
            cue = Cue("", say("prompt.own_line"), narration, again=gettext("Back to the lesson"))
        else:
            kind, how = looked_up(step.title or step.kind), looked_up(step.how)
            cue = step.cue(self, Cue(kind, authored(looked_up(step.text)), narration, how=how))
        if proof := self.proof:
            return Cue(cue.kind, cue.text if self.watched else proof.clue.text)
        if not self.remark:
            return cue
        # A reminder to answer must not look like a wrong answer.
        tone = "plain" if self.warned and self.owes_answer else "wrong"
        return cue._replace(narration="", reply=self.remark, tone=tone)
