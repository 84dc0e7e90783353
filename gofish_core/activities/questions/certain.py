"""Questions about what is certain: who has a rank, and which ask is sure or hopeless."""

from collections.abc import Mapping, Sequence
from functools import partial

from ...deduction import Certainties, certainties
from ...engine import Ask, View
from ...engine.card_names import plural
from ...locale import pgettext
from ...locale.direction import joined
from ...locale.late import late, late_text
from ...render.narration import Narrator, listed, one
from ...render.reasons import Explanation, explain_whether
from .argument import Argument, argued
from .clues import takes_counting
from .question import Question

# Links, votes and hand-ins store the second text of each, so it never changes.
MUST = late(lambda: pgettext("choice", "Must have"), "Must")
CANT = late(lambda: pgettext("choice", "Can't have"), "Can't")
MAYBE = late(lambda: pgettext("choice", "Might have"), "Maybe")
CHOICES: tuple[str, ...] = MUST, CANT, MAYBE
NOBODY = late_text("puzzle", "Can't be sure of anyone")
_KEYS = dict(zip(CHOICES, ("must", "cant", "maybe"), strict=True))

Spot = tuple[int, str]  # a player and a rank


def about(key: str, spot: Spot, narrator: Narrator, **facts: object) -> str:
    """A sentence about one player and one rank."""
    player, rank = spot
    return narrator.say(key, player, None, wanted=plural(rank), a_wanted=one(rank), **facts)


def where_to_look(moves: tuple[int, ...], narrator: Narrator) -> str:
    key = "puzzle.hint_moves" if moves else "puzzle.hint_no_move"
    return narrator.say(key, count=len(moves), moves=listed([*map(str, moves)] or [""]))


def explained(
    text: str, whys: Mapping[str, Explanation], right: Sequence[str], hint: str, narrator: Narrator
) -> Question:
    """A question from each choice's explanation. The first right choice gives its reason."""
    reason, moves = whys[right[0]] if right else Explanation("", ())
    return Question(
        text,
        tuple(whys),
        frozenset(right),
        reason,
        replies=tuple(it.text for it in whys.values()),
        hints=(hint, where_to_look(moves, narrator)),
        moves=moves,
        reply_moves=tuple(it.moves for it in whys.values()),
    )


def arguing(asked: Question, argument: Argument | None) -> Question:
    """For a question whose wrong choices each have a reason of their own."""
    briefs = tuple("" if it in asked.right else asked.reply(it) for it in asked.choices)
    return asked._replace(argument=argument, briefs=briefs)


def argument_for(view: View, spot: Spot, narrator: Narrator) -> Argument | None:
    return argued(view, spot, explain_whether(view, *spot, narrator).steps)


def certainty(known: Certainties, spot: Spot) -> str:
    """`MUST`, `CANT` or `MAYBE`."""
    return MUST if known.least(*spot) else MAYBE if known.most(*spot) else CANT


def holds(view: View, spot: Spot, narrator: Narrator) -> Question:
    """Does this player have this rank?"""
    right = certainty(certainties(view), spot)
    reason, moves = proof = explain_whether(view, *spot, narrator)
    verdicts = tuple(narrator.say(f"asking.{_KEYS[it]}_for_{_KEYS[right]}") for it in CHOICES)
    return Question(
        about("desk.question", spot, narrator),
        CHOICES,
        frozenset({right}),
        reason,
        replies=tuple(joined(" ", [verdict, reason]) for verdict in verdicts),
        hints=(where_to_look(moves, narrator),),
        moves=moves,
        argument=argued(view, spot, proof.steps),
        briefs=verdicts,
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
    whys = {label: _why(view, ask, narrator, section, sought) for label, ask in asks.items()}
    right = [label for label, ask in asks.items() if certainty(known, ask) == sought]
    look = "look_hard" if right and takes_counting(view, *asks[right[0]]) else "look"
    text, hint = narrator.say(f"{section}.question"), narrator.say(f"{section}.{look}")
    argument = argument_for(view, asks[right[0]], narrator) if right else None
    return arguing(explained(text, whys, right, hint, narrator), argument)


def who_holds(view: View, rank: str, narrator: Narrator, sought: str) -> Question:
    """Which other player `MUST` have this rank, or which `CANT`? The answer may be `NOBODY`."""
    section, known = "puzzle_must" if sought == MUST else "puzzle_cannot", certainties(view)

    def say(key: str) -> str:
        return narrator.say(f"{section}.{key}", wanted=plural(rank), a_wanted=one(rank))

    spots = {name: (seat, rank) for seat, name in enumerate(narrator.names) if seat != view.seat}
    whys = {name: _why(view, spot, narrator, section, sought) for name, spot in spots.items()}
    right = [name for name, spot in spots.items() if certainty(known, spot) == sought]
    if right:
        whys[NOBODY] = Explanation(say("somebody"), ())
    else:  # The player with the most history is the one who looked certain.
        grounds = (explain_whether(view, *spot, narrator) for spot in spots.values())
        text, moves = max(grounds, key=lambda it: len(it.moves))
        whys[NOBODY] = Explanation(f"{say('nobody')} {text}", moves)
    look = "look_hard" if right and takes_counting(view, *spots[right[0]]) else "look"
    asked = explained(say("question"), whys, right or [NOBODY], say(look), narrator)
    return arguing(asked, argument_for(view, spots[right[0]], narrator) if right else None)


def _why(view: View, spot: Spot, narrator: Narrator, section: str, sought: str) -> Explanation:
    key = {sought: "right", MAYBE: "unsure"}.get(certainty(certainties(view), spot), "opposite")
    grounds, moves = explain_whether(view, *spot, narrator)
    return Explanation(f"{about(f'{section}.{key}', spot, narrator)} {grounds}".strip(), moves)
