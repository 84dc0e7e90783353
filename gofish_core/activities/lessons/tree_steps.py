"""Steps with a tree diagram: watch it grow a branch at a time, or add it up by hand."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from markupsafe import Markup

from ... import analysis
from ...engine import Refusal, View
from ...locale.late import late_text
from ...render.templating import render
from ...render.tree import Diagram, Limb, grown, root_of
from ..activity import Part
from ..advice.tree import opened
from ..slide import Answer, Paper, Slide
from .choice_steps import Written, legal_ask
from .clues import setting
from .learner import Learner
from .staged import Staged
from .step import Cue
from .steps import Predict

LEVELS = 3


@dataclass(frozen=True)
class Exploring(Part):
    """The branches that the learner has opened. The next beat closes them."""

    root: Limb
    beat: int
    path: tuple[int, ...] = ()

    def on_advice_open(self, _: View, /, index: int) -> "Exploring":
        path = (*self.path, index)
        if len(opened(self.root, path)) <= len(path):
            raise Refusal("There is no such branch.")
        return replace(self, path=path)

    def on_advice_climb(self, _: View, /, depth: int) -> "Exploring":
        return replace(self, path=self.path[: max(depth, 0)])


@dataclass(frozen=True, kw_only=True)
class GrowTree(Staged):
    """Each press adds a branch, then the product along a winning path, and then their sum."""

    kind = late_text("a kind of step", "Watch")

    ask: Written | None = None  # by default, every ask
    rows: int = 6  # it forks no further than leaves this many paths
    root: Limb = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._settle(root=grown(root_of(self.tree), self.rows, LEVELS))

    @cached_property
    def tree(self) -> analysis.Node:
        try:
            choice = analysis.tree(self.now)
        except Refusal as error:
            raise self.flaw(str(error)) from None
        if self.ask is None:
            return choice
        return analysis.tree(self.now, legal_ask(self, self.now, self.ask))

    def diagram(self, lesson: Learner) -> Diagram:
        return Diagram(self.now, lesson.narrator, self.root, exact=True)

    def head_start(self, lesson: Learner) -> int:
        """The diagram's beats that are on show before any press."""
        return 0

    def extra_beats(self, lesson: Learner) -> int:
        return len(self.diagram(lesson).beats) - self.head_start(lesson)

    def seen_through(self, lesson: Learner) -> bool:
        return not self.question(lesson) and lesson.beat == self.extra_beats(lesson)

    def part(self, lesson: Learner) -> Exploring:
        if isinstance(lesson.part, Exploring) and lesson.part.beat == lesson.beat:
            return lesson.part
        return Exploring(self.root, lesson.beat)

    def stage(self, lesson: Learner) -> Markup:
        *trail, root = opened(self.root, self.part(lesson).path)
        shown = None if trail else self.head_start(lesson) + lesson.beat
        diagram = replace(self.diagram(lesson), root=root)
        tree = diagram.html(shown, len(trail), lit=bool(lesson.beat and not trail))
        return render("lessons/tree_stage", tree=tree, **setting(self.now, lesson.narrator))

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        if not lesson.beat:
            return usual._replace(narration="")
        diagram = self.diagram(lesson)
        said = diagram.said(diagram.beats[self.head_start(lesson) + lesson.beat - 1])
        return Cue(usual.kind, said)

    def slide(self, lesson: Learner, usual: Slide) -> Slide:
        """Paper has no presses, so it gets every branch, with the arithmetic left to do."""
        paper = Paper(self.diagram(lesson).html(blank=True))
        return usual._replace(paper=paper, playing_out=bool(lesson.beat))


@dataclass(frozen=True, kw_only=True)
class AddUp(Predict, GrowTree):
    """The learner works out one ask's chance of winning. Then each press shows a part of it."""

    kind = late_text("a kind of step", "Your turn")

    ask: Written = field()  # with no default
    answer: object = None  # the analysis supplies it

    def __post_init__(self) -> None:
        self._check_options()
        self._settle(answer=self.answer or self.tree.wins)
        super().__post_init__()

    def head_start(self, lesson: Learner) -> int:
        return sum(beat.kind == "branch" for beat in self.diagram(lesson).beats)

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        usual = GrowTree.cue(self, lesson, usual)
        return usual if lesson.beat else super().cue(lesson, usual)

    def slide(self, lesson: Learner, usual: Slide) -> Slide:
        """The key has the working."""
        usual, diagram = super().slide(lesson, usual), self.diagram(lesson)
        beats = [] if lesson.unanswered else diagram.beats[self.head_start(lesson) :]
        working = [Answer("", diagram.said(it)) for it in beats]
        return usual._replace(paper=usual.paper._replace(answers=working))
