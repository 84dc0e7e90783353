"""Steps about strategy: bet on a claim, watch bots test it, and see a game that shows why."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from ...bots.coaching import Idea
from ...bots.tournament import Result
from ...engine import Game
from ...engine.events import Asked, TookTurn
from ...locale import gettext, pgettext
from ...locale.direction import joined
from ...locale.late import late, late_text
from ...locale.notebooks import looked_up
from ...render.narration import Narrator
from ...render.sight import EVERYTHING, Viewer
from ..activity import one_of
from ..board.inspector import Inspector
from ..board.knowledge import Focus
from ..questions.question import Question
from ..slide import Paper, Slide
from .class_trials import Measured
from .experiment import TEN, experiment_html, figures, ideas_html, match_html, scoreline
from .learner import Learner
from .step import Choice, Cue, L, Step
from .trial import Moment, Trial

RUN = late_text("a trial's button", "Run")
STOP = late_text("a trial's button", "Stop")
CARRY_ON = late_text("a trial's button", "Carry on")
MORE = late_text("a trial's button", "Run more")
FINDINGS = ("helps", "hurts", "unclear")
FRAMES = 25  # a run grows in at least this many redraws, even if it was played before


class Run(NamedTuple):
    """The lesson's notes, in deals. The figures themselves are only ever read off the trial."""

    shown: int = 0
    goal: int = 0

    @property
    def running(self) -> bool:
        return self.shown < self.goal


