"""The player's answer when a move is set again: as a puzzle, or in the drill for a habit."""

from itertools import compress
from typing import NamedTuple

from ...bots.coaching import IDEAS, judge
from ...engine import Ask
from ...locale import gettext
from ...locale.direction import joined
from ...render.narration import Narrator
from ..questions import words
from ..questions.best import best_ask
from ..questions.question import Question, Verdict
from .habits import Habit
from .tab import evidence
from .weighed import WeighedAsk


class Guess(NamedTuple):
    tried: Ask | None = None
    given_up: bool = False

    def answer(self, choice: WeighedAsk, habit: Habit | None) -> Ask | None:
        if not self.given_up:
            return self.tried
        return habit.moments[choice.own].better if habit else choice.better


def question(choice: WeighedAsk, habit: Habit | None, narrator: Narrator) -> Question:
    """Which ask is best? In a drill, a right ask also follows the ideas down to the habit's."""
    view = choice.analysis.view
    asks = {words.named(ask, view, narrator): ask for ask in view.legal_asks()}
    best = best_ask(view, choice.analysis, narrator, asks)
    if habit is None:
        return best
    moment, order = habit.moments[choice.own], list(IDEAS.values())

    def verdict(label: str) -> Verdict:
        judged = judge(view, asks[label])
        broken = judged.against.idea if judged and judged.against else None
        if broken and order.index(broken) <= order.index(habit.idea):
            return Verdict(False, narrator.say("review.drill_against", idea=gettext(broken.name)))
        if label not in best.right:
            return Verdict(False, best.reply(label))
        about_it = habit.idea.warns or asks[label] == moment.better
        why = evidence(moment, choice, narrator).text if about_it else ""
        praise = words.about("review.drill_right", asks[label], view, narrator)
        return Verdict(True, joined(" ", [praise, why]))

    rights, replies = zip(*map(verdict, asks), strict=True)
    return best._replace(right=frozenset(compress(asks, rights)), replies=replies)
