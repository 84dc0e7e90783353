"""The ask of the player on turn as a question for the class, or one just made, looked back at."""

from typing import Any, NamedTuple

from ...bots.cast import CAST
from ...engine import Ask, View
from ...locale.late import late
from ...render.narration import Narrator, phrases
from ..advice import figures
from ..advice.comparison import Comparison
from ..board.bot_turn import dice, said
from ..questions import words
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
        """Not a look back: that shows a hand which no question is about."""
        return None if self.was_made else [self.ask, self.revealed]

    @classmethod
    def from_data(cls, data: list[Any], view: View) -> "WhichAsk":
        marked, revealed = data
        held = cls(revealed=revealed is True)
        asks = (ask for ask in view.legal_asks() if marked and ask == tuple(marked))
        return next(map(held.marking, asks), held)

    def question(self, view: View, narrator: Narrator) -> Question:
        """With no answer until it is revealed and the figures are final."""
        asks = words.labelled(view, narrator)
        text = narrator.say("desk.which_ask", view.seat)
        question = Question(text, tuple(asks), frozenset(), "", self.revealed)
        analysis = figures.ready(view) if self.revealed else None
        if analysis is None or not analysis.final:
            return question
        right = {label for label, ask in asks.items() if ask in analysis.best}
        return question._replace(
            right=frozenset(right if len(right) < len(asks) else ()),
            reason=words.verdict(analysis, narrator),
        )

    def thought(self, view: View, narrator: Narrator) -> str:
        """The ask that was made, with the bot's reason if it is the one that the bot makes."""
        assert self.ask
        named = words.named(self.ask, view, narrator)
        made = narrator.say("desk.chose", view.seat, ask=named)
        return f"{made} {said(BOT, view, self.ask, LUCK, len(view.history), narrator)}".strip()
