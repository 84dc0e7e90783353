"""One suggestion with its reason, and the comparison for whoever wants it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from markupsafe import Markup

from ...bots import coaching, teams
from ...bots.families import family
from ...bots.thought import Thought
from ...engine import Ask, Claim, View
from ...render.inspector import cited_lines
from ...render.narration import Narrator
from ...render.table import UNLIT, Lit
from ...render.templating import render
from ..activity import Child, Part
from ..questions import words
from ..questions.grounds import cards_behind, good_asks, suggested_ask
from ..questions.why import Reason, explain
from . import figures, pictures
from .comparison import Comparison
from .figures import Chore

if TYPE_CHECKING:
    from ...analysis import Analysis

# Gaps in the chance of winning.
CLEARLY_BETTER = 0.03  # enough to overrule the coach
FAR_BETTER = 0.1  # enough to do so even with no reason but the figures
HARDLY_MATTERS = 0.06  # the most between the top ask and the bottom one, luck included


@dataclass(frozen=True)
class Hint(Part):
    """For the view of the seat on turn. Its parent answers `take_hint(target, wanted)`."""

    view: View
    comparison: Comparison | None = None

    def children(self) -> Iterator[Child]:
        if self.comparison:
            yield Child(self.comparison, lambda it: replace(self, comparison=it), (self.view,))

    def on_compare(self) -> "Hint":
        may_open = self.comparison is None and self.view.legal_asks()
        return replace(self, comparison=Comparison() if may_open else None)

    def chore(self) -> Chore | None:
        if not self.view.legal_asks():
            return None
        return (self.comparison or Comparison()).chore(self.view)

    def _analysis(self) -> "Analysis | None":
        return figures.ready(self.view) if pictures.ready(self.view) else None

    def lit(self, narrator: Narrator) -> Lit:
        """What to light up on the table: the player to ask, the cards, and maybe the ocean."""
        if self.comparison or _other_move(self.view) or not (analysis := self._analysis()):
            return UNLIT
        ask, reasons = _advised(analysis, narrator)
        is_late = any(it.key in ("late", "last", "miss", "turn") for it in reasons)
        return Lit(ask.target, tuple(cards_behind(self.view, ask)), is_late)

    def html(self, narrator: Narrator, aloud: bool = False) -> Markup:
        view = self.view
        if self.comparison:
            comparison = self.comparison.html(view, narrator)
            return render("advice/hint_compared", say=narrator.say, comparison=comparison)
        if thought := _other_move(view):
            return self._other_move_html(thought, narrator)
        if not (analysis := self._analysis()):
            return render("advice/waiting", say=narrator.say)
        ask, reasons = _advised(analysis, narrator)
        moves = [move for it in reasons for move in it.moves]
        return render(
            "advice/hint",
            say=narrator.say,
            look=narrator.look,
            ask=ask,
            aloud=aloud,
            face=narrator.faces[ask.target],
            card=pictures.card_for(ask.wanted, view.rules),
            headline=words.about("advice.ask", ask, view, narrator),
            reasons=reasons,
            note=_note(analysis, ask, reasons[0], narrator),
            cited=cited_lines(view.events, moves, narrator),
            can_compare=len(analysis.asks) > 1,
        )

    def _other_move_html(self, thought: Thought, narrator: Narrator) -> Markup:
        say, pack, move = narrator.say, self.view.rules.pack, thought.move
        holders = []
        if isinstance(move, Claim):
            text = say("hint.claim", claimed=pack.book_name(move.book))
            holders = list(zip(pack.groups[move.book], move.holders, strict=True))
        else:
            text = say("hint.pass", None, move.target)
        why = say(thought.reason.replace("thought.", "hint."))
        return render("advice/hint_other", narrator=narrator, text=text, why=why, holders=holders)


def _advised(analysis: "Analysis", narrator: Narrator) -> tuple[Ask, tuple[Reason, ...]]:
    in_teams = _team_thought(analysis.view)
    if in_teams and in_teams.reason == "thought.telling" and isinstance(in_teams.move, Ask):
        return in_teams.move, explain(analysis, in_teams.move, narrator)  # one not yet told
    for within in (CLEARLY_BETTER, FAR_BETTER):
        ask = suggested_ask(analysis, within)
        reasons = explain(analysis, ask, narrator, within)
        if reasons[0].key != "figures":
            break
    return ask, reasons


@lru_cache(maxsize=64)
def _team_thought(view: View) -> Thought | None:
    return teams.memory(view, Random(0)) if family(view.rules).has_claims else None


def _other_move(view: View) -> Thought | None:
    """In Literature it may be time to claim, or to pass the turn."""
    thought = _team_thought(view)
    return None if thought is None or isinstance(thought.move, Ask) else thought


def _note(analysis: "Analysis", ask: Ask, reason: Reason, narrator: Narrator) -> str:
    """How much the choice matters."""
    view = analysis.view
    if analysis.top is None or reason.key in ("only", "free"):
        return ""
    if not analysis.final:
        return narrator.say("hint.checking")
    good, advice = good_asks(analysis, CLEARLY_BETTER), coaching.advise(view)
    if advice and ask in good and not set(advice) & set(good):
        return words.about("hint.unusual", advice[0], view, narrator)
    is_level = good == analysis.asks and (analysis.cost(analysis.ranked[-1]) or 0) <= HARDLY_MATTERS
    return narrator.say("hint.level") if is_level and reason.key != "sure" else ""
