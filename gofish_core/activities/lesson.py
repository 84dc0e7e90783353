"""A lesson: steps to click through, each on its own position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

from ..engine import Game, ImpossibleGame, saves
from ..engine.events import Dealt
from ..render.narration import NAMES, Narrator
from ..render.table import Controls
from ..render.templating import render
from .activity import one_of
from .board import Board
from .steps import DealOut, Do, Explore, Predict, Step, spoken
from .timeline import Timeline

FORMAT = "gofish-lesson"


class Choice(NamedTuple):
    label: str
    chosen: bool
    tone: str = "plain"


class Cue(NamedTuple):
    """What the bar under the table says and offers."""

    kind: str
    text: str
    narration: str = ""
    reply: str = ""
    tone: str = "plain"
    choices: Sequence[Choice] = ()
    again: str = ""


def lesson(title: str, *steps: Step, then: tuple[str, str] | None = None) -> "Lesson":
    """A lesson at its first step. `then` is the label and notebook of what comes next."""
    if not steps:
        raise ImpossibleGame("A lesson needs at least one step.")
    return Lesson(title=title, steps=steps, then=then, line=steps[0].opening()).on_step(0)


@dataclass(frozen=True, kw_only=True, repr=False)
class Lesson(Board):
    moves: ClassVar[frozenset[str]] = Board.moves | {"choose", "deal_to"}

    title: str
    steps: tuple[Step, ...]
    then: tuple[str, str] | None = None
    index: int = 0
    choice: str | None = None  # "" once an answer was revealed without a bet
    solved: frozenset[int] = frozenset()
    finished: bool = False

    def __repr__(self) -> str:
        return f"<Lesson “{self.title}”: {len(self.steps)} steps>"

    @property
    def key(self) -> str:
        return "-".join(self.title.lower().split())

    @property
    def position(self) -> object:
        return self.index, self.line

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.line.game.rules, NAMES[: self.line.game.players])

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def _script(self) -> Timeline:
        if isinstance(self.step, Explore) and self.choice:
            return self.step.showing(self.choice)
        return self.step.opening()

    @property
    def _strayed(self) -> bool:
        """Has the learner left the step for a line of play of their own?"""
        moves, script = self.line.game.moves, self._script.game.moves
        return (moves[: len(script)] if isinstance(self.step, Do) else moves) != script

    @property
    def _end(self) -> int:
        """The last event that Next shows before it goes to the next step."""
        if self.line.game != self._script.game:
            return len(self.line.game.events)
        return self._script.reached if isinstance(self.step, Explore) else self.step.last

    @property
    def _betting(self) -> bool:
        return isinstance(self.step, Predict) and self.choice is None and not self._strayed

    @property
    def _verdict(self) -> bool | None:
        if self.line.shown < self._end or self._strayed:
            return None
        if isinstance(self.step, Do):
            return self.step.verdict(self.line.game)
        return True if isinstance(self.step, DealOut) else None

    @property
    def may_ask(self) -> bool:
        return super().may_ask and not self._betting and self._verdict is None

    def moved_to(self, line: Timeline) -> Self:
        moved = replace(super().moved_to(line), finished=False)
        return replace(moved, solved=self.solved | {self.index}) if moved._verdict else moved

    def on_step(self, index: int) -> Self:
        step = self.steps[one_of(index, range(len(self.steps)), "step")]
        opened = replace(self, index=index, choice=None, seen_by=step.seen_by)
        return opened.moved_to(step.opening())

    def on_next(self) -> Self:
        if self.finished:
            return self
        if self._betting and self.line.shown == self.step.first:
            return replace(self, choice="")
        if self.line.shown < self._end:
            return self.moved_to(self.line.forward())
        unsolved = isinstance(self.step, Do) and not (self._verdict or self._strayed)
        if unsolved and self.remark != self.narrator.say("prompt.skip"):
            again = self if self._verdict is None else self.on_step(self.index)
            return again.remarking("prompt.skip")
        if self.index + 1 < len(self.steps):
            return self.on_step(self.index + 1)
        return replace(self, finished=True, picked="", remark="")

    def on_back(self) -> Self:
        if self.finished:
            return replace(self, finished=False)
        if self.line.shown not in (0, self._script.shown):
            return super().on_back()
        if self.index == 0:
            return self
        earlier = self.on_step(self.index - 1)
        return earlier if isinstance(earlier.step, DealOut) else earlier.on_jump(earlier._end)

    def on_choose(self, label: str) -> Self:
        step = self.step
        if isinstance(step, Explore):
            chosen = replace(self, choice=one_of(label, step.games, "choice"), seen_by=step.seen_by)
            return chosen.moved_to(step.showing(label))
        one_of(label, step.choices if isinstance(step, Predict) else (), "choice")
        right = self._betting and isinstance(step, Predict) and label in step.right
        solved = self.solved | {self.index} if right else self.solved
        return replace(self, choice=label, solved=solved, remark="", finished=False)

    def on_deal_to(self, target: int) -> Self:
        events, shown = self.line.game.events, self.line.shown
        due = self._next_to_get_a_card()
        if due is None or target == due:
            return self if due is None else self.moved_to(self.line.forward())
        if shown == 0:
            return self.remarking("prompt.deal_first", due)
        last = events[shown - 1]
        twice = isinstance(last, Dealt) and last.player == target
        return self.remarking("prompt.deal_twice" if twice else "prompt.deal_skipped", due)

    def _next_to_get_a_card(self) -> int | None:
        if not isinstance(self.step, DealOut) or self.line.shown >= self._end:
            return None
        event = self.line.game.events[self.line.shown]
        return event.player if isinstance(event, Dealt) else None

    def controls(self) -> Controls:
        controls = super().controls()
        if self._next_to_get_a_card() is not None:
            return Controls(tap_players="deal_to", inviting=tuple(range(self.line.game.players)))
        if isinstance(self.step, Do) and self.may_ask:
            guide = self.step.guide if self.line.shown == self.step.last else None
            return replace(controls, guide=guide, other_ranks=self.step.other_ranks)
        # A stray tap on a card must not replace the question or the reply with a telling-off.
        answering = self._betting or self._verdict is not None
        return replace(controls, tap_cards=False) if answering else controls

    def cue(self) -> Cue:
        step, game, say = self.step, self.line.game, self.narrator.say
        if self.finished:
            return Cue("", say("prompt.lesson_done"))
        moved = self.line.shown != self._script.shown
        # A step that opens in the middle of an ask says where it is; a dealt card is no news.
        mid_ask = step.start is not None and not self.sight.dealing
        narration = self.narrator.latest(self.sight.events) if moved or mid_ask else ""
        if self.picked or isinstance(step, Do) or self._strayed:
            narration = f"{narration} {self.prompt}".strip()
        cue = Cue(step.kind, step.text, narration)
        if self._strayed:
            cue = Cue("", say("prompt.own_line"), narration, again="Back to the lesson")
        elif isinstance(step, Predict):
            cue = self._prediction(step, cue, moved)
        elif isinstance(step, Explore):
            choices = [Choice(label, it == game) for label, it in step.games.items()]
            cue = cue._replace(narration=spoken(step.caption, game) or narration, choices=choices)
        elif self._verdict and isinstance(step, Do | DealOut):
            cue = cue._replace(narration="", reply=spoken(step.praise, game), tone="right")
        elif self._verdict is False and isinstance(step, Do):
            reply = say("prompt.not_quite", reason=spoken(step.why_not, game))
            cue = cue._replace(narration="", reply=reply, tone="wrong", again="Try again")
        return cue._replace(narration="", reply=self.remark, tone="wrong") if self.remark else cue

    def _prediction(self, step: Predict, cue: Cue, moved: bool) -> Cue:
        if moved:
            return cue
        if self.choice is None:
            return cue._replace(choices=[Choice(label, False) for label in step.choices])
        tones = {self.choice: "wrong", **dict.fromkeys(step.right, "right")}
        label = self.choice or min(step.right)
        choices = [Choice(it, it == self.choice, tones.get(it, "plain")) for it in step.choices]
        return cue._replace(
            narration="", reply=step.choices[label], tone=tones[label], choices=choices
        )

    def html(self) -> str:
        cue = self.cue()
        has_task = self._betting or self._next_to_get_a_card() is not None
        has_task |= isinstance(self.step, Do) and self.may_ask
        return render(
            "lesson",
            **self.frame() | {"earliest": min(self.line.shown, self._script.shown)},
            lesson=self,
            card=cue,
            can_back=self.index > 0 or self.line.shown != self._script.shown or self.finished,
            can_next=not self.finished,
            urge_next=not (has_task or self.finished or self._verdict is False),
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
            solved=sorted(self.solved),
            finished=self.finished,
            game=own,
        )

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            state = self.on_step(max(0, min(saved["step"], len(self.steps) - 1)))
            step, choice = state.step, saved["choice"]
            if isinstance(step, Explore) and choice in step.games:
                state = state.on_choose(choice)
            elif isinstance(step, Predict) and choice in ("", *step.choices):
                state = replace(state, choice=choice)
            own = saved["game"] and Game.from_data(saved["game"])
            if own and own.rewind(0) == state.line.game.rewind(0):
                line = Timeline.at(own, saved["shown"], saved["reached"])
            elif own:
                line = state.line
            else:
                limit = step.first if state._betting else state._end
                reached = max(state.line.reached, min(saved["reached"], limit))
                line = Timeline.at(state.line.game, min(saved["shown"], limit), reached)
            solved = frozenset(saved["solved"]).intersection(range(len(self.steps)))
            return replace(state, line=line, solved=solved, finished=saved["finished"] is True)
