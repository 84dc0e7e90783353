"""A marked moment, set again with the answer hidden."""

from dataclasses import dataclass

from ...engine import Ask
from ...render.narration import Narrator
from .swings import Choice
from .verdicts import ask_facts


@dataclass(frozen=True)
class Puzzle:
    tried: Ask | None = None
    given_up: bool = False

    def solved(self, choice: Choice) -> bool:
        return self.tried is not None and self.tried not in choice.trailing

    def over(self, choice: Choice) -> bool:
        return self.given_up or self.solved(choice)

    def reply(self, choice: Choice, narrator: Narrator) -> str:
        if self.given_up:
            key, ask = "answer", choice.better
        elif self.tried and self.solved(choice):
            key, ask = "close" if choice.cost(self.tried) else "right", self.tried
        elif self.tried:
            key, ask = "wrong", self.tried
        else:
            return ""
        return narrator.say(f"review.puzzle_{key}", None, None, **ask_facts(choice, ask, narrator))
