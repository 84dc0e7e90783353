"""Which ask is best? Lessons, puzzles, the desk, the review and a class's game all judge it here.

An ask is right unless the analysis shows that another wins more often. If the position is solved,
any gap shows that. If it is played out, the gap must exceed its margin of error.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ...deduction.percent import chance
from ...engine import Ask, View
from ...locale.direction import joined
from ...render.narration import Narrator
from . import words
from .grounds import suggested_ask
from .question import Question, Verdict
from .why import explain

if TYPE_CHECKING:
    from ...analysis import Analysis


def right_asks(analysis: "Analysis | None") -> tuple[Ask, ...]:
    """The top ask first. None until the figures are final, since an early lead is often luck."""
    if analysis is None or not analysis.final:
        return ()
    return tuple(ask for ask in analysis.ranked if ask in analysis.best)


def standing(analysis: "Analysis", ask: Ask, narrator: Narrator, tell: bool = False) -> Verdict:
    """The verdict and its reason, without the ask's figure.

    Unless told to `tell`, it never names a better ask, so a learner can try again.
    """
    right = right_asks(analysis)
    if not right:
        return Verdict(None, narrator.say("advice.working"))
    if len(right) == len(analysis.asks):
        return Verdict(True, words.verdict(analysis, narrator))
    is_right, reason = ask in right, explain(analysis, ask, narrator)[0]
    key = "beaten" if not is_right else "best" if len(right) == 1 else "among_best"
    why = reason.text if is_right or tell else reason.moral
    lead = narrator.say(f"best_ask.{key}")
    if tell and not is_right:
        better = words.about("best_ask.better", suggested_ask(analysis), analysis.view, narrator)
        lead = joined(" ", [lead, better])
    named = narrator.say("best_ask.reason", name=reason.name, why=why)
    return Verdict(is_right, joined(" ", [lead, named]))


def judge_ask(
    analysis: "Analysis | None", ask: Ask, narrator: Narrator, tell: bool = False
) -> Verdict:
    """The ask's chance of winning, and then its `standing`."""
    if analysis is None:
        return Verdict(None, narrator.say("advice.working"))
    verdict, wins = standing(analysis, ask, narrator, tell), analysis.wins(ask)
    if verdict.right is None or wins is None:
        return verdict
    shown = chance(wins, analysis.exact)
    figure = words.about("best_ask.wins", ask, analysis.view, narrator, wins=shown)
    return verdict._replace(reply=joined(" ", [figure, verdict.reply]))


def best_ask(
    view: View,
    analysis: "Analysis | None",
    narrator: Narrator,
    asks: Mapping[str, Ask] | None = None,
) -> Question:
    """It has no answer until `analysis` is final. `asks` gives labels other than the usual."""
    asks = asks or words.labelled(view, narrator)
    verdicts = {label: judge_ask(analysis, ask, narrator) for label, ask in asks.items()}
    top = (*right_asks(analysis), *asks.values())[0]  # with no right ask, any reply says why
    return Question(
        narrator.say("desk.which_ask", view.seat),
        tuple(asks),
        frozenset(label for label, verdict in verdicts.items() if verdict.right),
        judge_ask(analysis, top, narrator).reply if analysis and analysis.final else "",
        replies=tuple(verdict.reply for verdict in verdicts.values()),
        hints=(narrator.say("asking.think_ahead"),),
    )
