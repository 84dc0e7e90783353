"""The player's answer when an ask of the game is set again as a puzzle."""

from typing import NamedTuple

from ...engine import Ask
from ...render.narration import Narrator
from ..questions.best import judge_ask
from ..questions.question import Verdict
from .swings import WeighedAsk


class Guess(NamedTuple):
    tried: Ask | None = None
    given_up: bool = False

    def verdict(self, choice: WeighedAsk, narrator: Narrator) -> Verdict:
        """On the ask that was tried or, after giving up, on the best one."""
        ask = choice.better if self.given_up else self.tried
        return judge_ask(choice.analysis, ask, narrator) if ask else Verdict(None, "")
