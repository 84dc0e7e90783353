"""Questions about what is certain: must, can't or might, and the ask that is sure or hopeless."""

from functools import partial

from ...deduction import Certainties, certainties
from ...engine import Ask, View
from ...engine.card_names import plural
from ...locale.direction import joined
from ...locale.late import late, late_text
from ...render.narration import Narrator, listed, one
from ...render.reasons import Explanation, explain_whether
from .question import Question

MUST = late_text("choice", "Must")
CANT = late_text("choice", "Can't")
MAYBE = late_text("choice", "Maybe")
CHOICES: tuple[str, ...] = MUST, CANT, MAYBE
_KEYS = dict(zip(CHOICES, ("must", "cant", "maybe"), strict=True))

Spot = tuple[int, str]  # a player and a rank


def about(key: str, spot: Spot, narrator: Narrator, **facts: object) -> str:
    """A sentence about one player and one rank."""
    player, rank = spot
    return narrator.say(key, player, None, wanted=plural(rank), a_wanted=one(rank), **facts)


def where_to_look(moves: tuple[int, ...], narrator: Narrator) -> str:
    key = "puzzle.hint_moves" if moves else "puzzle.hint_no_move"
    return narrator.say(key, count=len(moves), moves=listed([*map(str, moves)] or [""]))


def certainty(known: Certainties, spot: Spot) -> str:
    """`MUST`, `CANT` or `MAYBE`."""
    return MUST if known.least(*spot) else MAYBE if known.most(*spot) else CANT


def holds(view: View, spot: Spot, narrator: Narrator) -> Question:
    """Does this player have this rank?"""
    right = certainty(certainties(view), spot)
    reason, moves = explain_whether(view, *spot, narrator)
    verdicts = (narrator.say(f"asking.{_KEYS[it]}_for_{_KEYS[right]}") for it in CHOICES)
    return Question(
        about("desk.question", spot, narrator),
        CHOICES,
        frozenset({right}),
        reason,
        replies=tuple(joined(" ", [verdict, reason]) for verdict in verdicts),
        hints=(where_to_look(moves, narrator),),
        moves=moves,
    )


def asks_in_full(view: View, narrator: Narrator) -> dict[str, Ask]:
    """The legal asks, by labels that always name the player, as in "Bo for Kings"."""
    return {late(partial(about, "puzzle.ask", ask, narrator)): ask for ask in view.legal_asks()}


def sure_ask(view: View, narrator: Narrator) -> Question:
    """Which ask is sure to catch? `right` is empty if none is."""
    return _certain_ask(view, narrator, "puzzle_sure", MUST)


def hopeless_ask(view: View, narrator: Narrator) -> Question:
    """Which ask can't catch? `right` is empty if they all might."""
    return _certain_ask(view, narrator, "puzzle_hopeless", CANT)


def _certain_ask(view: View, narrator: Narrator, section: str, sought: str) -> Question:
    asks, known = asks_in_full(view, narrator), certainties(view)

    def why(ask: Ask) -> Explanation:
        key = {sought: "right", MAYBE: "unsure"}.get(certainty(known, ask), "opposite")
        grounds, moves = explain_whether(view, *ask, narrator)
        return Explanation(f"{about(f'{section}.{key}', ask, narrator)} {grounds}".strip(), moves)

    whys = {label: why(ask) for label, ask in asks.items()}
    right = [label for label, ask in asks.items() if certainty(known, ask) == sought]
    reason, moves = whys[right[0]] if right else Explanation("", ())
    return Question(
        narrator.say(f"{section}.question"),
        tuple(asks),
        frozenset(right),
        reason,
        replies=tuple(it.text for it in whys.values()),
        hints=(narrator.say(f"{section}.look"), where_to_look(moves, narrator)),
        moves=moves,
    )
