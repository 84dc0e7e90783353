"""A step about which ask is best: choose one, and see how it does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from markupsafe import Markup

from ... import analysis
from ...deduction.percent import chance
from ...engine import Ask, View
from ...locale import pgettext
from ...locale.late import late_text
from ...locale.notebooks import looked_up
from ...render.narration import Narrator
from ...render.templating import render
from ..advice import figures
from ..advice.comparison import PAGES, Comparison
from ..questions import words
from ..questions.best import right_asks, standing
from ..questions.question import Question
from ..slide import Paper, Slide
from .clues import clues_html
from .learner import Learner
from .multiple_choice import MultipleChoice
from .staged import Staged
from .step import Cue, Step, narrator_of, spoken
from .written import Label

Written = Ask | Label  # a rank is enough where there is only one player to ask


def legal_ask(step: Step, view: View, written: Written) -> Ask:
    """The legal ask that an author meant."""
    wanted: Label
    if isinstance(written, tuple):
        target, wanted = step._seat(written[0]), written[1]
    elif len(view.opponents) == 1:
        target, wanted = view.opponents[0], written
    else:
        raise step.flaw('with several players to ask, write each ask in full, as Ask(1, "K").')
    ask = Ask(target, str(wanted))
    if ask not in view.legal_asks():
        ask = Ask(target, step._rank(wanted))
    if ask not in view.legal_asks():
        raise step.flaw(f"{written!r} is not an ask that can be made here.")
    return ask


@dataclass(frozen=True, kw_only=True)
class Choose(MultipleChoice, Staged):
    """The learner picks an ask, and then sees it beside the best one."""

    kind = late_text("a kind of step", "Choose")

    replies: Mapping[Written, str] = field(default_factory=dict)  # said after an ask's figures
    moral: str = ""  # said instead, for an ask with no reply of its own

    def __post_init__(self) -> None:
        super().__post_init__()
        view = self.now
        if view.seat is None or not view.waiting or len(view.legal_asks()) < 2:
            raise self.flaw("the learner must be on turn, with two asks or more to choose from.")
        self._settle(replies={legal_ask(self, view, it): text for it, text in self.replies.items()})

    @cached_property
    def asks(self) -> dict[str, Ask]:
        return words.labelled(self.now, narrator_of(self.position, self.names))

    @cached_property
    def worth(self) -> analysis.Analysis:
        return figures.final(self.now)

    @property
    def right(self) -> list[str]:
        labels = {ask: label for label, ask in self.asks.items()}
        return [labels[ask] for ask in right_asks(self.worth)]

    def result(self, label: str, narrator: Narrator) -> str:
        ask, worth = self.asks[label], self.worth
        wins = worth.wins(ask)
        return narrator.say(
            "choose.unknown" if wins is None else "choose.result",
            ask=words.named(ask, self.now, narrator),
            catches=chance(worth.catches(ask)),
            wins=chance(wins or 0, worth.exact),
        )

    def reply(self, label: str, narrator: Narrator) -> str:
        ask = self.asks[label]
        written = self.replies.get(ask) or self.moral
        return spoken(written, self.game) or standing(self.worth, ask, narrator, tell=True).reply

    @property
    def offered(self) -> tuple[str, ...]:
        return tuple(self.asks)

    def question(self, lesson: Learner) -> Question:
        narrator = lesson.narrator
        replies = {
            it: f"{self.result(it, narrator)} {self.reply(it, narrator)}" for it in self.asks
        }
        return Question(
            looked_up(self.text),
            self.offered,
            frozenset(self.right),
            replies[self.right[0]],
            revealed=lesson.choice is not None,
            replies=tuple(replies.values()),
            hints=tuple(map(looked_up, self.hints)),
        )

    def part(self, lesson: Learner) -> Comparison | None:
        if lesson.choice is None:
            return None
        if isinstance(lesson.part, Comparison):
            return lesson.part
        chosen = (self.asks[lesson.choice],) if lesson.choice else ()
        return Comparison(chosen, page="all" if len(self.right) > 2 else "why")

    def chore(self, lesson: Learner) -> Callable[[], None] | None:
        """It starts while the learner is still choosing."""
        return (self.part(lesson) or Comparison()).chore(self.now)

    def stage(self, lesson: Learner) -> Markup:
        if not (part := self.part(lesson)):
            return clues_html(self.now, lesson.narrator, score=True)
        pages = tuple(page for page in PAGES if page != "all" or len(self.asks) > 2)
        return render("lessons/compared", comparison=part.html(self.now, lesson.narrator, pages))

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        choices, narrator = self.buttons(lesson), lesson.narrator
        if lesson.choice is None:
            return usual._replace(narration="", choices=choices)
        label = lesson.choice or self.right[0]
        return Cue(
            pgettext("a kind of step", "Result"),
            self.result(label, narrator),
            reply=self.reply(label, narrator),
            tone=self.question(lesson).judge(label).tone,
            choices=choices,
        )

    def slide(self, lesson: Learner, usual: Slide) -> Slide:
        """Unless the author has written a reply, the comparison already gives the verdict."""
        ask = self.asks[lesson.choice or self.right[0]] if lesson.choice is not None else None
        written = ask and (self.replies.get(ask) or self.moral)
        return usual._replace(reply=usual.reply if written else "", paper=Paper())
