"""One suggestion with its reason, and the comparison for whoever wants it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from ...deduction import percent
from ...engine import Ask, Claim, Move, View
from ...render.narration import Narrator
from ...render.templating import render
from ..activity import Child, Part
from ..questions import words
from . import figures, pictures
from .comparison import Comparison
from .figures import Chore
from .suggestion import EXPERT, experts_thought, suggested_ask

if TYPE_CHECKING:
    from ...analysis import Analysis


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

    def html(self, narrator: Narrator, faces: tuple[str, ...], aloud: bool = False) -> Markup:
        view, analysis = self.view, figures.ready(self.view)
        if self.comparison:
            comparison = self.comparison.html(view, narrator)
            return render("advice/hint_compared", say=narrator.say, comparison=comparison)
        if view.legal_asks() and not (analysis and pictures.ready(view)):
            return render("advice/waiting", say=narrator.say)
        move = experts_thought(view).move
        if analysis is None or not isinstance(move, Ask):
            return self._other_move_html(move, narrator)
        ask, young = suggested_ask(analysis), narrator.young
        grounds = "" if young else _grounds(analysis, ask)
        return render(
            "advice/hint",
            say=narrator.say,
            look=narrator.look,
            ask=ask,
            aloud=aloud,
            face=faces[ask.target],
            card=pictures.card_for(ask.wanted, view.rules),
            headline=words.about("advice.ask", ask, view, narrator),
            pictures="" if young else pictures.pictures_html(view, ask, narrator),
            reasons=_reasons(analysis, ask, grounds, narrator),
            adviser=EXPERT.face if grounds.startswith("expert") else "",
            assumption=words.assumption(analysis, narrator) if grounds == "winner" else "",
            can_compare=len(analysis.asks) > 1 and not young,
        )

    def _other_move_html(self, move: Move, narrator: Narrator) -> Markup:
        """In Literature it may be time to claim, or to pass the turn."""
        say, pack = narrator.say, self.view.rules.pack
        holders = []
        if isinstance(move, Claim):
            text = say("hint.claim", claimed=pack.book_name(move.book))
            holders = list(zip(pack.groups[move.book], move.holders, strict=True))
        else:
            text = say("hint.pass", None, move.target)
        return render(
            "advice/hint_other", narrator=narrator, text=text, holders=holders, face=EXPERT.face
        )


def _grounds(analysis: "Analysis", ask: Ask) -> str:
    """The phrase that says why this ask is the one suggested."""
    best = figures.contenders(analysis)
    if len(analysis.asks) == 1:
        return "only"
    if analysis.top is None:
        return "expert_unknown"
    if not analysis.final:
        return "expert_so_far"
    if len(best) == 1:
        return "winner"
    if ask != experts_thought(analysis.view).move:
        return "among_best"
    return f"expert_{analysis.method}"


def _reasons(analysis: "Analysis", ask: Ask, grounds: str, narrator: Narrator) -> Iterator[str]:
    view, stakes = analysis.view, pictures.stakes(analysis.view)
    catches = stakes[ask].catches
    if catches in (0, 1) or not grounds:
        catch = "sure" if catches == 1 else "maybe" if catches else "none"
        yield words.about(f"hint.catch_{catch}", ask, view, narrator)
    if grounds:
        chance = percent.chance(analysis.wins(ask) or 0, analysis.exact)
        yield narrator.say(f"hint.{grounds}", chance=chance)
    tempting = max(stakes, key=lambda it: stakes[it].catches)
    if grounds == "winner" and stakes[tempting].catches > catches:
        yield words.about("hint.tempting", tempting, view, narrator)
