"""Steps about what is likely: cases to cross out, and deals to try the odds on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from random import Random
from typing import ClassVar

from markupsafe import Markup

from ...deduction import deduce, fitting_deals
from ...engine import Cards
from ...locale import gettext
from ...locale.late import late, late_text
from ...locale.notebooks import looked_up
from ..activity import one_of
from ..questions.question import Question
from ..slide import Answer, Paper, Slide
from .class_trials import Measured
from .counting import Tile, deals, sampling_html, tiles_html
from .learner import Learner
from .staged import Marking
from .step import Choice, Cue, L


def _batch(count: int) -> str:
    return late(lambda: gettext("Deal {count:,}", count=count))


BATCHES = {_batch(count): count for count in (1, 100, 1000)}
AFRESH = late_text("a step's button", "Start again")
MOST_DEALS = 10_000
CLICKER_DEALS = (1, 10, 100, 1000)  # on show after each press


@dataclass(frozen=True, kw_only=True)
class CrossOut(Marking):
    """The learner crosses out the cases that `moves` have ruled out since `start`."""

    rank: str  # counted among the cases that are left

    def __post_init__(self) -> None:
        super().__post_init__()
        self._settle(rank=self._rank(self.rank))

    @cached_property
    def hands(self) -> list[Cards]:
        return deals(self.view(self._find(self.start, len(self.position.events))))

    @property
    def marks(self) -> range:
        return range(2)

    @cached_property
    def solution(self) -> tuple[int, ...]:
        left = deals(self.now)
        return tuple(int(hand not in left) for hand in self.hands)

    def choice_of(self, marks: tuple[int, ...]) -> int:
        return min(sum(marks), len(self.hands) - 1)

    def question(self, lesson: Learner) -> Question:
        return Question(
            lesson.narrator.say("stage.how_many"),
            tuple(map(str, range(len(self.hands)))),
            frozenset([str(sum(self.solution))]),
            looked_up(self.moral),
            revealed=not lesson.unanswered,
        )

    def stage(self, lesson: Learner) -> Markup:
        asking = lesson.unanswered
        rank = "" if asking else self.rank
        return tiles_html(self.now, lesson.narrator, self.tiles(lesson), rank, asking)

    def tiles(self, lesson: Learner) -> list[Tile]:
        asking, wrong = lesson.unanswered, self.mistakes(lesson)
        marks = self.marks_in(lesson) if asking else self.solution
        return [
            Tile(hand, crossed=bool(marks[at]), tone="wrong" if at in wrong else "")
            for at, hand in enumerate(self.hands)
        ]

    def slide(self, lesson: Learner, usual: Slide) -> Slide:
        if lesson.unanswered:
            return usual
        gone = (hand for hand, out in zip(self.hands, self.solution, strict=True) if out)
        cases = ", ".join("\u00a0".join(map(str, hand)) for hand in gone)
        answer = Answer(lesson.narrator.say("lesson_sheet.crossed_out"), cases)
        return usual._replace(paper=usual.paper._replace(answers=[answer]))


class _Deals:
    """One seeded run of fitting deals, dealt only as far as anyone has looked."""

    def __init__(self, hands: Iterator[tuple[str, ...]]) -> None:
        self._source = hands
        self._dealt: list[tuple[str, ...]] = []

    def first(self, count: int) -> list[tuple[str, ...]]:
        self._dealt += islice(self._source, max(0, count - len(self._dealt)))
        return self._dealt[:count]


@dataclass(frozen=True, kw_only=True)
class Sample(Measured):
    """Buttons deal hands that fit, and chart how many hold `rank`. `notes` is (run, deals)."""

    kind = late_text("a kind of step", "Try it")
    quick = True
    batches: ClassVar[Mapping[str, int]] = BATCHES  # how many deals each button adds

    player: int
    rank: str
    rivals: Mapping[str, Fraction] = field(default_factory=dict)  # other answers to draw
    _runs: dict[int, _Deals] = field(default_factory=dict, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._settle(player=self._seat(self.player), rank=self._rank(self.rank))

    @cached_property
    def exact(self) -> Fraction | float:
        return deduce(self.now).holds(self.player, self.rank)

    def figure(self, lesson: Learner) -> float:
        return float(self.exact)

    def dealt(self, rng: Random) -> Iterator[tuple[str, ...]]:
        """The player's hand, in one deal after another."""
        return (hands[self.player] for hands in fitting_deals(self.now, rng))

    def hands(self, lesson: Learner) -> list[tuple[str, ...]]:
        run, count = lesson.notes or (0, 0)
        if run not in self._runs:
            self._runs.clear()
            self._runs[run] = _Deals(self.dealt(Random(run)))
        return self._runs[run].first(count)

    def has_task(self, lesson: Learner) -> bool:
        return not lesson.notes

    def seen_through(self, lesson: Learner) -> bool:
        return bool(lesson.notes)

    def next_beat(self, lesson: L) -> L | None:
        run, count = lesson.notes or (0, 0)
        return next((replace(lesson, notes=(run, it)) for it in CLICKER_DEALS if it > count), None)

    def chosen(self, lesson: L, label: str) -> L:
        run, count = lesson.notes or (0, 0)
        if one_of(label, [*self.batches, AFRESH], "choice") == AFRESH:
            return replace(lesson, notes=(run + 1, 0), remark="")
        if count == MOST_DEALS:
            return lesson.remarking("stage.enough", count=count)
        return replace(lesson, notes=(run, min(count + self.batches[label], MOST_DEALS)))

    def resumed(self, lesson: L, choice: str | None, notes: tuple[int, ...]) -> L:
        fits = len(notes) == 2 and 0 <= notes[1] <= MOST_DEALS
        return replace(lesson, notes=notes) if fits else lesson

    def stage(self, lesson: Learner) -> Markup:
        hands, narrator = self.hands(lesson), lesson.narrator
        return sampling_html(
            self.now, narrator, self.player, self.rank, hands, self.exact, self.rivals
        )

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        return usual._replace(narration="", choices=[Choice(it) for it in (*self.batches, AFRESH)])

    def slide(self, lesson: Learner, usual: Slide) -> Slide:
        return usual._replace(paper=Paper(needs_screen=True))
