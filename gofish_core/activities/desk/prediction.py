"""One cell of the grid as a question for the class: must, can't or maybe?"""

from typing import NamedTuple

from ...deduction import certainties
from ...engine import View
from ...engine.events import Asked
from ...locale.late import late_text
from ...render.narration import Narrator, one
from ...render.reasons import explain_whether
from ..questions.question import Question

MUST = late_text("choice", "Must")
CANT = late_text("choice", "Can't")
MAYBE = late_text("choice", "Maybe")
CHOICES: tuple[str, ...] = MUST, CANT, MAYBE
Spot = tuple[int, str]  # a player and a rank


class Prediction(NamedTuple):
    spot: Spot
    guess: str = ""
    revealed: bool = False

    def question(self, view: View, narrator: Narrator) -> Question:
        player, rank = self.spot
        return Question(
            narrator.say("desk.question", player, a_wanted=one(rank)),
            CHOICES,
            frozenset({answers(view)[self.spot]}),
            explain_whether(view, player, rank, narrator).text,
            self.revealed,
        )


def answers(view: View) -> dict[Spot, str]:
    known = certainties(view)
    return {
        (player, rank): MUST
        if known.least(player, rank)
        else MAYBE
        if known.most(player, rank)
        else CANT
        for player in range(view.players)
        for rank in view.rules.ranks
    }


def suggestions(view: View) -> list[Spot]:
    """The cells worth asking about: first those that the latest moves settled or unsettled."""
    now = answers(view)
    starts = [at for at, event in enumerate(view.events) if type(event) is Asked]
    earlier = [answers(view.at(at)) for at in reversed(starts[-3:])]
    booked = {rank for books in view.books for rank in books}

    def dullness(spot: Spot) -> tuple[bool, list[bool], bool]:
        obvious = spot[0] == view.seat or spot[1] in booked or not view.hand_sizes[spot[0]]
        return obvious, [then[spot] == now[spot] for then in earlier], now[spot] == MAYBE

    return sorted(now, key=dullness)
