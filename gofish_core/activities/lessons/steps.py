"""The steps at the table that the learner watches, bets on, deals or swaps about."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...engine import Game
from ...engine.events import Dealt
from ...locale.late import late_text
from ...locale.notebooks import looked_up
from ...render.narration import Narrator, listed
from ...render.sight import SPECTATOR
from ...render.table import Controls
from ..activity import one_of
from ..board.timeline import Timeline
from ..listening import LATEST, empty_grid
from ..questions.question import Question
from ..shorthand import recap
from ..slide import Slide
from .learner import Learner
from .multiple_choice import MultipleChoice
from .step import Choice, Cue, L, Mark, Step, Words, praised, spoken
from .written import Label, matching, replies_by_label, same_rank


@dataclass(frozen=True)
class Watch(Step):
    """Each press of Next shows one event of `moves`."""

    kind = late_text("a kind of step", "Watch")

    def seen_through(self, lesson: Learner) -> bool:
        return lesson.line.shown >= lesson.end

    def slide(self, lesson: Learner, usual: Slide) -> Slide:
        """With no hand on show, the moves are all that a class has to go on."""
        if self.seen_by != SPECTATOR or self.staged or not self.game.moves:
            return usual
        view, narrator = lesson.line.public, lesson.narrator
        grid = empty_grid(view, narrator, len(self.game.moves))
        return usual._replace(moves=recap(view, narrator.names)[-LATEST:], empty_grid=grid)


@dataclass(frozen=True, kw_only=True)
class Predict(MultipleChoice):
    """The learner bets on what will happen, then watches `moves`."""

    kind = late_text("a kind of step", "Predict")

    choices: Mapping[Any, Words] | Collection[Label]  # the labels, or each one and its reply
    answer: object  # the right label or labels, or a function that reads them off the game

    def __post_init__(self) -> None:
        super().__post_init__()
        self._settle(choices=replies_by_label(self.choices))
        if not self.right:
            raise self.flaw("the answer is empty, which is not a choice.")

    @cached_property
    def replies(self) -> dict[str, Words]:
        return replies_by_label(self.choices)

    @cached_property
    def right(self) -> set[str]:
        answer = self.answer(self.game) if callable(self.answer) else self.answer
        if (label := matching(answer, self.replies)) is not None:
            return {label}
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            answer = [answer]
        return set(map(self._label, answer))

    def _label(self, answer: object) -> str:
        label = matching(answer, self.replies) or same_rank(answer, self.replies)
        if label is None:
            labels = listed([f"“{it}”" for it in self.replies] or ["missing"])
            raise self.flaw(f"the answer “{answer}” is not a choice. The choices are {labels}.")
        return label

    def reply(self, label: str, narrator: Narrator) -> str:
        """The author's reply to this choice, or else one that gives the answer."""
        if self.replies[label]:
            return spoken(self.replies[label], self.game)
        right = [it for it in self.replies if it in self.right]
        key = "answer" if len(right) == 1 else "answers"
        quoted = [narrator.say("step.quoted", label=looked_up(it)) for it in right]
        answer = narrator.say(f"step.{key}", answer=listed(quoted))
        return answer if label in right else narrator.say("prompt.not_quite", reason=answer)

    @property
    def offered(self) -> tuple[str, ...]:
        return tuple(self.replies)

    def question(self, lesson: Learner) -> Question:
        replies = {label: self.reply(label, lesson.narrator) for label in self.offered}
        return Question(
            looked_up(self.text),
            self.offered,
            frozenset(self.right),
            replies[min(self.right)],
            revealed=lesson.choice is not None,
            replies=tuple(replies.values()),
            hints=tuple(map(looked_up, self.hints)),
        )

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        if lesson.moved:
            return usual
        cue = usual._replace(choices=self.buttons(lesson))
        if lesson.choice is None:
            return cue
        verdict = self.question(lesson).judge(lesson.choice or min(self.right))
        return cue._replace(narration="", reply=verdict.reply, tone=verdict.tone)


@dataclass(frozen=True, kw_only=True)
class DealOut(Step):
    """The learner deals the cards from `start` to `stop`, by tapping who gets each one."""

    kind = late_text("a kind of step", "Your turn")
    quick = True

    praise: Words = ""
    start: Mark = 0

    def verdict(self, game: Game) -> bool:
        return True

    def revisited(self, lesson: L) -> L:
        return lesson

    def has_task(self, lesson: Learner) -> bool:
        return self._next_to_get_a_card(lesson) is not None

    def marked(self, lesson: L, index: int) -> L:
        """`index` is the seat that was tapped."""
        events, shown = lesson.line.game.events, lesson.line.shown
        due = self._next_to_get_a_card(lesson)
        if due is None or index == due:
            return lesson if due is None else lesson.moved_to(lesson.line.forward())
        if shown == 0:
            return lesson.remarking("prompt.deal_first", due)
        last = events[shown - 1]
        twice = isinstance(last, Dealt) and last.player == index
        return lesson.remarking("prompt.deal_twice" if twice else "prompt.deal_skipped", due)

    def controls(self, lesson: Learner, usual: Controls) -> Controls:
        if not self.has_task(lesson):
            return usual
        return Controls(tap_players="deal_to", inviting=tuple(range(self.game.players)))

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        if not lesson.verdict:
            return usual
        praise = praised(self.praise, lesson.line.game, lesson.narrator)
        return usual._replace(narration="", reply=praise, tone="right")

    def _next_to_get_a_card(self, lesson: Learner) -> int | None:
        if lesson.line.shown >= lesson.end:
            return None
        event = lesson.line.game.events[lesson.line.shown]
        return event.player if isinstance(event, Dealt) else None


@dataclass(frozen=True, kw_only=True)
class Explore(Step):
    """Buttons swap `position` for other games."""

    kind = late_text("a kind of step", "Try it")
    quick = True

    games: Mapping[str, Game]
    caption: Words = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._settle(games={str(label): game for label, game in self.games.items()})

    def opening(self, choice: str | None = None) -> Timeline:
        if not choice:
            return super().opening()
        return Watch(self.text, self.games[choice], start=self.start, stop=self.stop).opening()

    def next_beat(self, lesson: L) -> L | None:
        if further := lesson.stepped():
            return further
        labels = [label for label, game in self.games.items() if game != self.game]
        later = labels[labels.index(lesson.choice) + 1 :] if lesson.choice in labels else labels
        return self.chosen(lesson, later[0]) if later else None

    def seen_through(self, lesson: Learner) -> bool:
        return lesson.choice is not None

    def chosen(self, lesson: L, label: str) -> L:
        chosen = replace(lesson, choice=one_of(label, self.games, "choice"), seen_by=self.seen_by)
        return chosen.moved_to(self.opening(label))

    def resumed(self, lesson: L, choice: str | None, notes: tuple[int, ...]) -> L:
        return self.chosen(lesson, choice) if choice and choice in self.games else lesson

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        game = lesson.line.game
        choices = [Choice(label, it == game) for label, it in self.games.items()]
        narration = spoken(self.caption, game) or usual.narration
        return usual._replace(narration=narration, choices=choices)

    def slide(self, lesson: Learner, usual: Slide) -> Slide:
        options = [(looked_up(label), it == lesson.line.game) for label, it in self.games.items()]
        return usual._replace(options=options)
