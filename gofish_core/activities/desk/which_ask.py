"""The desk's "Which ask?", and its "Why that ask?" about one that was just made."""

from typing import Any, NamedTuple

from ...bots.cast import CAST
from ...engine import Ask, View
from ...locale.late import late
from ...render.narration import Narrator, phrases
from ..advice import figures
from ..advice.comparison import Comparison
from ..board.bot_turn import dice, said
from ..questions import words
from ..questions.best import best_ask
from ..questions.question import Question
from .position import WHICH_ASK

BOT = CAST["memory"]  # who chooses when the teacher lets a player choose
LUCK = 0


def bots_ask(view: View) -> Ask:
    ask = BOT.bot(view, dice(LUCK, len(view.history)))
    assert isinstance(ask, Ask)
    return ask


class WhichAsk(NamedTuple):
    """Every `view` here is that of the player on turn."""

    ask: Ask | None = None  # the class's choice, or the ask that was made
    revealed: bool = False
    back_to: int | None = None  # if the ask was made: the event on show when "Why?" was pressed
    comparison: Comparison = Comparison()

    @property
    def spot(self) -> tuple[int, str]:
        return WHICH_ASK

    @property
    def was_made(self) -> bool:
        return self.back_to is not None

    def marking(self, ask: Ask) -> "WhichAsk":
        key = "played" if self.was_made else "our_choice"
        label = late(lambda: phrases()["desk"][key])
        return self._replace(ask=ask, comparison=Comparison((ask,), mark=(ask, label)))

    def to_data(self) -> list[Any] | None:
        """An ask that was made isn't stored, or the link would open with a hand showing."""
        return None if self.was_made else [self.ask, self.revealed]

    @classmethod
    def from_data(cls, data: list[Any], view: View) -> "WhichAsk":
        marked, revealed = data
        held = cls(revealed=revealed is True)
        asks = (ask for ask in view.legal_asks() if marked and ask == tuple(marked))
        return next(map(held.marking, asks), held)

    def question(self, view: View, narrator: Narrator) -> Question | None:
        """None if the ask was already made. It has no answer until it is revealed."""
        if self.was_made:
            return None
        analysis = figures.ready(view) if self.revealed else None
        return best_ask(view, analysis, narrator)._replace(revealed=self.revealed)

    def thought(self, view: View, narrator: Narrator) -> str:
        """The ask that was made, with the bot's reason if it is the one that the bot makes."""
        assert self.ask
        named = words.named(self.ask, view, narrator)
        made = narrator.say("desk.chose", view.seat, ask=named)
        return f"{made} {said(BOT, view, self.ask, LUCK, len(view.history), narrator)}".strip()
