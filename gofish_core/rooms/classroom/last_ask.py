"""What the class's last ask was worth. Only a chore works it out, so the game never waits."""

from typing import NamedTuple

from ...activities.advice import figures
from ...activities.questions import words
from ...activities.questions.best import judge_ask
from ...activities.questions.question import Verdict
from ...engine import Ask, View
from ...engine.events import Asked
from ...render.narration import Narrator


class LastAsk(NamedTuple):
    view: View  # just before the ask, so that what came of it counts for nothing
    ask: Ask

    @classmethod
    def of(cls, view: View) -> "LastAsk | None":
        for at, event in reversed(list(enumerate(view.events))):
            if isinstance(event, Asked) and event.player == view.seat:
                return cls(view.at(at), Ask(event.target, event.wanted))
        return None

    @property
    def was_forced(self) -> bool:
        return len(self.view.legal_asks()) == 1

    def verdict(self, narrator: Narrator) -> Verdict:
        """The class can't try again, so after a wrong ask it is told the best one."""
        if self.was_forced:
            return Verdict(None, narrator.say("class.only_ask"))
        return judge_ask(figures.ready(self.view), self.ask, narrator, tell=True)

    def assumption(self, narrator: Narrator) -> str:
        analysis = figures.ready(self.view)
        return words.assumption(analysis, narrator) if analysis and analysis.final else ""