@dataclass(frozen=True, kw_only=True)
class Experiment(Measured):
    """The learner bets, and the trial runs. While it does, the page sends `mark` for each slice."""

    kind = late_text("a kind of step", "Bet")
    has_table = False

    trial: Trial
    setup: str = ""  # who plays whom, said beside the chart
    ideas: Sequence[Idea] = ()  # the coach's, which the first bot puts to the test
    bets: tuple[str, str, str] = (
        late_text("a bet", "It helps"),
        late_text("a bet", "It hurts"),
        late_text("a bet", "No clear difference"),
    )
    position: Game = field(init=False, repr=False)

    def __post_init__(self) -> None:
        deal = Game.deal(self.trial.players, 0, self.trial.schedule.rules)
        self._settle(position=deal, bets=tuple(map(str, self.bets)))
        if len(set(self.bets)) != len(FINDINGS):
            raise self.flaw("bets are three labels: above par, below it, and too close to tell.")
        for idea in self.ideas:
            if self.trial.players not in idea.players:
                raise self.flaw(f"{idea.name} is not used with {self.trial.players} players.")
        if len(self.ideas) == 1 and not self.title:
            self._settle(title=late(lambda: gettext(self.ideas[0].name)))
        super().__post_init__()

    def outcome(self, deals: int) -> int:
        """Which of the bets this many deals bear out."""
        result = self.trial.results[deals]
        tested = result.standings[0]
        return 0 if tested.low > result.par else 1 if tested.high < result.par else 2

    def reading(self, deals: int, narrator: Narrator) -> str:
        finding = FINDINGS[self.outcome(deals)]
        return narrator.say(f"experiment.{finding}", **figures(self.trial.results[deals]))

    def winning_scores(self, deals: int) -> list[float] | None:
        return None

    def settled(self, lesson: Learner) -> bool:
        """A bet is judged only on a full run: stopping while ahead would prove anything."""
        run = Run(*lesson.notes)
        return not run.running and run.shown >= self.trial.deals

    def figure(self, lesson: Learner) -> float | None:
        result = self.trial.results[Run(*lesson.notes).shown]
        return result.standings[0].share if self.settled(lesson) else None

    def awaits_answer(self, lesson: Learner) -> bool:
        return lesson.choice is None

    def has_task(self, lesson: Learner) -> bool:
        return not self.settled(lesson)

    def question(self, lesson: Learner) -> Question:
        """Nobody knows the answer before the run, so until then no choice is right."""
        deals = Run(*lesson.notes).shown
        if deals < self.trial.deals:
            return Question(looked_up(self.text), self.bets, frozenset(), "", revealed=False)
        right = frozenset([self.bets[self.outcome(deals)]])
        reading = self.reading(deals, lesson.narrator)
        return Question(looked_up(self.text), self.bets, right, reading, revealed=True)

    def chosen(self, lesson: L, label: str) -> L:
        one_of(label, [*self.bets, RUN, STOP, CARRY_ON, MORE], "choice")
        # A second click on a button that has just gone is no mistake.
        if label not in self._buttons(lesson):
            return lesson
        if label in self.bets:
            lesson = lesson.answered(label, right=False)
        shown, trial = Run(*lesson.notes).shown, self.trial
        more = min(shown + max(1, trial.deals // 2), trial.most_deals)
        goal = shown if label == STOP else more if label == MORE else trial.deals
        return replace(lesson, notes=(shown, goal), remark="", finished=False)

    def revealed(self, lesson: L) -> L:
        """Only the run can tell, so this starts it."""
        shown, goal = Run(*lesson.notes)
        return replace(
            lesson, choice=lesson.choice or "", notes=(shown, max(goal, self.trial.deals))
        )

    def covered(self, lesson: L) -> L:
        return (
            lesson if lesson.choice is None else replace(lesson, choice=None, notes=(), remark="")
        )

    def next_beat(self, lesson: L) -> L | None:
        run = Run(*lesson.notes)
        if run.running:
            return self.marked(lesson, 0)
        halted = run.shown and self.trial.results[run.shown].tally.halted
        return None if halted or self.settled(lesson) else self.revealed(lesson)

    def marked(self, lesson: L, index: int) -> L:
        shown, goal = Run(*lesson.notes)
        if shown >= goal:
            return lesson
        reached = self.trial.play_towards(min(goal, shown + 1 + self.trial.deals // FRAMES))
        halted = self.trial.results[reached].tally.halted
        lesson = replace(lesson, notes=(reached, reached if halted else goal))
        if self.settled(lesson) and lesson.choice in self.question(lesson).right:
            return replace(lesson, solved=lesson.solved | {lesson.index})
        return lesson

    def revisited(self, lesson: L) -> L:
        played = self.trial.played
        return self.resumed(lesson, "", (played, played)) if played else lesson

    def resumed(self, lesson: L, choice: str | None, notes: tuple[int, ...]) -> L:
        """Always stopped, and no further on than this process has really played."""
        if choice not in ("", *self.bets):
            return lesson
        shown = max(0, min(notes[0], self.trial.played)) if notes else 0
        return replace(lesson, choice=choice, notes=(shown, shown))

    def stage(self, lesson: Learner) -> Markup:
        shown, goal = Run(*lesson.notes)
        setup, ideas = looked_up(self.setup), ideas_html(self.ideas, lesson.narrator)
        if not (shown or goal):
            return match_html(self.trial.results[0], self.position, setup, ideas)
        results, deals = self.trial.results[: shown + 1], max(goal, self.trial.deals)
        limit = self.trial.most_deals * self.trial.players
        scores = self.winning_scores(shown)
        about = ideas if len(self.ideas) == 1 else setup
        return experiment_html(results, deals, shown < goal, about, limit, scores, lesson.narrator)

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        run, say = Run(*lesson.notes), lesson.narrator.say
        choices = [Choice(it) for it in self._buttons(lesson)]
        cue = usual._replace(narration="", choices=choices, running=run.running)
        label = lesson.choice and self.question(lesson).label(lesson.choice)
        bet = say("experiment.bet", bet=label) if label else ""
        if lesson.choice is None:
            return cue._replace(how=usual.how or say("experiment.how"))
        if run.running or not run.shown:
            how = "" if run.running else say("experiment.run")
            return cue._replace(narration=bet, how=how)
        reading = self.reading(run.shown, lesson.narrator)
        cue = cue._replace(kind=pgettext("a kind of step", "Result"), text=reading, how="")
        if not self.settled(lesson):
            kind = pgettext("a kind of step", "So far")
            return cue._replace(kind=kind, reply=say("experiment.early"))
        if not bet:
            return cue
        won = lesson.choice in self.question(lesson).right
        reply = f"{bet} {say('experiment.won' if won else 'experiment.lost')}"
        return cue._replace(reply=reply, tone="right" if won else "wrong")

    def slide(self, lesson: Learner, usual: Slide) -> Slide:
        setup = Markup("<p>{}</p>").format(looked_up(self.setup)) if self.setup else ""
        return usual._replace(paper=Paper(ideas_html(self.ideas, lesson.narrator) + setup))

    def _buttons(self, lesson: Learner) -> tuple[str, ...]:
        shown, goal = Run(*lesson.notes)
        if lesson.choice is None:
            return self.bets
        if shown < goal:
            return (STOP,)
        if shown < self.trial.deals:
            return (CARRY_ON if shown else RUN,)
        return (MORE,) if shown < self.trial.most_deals else ()


@dataclass(frozen=True, kw_only=True)
class TenGames(Experiment):
    """Cuts a two-player trial into runs of ten. The bet is on the most lopsided of them."""

    bets: tuple[str, str, str] = (
        late_text("a bet", "6–4 at most"),
        "7–3",
        late_text("a bet", "8–2 or more"),
    )

    def __post_init__(self) -> None:
        if self.trial.players != 2 or self.trial.deals * 2 < TEN:
            raise self.flaw("this needs two players and ten games or more.")
        super().__post_init__()

    def tens(self, deals: int) -> list[float]:
        """The first bot's wins in each run of ten."""
        totals = map(_wins, self.trial.results[: deals + 1 : TEN // 2])
        return [after - before for before, after in pairwise(totals)]

    def winning_scores(self, deals: int) -> list[float]:
        return [max(wins, TEN - wins) for wins in self.tens(deals)]

    def outcome(self, deals: int) -> int:
        widest = max(self.winning_scores(deals), default=0)
        return 0 if widest < 7 else 1 if widest < 8 else 2

    def reading(self, deals: int, narrator: Narrator) -> str:
        scores = self.winning_scores(deals)
        if not scores:
            return narrator.say("experiment.no_tens")
        return narrator.say(
            "experiment.tens",
            runs=len(scores),
            lopsided=sum(score >= 7 for score in scores),
            widest=scoreline(max(scores)),
            **figures(self.trial.results[deals]),
        )


def _wins(result: Result) -> float:
    return round(2 * result.standings[0].share * result.games) / 2


class Found(NamedTuple):
    number: int
    game: Game
    moment: Moment
    sentence: str


@dataclass(frozen=True, kw_only=True)
class Example(Step):
    """Opens the first ask of the trial that `tell` has a sentence for, found when first shown."""

    kind = late_text("a kind of step", "Why")

    trial: Trial
    tell: Callable[[Moment], str | None]
    asks: int = 1  # how many Next plays through
    topic: str = "table"  # of the Knowledge tab
    seen_by: Viewer = field(default=EVERYTHING, kw_only=True)
    position: Game = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self._settle(position=Game.deal(self.trial.players, 0))
        self._check_options()

    @cached_property
    def found(self) -> Found:
        for number, game, moment in self.trial.moments():
            if sentence := self.tell(moment):
                return Found(number, game, moment, sentence)
        raise self.flaw("no such ask was found in the trial's first games.")

    @cached_property
    def game(self) -> Game:
        return self.found.game

    @cached_property
    def first(self) -> int:
        return len(self.found.moment.game.events) + 1

    @cached_property
    def last(self) -> int:
        events = self.game.events
        asks = [at for at in range(self.first, len(events)) if type(events[at]) is Asked]
        end = asks[self.asks - 1] if len(asks) >= self.asks else len(events)
        return end - (type(events[end - 1]) is TookTurn)

    def seen_through(self, lesson: Learner) -> bool:
        return lesson.line.shown >= lesson.end

    def inspector(self, current: Inspector) -> Inspector:
        if self.tab:
            return Inspector(True, self.tab, Focus(self.topic))
        return replace(current, open=False)

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        source = lesson.narrator.say("experiment.source", number=self.found.number + 1)
        text = joined(" ", [looked_up(self.found.sentence), looked_up(self.text)])
        how = usual.how or lesson.narrator.say("step.next")
        return usual._replace(text=text, narration=usual.narration or source, how=how)
