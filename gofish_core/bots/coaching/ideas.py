"""The coach's ideas, in the order in which it tries them.

Each idea gives every ask a score, and the coach keeps the asks that score highest. The next idea
chooses among those, and so on down the list.
"""

from collections.abc import Callable
from typing import NamedTuple

from ...engine import Ask
from ...locale import N_
from .clues import Clues

LOW_TIDE = {2: 10, 3: 5, 4: 3}  # cards in the ocean, by the number of players
WAIT_UNTIL = 3  # cards in the ocean


def wait(clues: Clues, ask: Ask) -> int:
    """They may gather the rest for you, and nobody knows to ask you for yours."""
    rank = ask.wanted
    is_worth_saving = clues.is_secret(rank) and clues.with_others(rank) and clues.unseen(rank)
    return -1 if is_worth_saving and clues.ocean > WAIT_UNTIL and clues.someone_listens else 0


def sure(clues: Clues, ask: Ask) -> int:
    return clues.known(*ask) > 0


def biggest(clues: Clues, ask: Ask) -> int:
    """At low tide, two of a rank are as good as three, which leaves the choice to `late`."""
    held = clues.held[ask.wanted]
    return min(held, 2) if is_low_tide(clues) else held


def late(clues: Clues, ask: Ask) -> int:
    """Early on, a miss still earns a card. Near the end, it hands over the turn that counts."""
    return is_low_tide(clues) and not is_long_shot(clues, ask)


def again(clues: Clues, ask: Ask) -> int:
    """The fewer secret cards an ask puts at risk, the better."""
    return -clues.held[ask.wanted] if clues.is_secret(ask.wanted) else 0


def no(clues: Clues, ask: Ask) -> int:
    return -1 if clues.must_miss(ask) else 0


def untaken(clues: Clues, ask: Ask) -> int:
    return -1 if clues.let_go_on(ask) and is_long_shot(clues, ask) else 0


def drawn(clues: Clues, ask: Ask) -> int:
    return 0 if clues.known(*ask) else clues.might_be(ask)


def is_low_tide(clues: Clues) -> bool:
    return clues.ocean <= LOW_TIDE[clues.players]


def is_long_shot(clues: Clues, ask: Ask) -> bool:
    """Could one of their cards at most be the rank? Leaving yours alone counts as saying no."""
    if clues.known(*ask):
        return False
    let_go = max(clues.let_go_on(ask), default=0)
    return not clues.unseen(ask.wanted) or clues.might_be(ask, since=let_go) <= 1


class Idea(NamedTuple):
    key: str
    name: str  # in English, like the sentence: draw them with `gettext`
    sentence: str
    players: range  # the sizes of table at which it holds
    score: Callable[[Clues, Ask], int]
    warns: bool = False  # it says what not to ask, so its evidence is about the ask to avoid

    @property
    def picture(self) -> str:
        """Its name among the pages' art."""
        return f"idea-{self.key}"


ANY_TABLE, THREE_OR_MORE = range(2, 7), range(3, 7)

IDEAS = {
    idea.key: idea
    for idea in (
        Idea(
            "wait",
            N_("Lie in wait"),
            N_("If others listen, save a secret catch until it makes a book or the ocean is low."),
            THREE_OR_MORE,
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
            "biggest",
            N_("Biggest group"),
            N_("Ask for your biggest group, and keep your single cards secret."),
            range(2, 3),
            biggest,
        ),
        Idea(
            "late",
            N_("Low tide"),
            N_("When the ocean is low, skip the long shots and go for a catch."),
            range(2, 5),
            late,
        ),
        Idea(
            "again",
            N_("Same bait"),
            N_("If others listen, keep your secrets: ask for a rank that you have already shown."),
            ANY_TABLE,
            again,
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
            "untaken",
            N_("No bite"),
            N_("If someone could have taken your cards and didn't, they probably have none."),
            THREE_OR_MORE,
            untaken,
            warns=True,
        ),
        Idea(
            "drawn",
            N_("Fullest net"),
            N_("Ask whoever has drawn most since they last had none."),
            THREE_OR_MORE,
            drawn,
        ),
    )
}


def ideas_for(players: int) -> list[Idea]:
    return [idea for idea in IDEAS.values() if players in idea.players]
