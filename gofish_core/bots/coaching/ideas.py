"""The coach's ideas, in the order in which it tries them.

Each idea gives every ask a score, and the coach keeps the asks that score highest. The next idea
chooses among those, and so on down the list.
"""

from collections.abc import Callable
from typing import NamedTuple

from ...engine import Ask
from ...locale import N_
from .clues import Clues

NEARLY_EMPTY = {2: 6, 3: 4, 4: 2, 5: 2, 6: 2}  # cards in the ocean, by the number of players


def wait(clues: Clues, ask: Ask) -> float:
    rank = ask.wanted
    is_secret_single = clues.held[rank] == 1 and not clues.known(clues.me, rank)
    return -(is_secret_single and clues.unseen(rank) == 2 and not is_late(clues))


def sure(clues: Clues, ask: Ask) -> float:
    return clues.known(*ask) > 0


def no(clues: Clues, ask: Ask) -> float:
    return -clues.must_miss(ask)


def late(clues: Clues, ask: Ask) -> float:
    if not is_late(clues) or clues.known(*ask):
        return 0
    let_go = max(clues.let_go_on(ask), default=0)
    return clues.unseen(ask.wanted) * clues.might_be(ask, since=let_go)


def biggest(clues: Clues, ask: Ask) -> float:
    return clues.held[ask.wanted]


def again(clues: Clues, ask: Ask) -> float:
    return clues.known(clues.me, ask.wanted) > 0


def untaken(clues: Clues, ask: Ask) -> float:
    let_go = max(clues.let_go_on(ask), default=0)
    return -(let_go > 0 and not clues.known(*ask) and clues.might_be(ask, since=let_go) <= 1)


def drawn(clues: Clues, ask: Ask) -> float:
    return 0 if clues.known(*ask) else clues.might_be(ask)


def is_late(clues: Clues) -> bool:
    return clues.ocean <= NEARLY_EMPTY[clues.players]


class Idea(NamedTuple):
    key: str
    name: str  # in English, like the sentence: draw them with `gettext`
    sentence: str
    players: range  # the sizes of table at which it holds
    score: Callable[[Clues, Ask], float]
    warns: bool = False  # it says what not to ask, so its evidence is about the ask to avoid

    @property
    def picture(self) -> str:
        """Its name among the pages' art."""
        return f"idea-{self.key}"


ANY_TABLE = range(2, 7)

IDEAS = {
    idea.key: idea
    for idea in (
        Idea(
            "wait",
            N_("Lie in wait"),
            N_("If a catch would give you only two of a secret rank, save it for later."),
            range(3, 7),
            wait,
            warns=True,
        ),
        Idea(
            "sure",
            N_("Sure catch"),
            N_("If someone has shown a rank that you hold, ask them for it."),
            ANY_TABLE,
            sure,
        ),
        Idea(
            "no",
            N_("Remember the no"),
            N_("If someone had none, don't ask them again until they draw."),
            ANY_TABLE,
            no,
            warns=True,
        ),
        Idea(
            "late",
            N_("Low tide"),
            N_("When the ocean is nearly empty, ask for the card that you are likeliest to get."),
            range(2, 5),
            late,
        ),
        Idea(
            "again",
            N_("Same bait"),
            N_("Ask for a rank that you have already shown, and keep the others secret."),
            range(3, 7),
            again,
        ),
        Idea(
            "biggest",
            N_("Biggest group"),
            N_("Ask for the rank that you hold most of."),
            range(2, 4),
            biggest,
        ),
        Idea(
            "untaken",
            N_("No bite"),
            N_("If someone could have taken your cards and didn't, they probably have none."),
            ANY_TABLE,
            untaken,
            warns=True,
        ),
        Idea(
            "drawn",
            N_("Fullest net"),
            N_("Ask whoever has drawn most since they last had none."),
            ANY_TABLE,
            drawn,
        ),
    )
}


def ideas_for(players: int) -> list[Idea]:
    return [idea for idea in IDEAS.values() if players in idea.players]
