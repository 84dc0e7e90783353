"""Steps about what is certain: a trick, and a grid to fill in. The solver has the answers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

from markupsafe import Markup

from ...deduction import Odds, deduce
from ...engine.card_names import plural
from ...engine.notation import CardText, words
from ...locale import gettext
from ...locale.late import late, late_text
from ...locale.notebooks import looked_up
from ...render import knowledge
from ...render.narration import Narrator, one
from ...render.reasons import explain_whether
from ...render.sight import EVERYTHING, Sight
from ..activity import one_of
from ..proofs.showing import Showing, presses
from ..questions.argument import Argument
from ..questions.certain import argument_for
from ..questions.question import Question
from ..slide import Answer, Paper, Slide
from .clues import MARKS, Box, BoxReason, clues_html
from .learner import Learner
from .staged import Marking, Staged
from .step import Choice, Cue, L
from .written import Seat

TURN_OVER = late_text("a step's button", "Turn it over")

# What a live class stores for each mark, whatever the page calls it.
_STORED = {"has": "Has", "lacks": "Can't have", "maybe": "Maybe"}


@dataclass(frozen=True, kw_only=True)
class Trick(Staged):
    """Names a rank that a hidden hand is certain to hold, then turns that card over."""

    kind = late_text("a kind of step", "A trick")

    player: int
    rank: str

    def __post_init__(self) -> None:
        super().__post_init__()
        self._settle(player=self._seat(self.player), rank=self._rank(self.rank))
        if deduce(self.now).holds(self.player, self.rank) != 1:
            raise self.flaw(f"the moves don't prove {one(self.rank)}.")

    def awaits_answer(self, lesson: Learner) -> bool:
        return lesson.choice is None

    def veils(self, lesson: Learner) -> bool:
        return True  # how it was done is the next step's question

    def chosen(self, lesson: L, label: str) -> L:
        return lesson.answered(one_of(label, [TURN_OVER], "choice"), right=True)

    def resumed(self, lesson: L, choice: str | None, notes: tuple[int, ...]) -> L:
        return replace(lesson, choice=choice) if choice in ("", TURN_OVER) else lesson

    def stage(self, lesson: Learner) -> Markup:
        if lesson.unanswered:
            return clues_html(self.now, lesson.narrator)
        hand = Sight.at(self.game, EVERYTHING, self.last).hands[self.player] or ()
        card = next(card for card in hand if card.rank == self.rank)
        return clues_html(self.now, lesson.narrator, turned={self.player: card})

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        if lesson.unanswered:
            return usual._replace(narration="", choices=[Choice(TURN_OVER)])
        reply = lesson.narrator.say("stage.turned", a_wanted=one(self.rank))
        return usual._replace(narration="", reply=reply, tone="right")

    def slide(self, lesson: Learner, usual: Slide) -> Slide:
        if lesson.unanswered:
            return usual._replace(paper=Paper())
        reason = explain_whether(self.now, self.player, self.rank, lesson.narrator)
        return usual._replace(paper=Paper(answers=[Answer("", reason.text)]))


@dataclass(frozen=True, kw_only=True)
class Fill(Marking):
    """The learner marks some cells as has, can't have or maybe, and then sees the whole grid."""

    cells: Mapping[Seat, CardText | int]  # the ranks to ask about; the first is the step's point

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.asked:
            raise self.flaw('cells needs seats and ranks of this game, such as {"Bo": "K Q"}.')

    @cached_property
    def asked(self) -> list[tuple[int, str]]:
        return [
            (self._seat(seat), self._rank(rank))
            for seat, ranks in self.cells.items()
            for rank in words([ranks] if isinstance(ranks, int) else ranks)
        ]

    @cached_property
    def odds(self) -> Odds:
        return deduce(self.now)

    @property
    def marks(self) -> range:
        return range(1, len(MARKS))

    @cached_property
    def solution(self) -> tuple[int, ...]:
        shares = (self.odds.holds(*cell) for cell in self.asked)
        kinds = ("has" if share == 1 else "lacks" if share == 0 else "maybe" for share in shares)
        return tuple(map(MARKS.index, kinds))

    def choice_of(self, marks: tuple[int, ...]) -> int:
        return self.marks.index(marks[0])

    def question(self, lesson: Learner) -> Question:
        narrator, (player, rank) = lesson.narrator, self.asked[0]
        labels = {
            it: late(partial(narrator.say, f"stage.{MARKS[it]}"), _STORED[MARKS[it]])
            for it in self.marks
        }
        return Question(
            narrator.say("stage.cell_question", player, a_wanted=one(rank)),
            tuple(labels.values()),
            frozenset([labels[self.solution[0]]]),
            explain_whether(self.now, player, rank, narrator).text,
            revealed=not lesson.unanswered,
        )

    def _explained(self, lesson: Learner) -> list[int]:
        """The squares that were marked wrongly, or else the first."""
        return [] if lesson.unanswered else self.mistakes(lesson) or [0]

    def _argument(self, lesson: Learner, at: int) -> Argument | None:
        return argument_for(self.now, self.asked[at], lesson.narrator)

    def _presses(self, lesson: Learner) -> list[Showing | None]:
        """None is the whole grid. It ends the step, and a learner's own marks also open it."""
        clues = presses(*(self._argument(lesson, at) for at in self._explained(lesson)))
        return [None, *clues, None] if clues and lesson.choice else [*clues, None]

    def extra_beats(self, lesson: Learner) -> int:
        return len(self._presses(lesson)) - 1

    def proof(self, lesson: Learner) -> Showing | None:
        every = self._presses(lesson)
        return every[min(lesson.beat, len(every) - 1)]

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        cue = super().cue(lesson, usual)
        if lesson.beat or not (lesson.choice and self.extra_beats(lesson)):
            return cue
        # The moral waits for the proof.
        verdict = lesson.narrator.say("step.corrected" if self.mistakes(lesson) else "step.praise")
        return cue._replace(reply=verdict, narration=gettext("Next shows why, one clue at a time."))

    def stage(self, lesson: Learner) -> Markup:
        view, narrator, marks = self.now, lesson.narrator, self.marks_in(lesson)
        if lesson.unanswered:
            boxes = {cell: Box(MARKS[marks[at]], tap=at) for at, cell in enumerate(self.asked)}
            return clues_html(view, narrator, boxes)
        wrong = self.mistakes(lesson)
        tones = {
            cell: "wrong" if at in wrong else "right"
            for at, cell in enumerate(self.asked)
            if lesson.choice
        }
        boxes = {
            (it.player, it.rank): Box(
                "lacks" if it.kind == "gone" else it.kind, tones.get((it.player, it.rank), "")
            )
            for it in knowledge.cells(self.odds, view, range(view.players))
        }
        short = [at for at in self._explained(lesson) if not self._argument(lesson, at)]
        reasons = [self._box_reason(lesson, at, at in wrong) for at in short]
        lit = {move for reason in reasons for move in reason.moves}
        # A slide gives its reason with its words.
        return clues_html(view, narrator, boxes, () if lesson.watched else reasons, lit)

    def slide(self, lesson: Learner, usual: Slide) -> Slide:
        if lesson.unanswered:
            return usual._replace(paper=Paper(blanks=self.asked))
        solved = zip(self.asked, self.solution, strict=True)
        answers = [self._answer(*cell, mark, lesson.narrator) for cell, mark in solved]
        # Pupils' screens omit a slide's reply, and the moral is for everybody.
        return usual._replace(
            narration=looked_up(self.moral),
            reply="" if self._argument(lesson, 0) else answers[0].reason,
            paper=Paper(blanks=self.asked, answers=answers),
        )

    def _answer(self, player: int, rank: str, mark: int, narrator: Narrator) -> Answer:
        said = narrator.say(f"stage.{MARKS[mark]}")
        label = narrator.say("lesson_sheet.cell", player, wanted=plural(rank), mark=said)
        return Answer(label, explain_whether(self.now, player, rank, narrator).text)

    def _box_reason(self, lesson: Learner, at: int, wrong: bool) -> BoxReason:
        say, (player, rank) = lesson.narrator.say, self.asked[at]
        title = say(
            "stage.you_said" if wrong else "stage.cell",
            player,
            wanted=plural(rank),
            mark=say(f"stage.{MARKS[self.marks_in(lesson)[at]]}"),
        )
        reason = explain_whether(self.now, player, rank, lesson.narrator)
        return BoxReason(title, reason.text, reason.moves, "wrong" if wrong else "plain")
