"""What the class's last ask was worth. Only a chore works it out, so the game never waits."""

from typing import NamedTuple

from ...activities.advice import figures
from ...activities.questions import words
from ...deduction.percent import chance
from ...engine import Ask, View
from ...engine.events import Asked
from ...render.narration import Narrator


class Verdict(NamedTuple):
    text: str
    tone: str = ""  # "right" or "wrong", if the figures can say
    assumption: str = ""


class Choice(NamedTuple):
    view: View  # just before the ask, so that what came of it counts for nothing
    ask: Ask

    @classmethod
    def latest(cls, view: View) -> "Choice | None":
        for at, event in reversed(list(enumerate(view.events))):
            if isinstance(event, Asked) and event.player == view.seat:
                return cls(view.at(at), Ask(event.target, event.wanted))
        return None

    @property
    def was_forced(self) -> bool:
        return len(self.view.legal_asks()) == 1

    def verdict(self, narrator: Narrator) -> Verdict:
        if self.was_forced:
            return Verdict(narrator.say("class.only_ask"))
        analysis = figures.ready(self.view)
        if analysis is None or not analysis.final:
            return Verdict(narrator.say("class.weighing"))
        top = analysis.ranked[0]
        if len(analysis.best) == len(analysis.asks):
            key, tone = "all_equal" if analysis.exact else "too_close", ""
        elif self.ask in analysis.best:
            key, tone = "best_ask" if len(analysis.best) == 1 else "good_ask", "right"
        else:
            key, tone = "better_ask", "wrong"
        text = narrator.say(
            f"class.{key}",
            better=words.named(top, self.view, narrator),
            top=chance(analysis.top or 0, analysis.exact),
            wins=chance(analysis.wins(self.ask) or 0, analysis.exact),
        )
        return Verdict(text, tone, words.assumption(analysis, narrator))
