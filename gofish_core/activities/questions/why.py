"""The reason for an ask, in words. Hints, verdicts, puzzles, lessons and slides all get it here."""

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from ...bots.coaching import IDEAS, Evidence, covers
from ...deduction import Chance
from ...deduction.percent import chance
from ...engine import Ask, View
from ...locale import gettext
from ...locale.direction import joined
from ...render.narration import Narrator
from . import words
from .grounds import Ground, cards_behind, from_evidence, grounds

if TYPE_CHECKING:
    from ...analysis import Analysis

# The reasons that aren't among the coach's ideas, with their pictures. Their words are in why.toml.
PICTURES = {
    "book": "book",
    "turn": "hook",
    "risk": "idea-wait",
    "miss": "idea-late",
    "last": "idea-late",
    "likelier": "idea-drawn",
    "collector": "idea-sure",
    "most_held": "idea-biggest",
    "must_fish": "hook",
    "no_catch": "idea-no",
    "figures": "crown",
    "free": "hook",
    "only": "hook",
}
# Which of an ask's pictures shows the reason. The other reasons need none.
STAKES = {
    **dict.fromkeys(("sure", "no", "late", "likelier", "untaken", "drawn", "miss"), "catch"),
    "again": "tells",
    "wait": "risk",
    "risk": "risk",
}


class Reason(NamedTuple):
    key: str  # the coach's idea, or one of `PICTURES`
    name: str
    picture: str
    moral: str  # to use in another game. It gives no answer away.
    text: str  # the evidence here, or where two asks part
    ask: Ask  # the player and the cards that `text` is about
    moves: tuple[int, ...]  # that it cites, counted from 1
    stake: str  # "catch", "tells", "risk" or empty
    gauges: dict[Ask, Chance]  # for two asks, the chance of what sets them apart


def explain(
    analysis: "Analysis", ask: Ask, narrator: Narrator, within: float = 0
) -> tuple[Reason, ...]:
    """Why this ask is good, or why another is better. The main reason is first.

    An ask that is behind by less than `within` counts as good.
    """
    return tuple(_worded(it, analysis, narrator) for it in grounds(analysis, ask, within))


def of_idea(analysis: "Analysis", seen: Evidence, narrator: Narrator) -> Reason | None:
    """One of the coach's ideas and its evidence, unless the odds or the proofs contradict it."""
    ground = from_evidence(analysis, seen)
    return _worded(ground, analysis, narrator) if ground else None


def _worded(ground: Ground, analysis: "Analysis", narrator: Narrator) -> Reason:
    key, view = ground.key, analysis.view
    if idea := IDEAS.get(key):
        name, picture, moral = gettext(idea.name), idea.picture, gettext(idea.sentence)
    else:
        name, picture = narrator.say(f"why_name.{key}"), PICTURES[key]
        moral = narrator.say(f"why_moral.{key}")
    if key in ("sure", "no", "biggest") and not _asks_for_own_rank(view, ground.ask):
        moral = narrator.say(f"why_moral.{key}")  # The coach's sentence is about ranks.
    elif key == "drawn" and not ground.since:
        moral = narrator.say("why_moral.drawn")  # The coach's sentence is about draws after a no.
    moves = (ground.since,) if ground.since else ground.moves[-1:]
    text = _text(ground, analysis, narrator)
    gauges = {}
    if ground.rival and key in ("book", "turn", "risk"):
        gauges = dict(zip((ground.ask, ground.rival), ground.chances, strict=True))
    stake = "risk" if key == "again" and not moves else STAKES.get(key, "")
    return Reason(key, name, picture, moral, text, ground.ask, moves, stake, gauges)


def _asks_for_own_rank(view: View, ask: Ask) -> bool:
    return view.rules.asking.shown_by(ask.wanted) == (ask.wanted,)


def _outnumber_the_ocean(view: View, ask: Ask) -> bool:
    """Is there only one other hand, and are more of the rank hidden than there are to draw?"""
    if len(view.opponents) > 1 or not covers(view.rules):
        return False
    return view.rules.book_size - view.count(ask.wanted) > view.ocean_size


def _text(ground: Ground, analysis: "Analysis", narrator: Narrator) -> str:
    key, ask, view = ground.key, ground.ask, analysis.view
    held = len(cards_behind(view, ask))
    exact = analysis.exact or key in ("late", "likelier")
    chances = [chance(it, exact and isinstance(it, Fraction)) for it in ground.chances]
    facts: dict[str, object] = {"move": ground.moves[-1] if ground.moves else 0}
    match key:
        case "sure" if not ground.moves and _outnumber_the_ocean(view, ask):
            key = "sure_no_room"
        case "sure" | "no" if not ground.moves:
            key += "_counted"
        case "again" if not ground.moves:
            key = "smallest"
        case "drawn" if ground.since:
            facts = {"move": ground.since, "count": len(ground.moves)}
        case "drawn":
            key, facts = "never_refused", {"count": ground.cards}
        case "biggest":
            key = "group" if _asks_for_own_rank(view, ask) else key
            group = narrator.family.several(held, ask.wanted)
            facts = {"count": view.rules.book_size - held, "group": group}
        case "turn" if ground.chances[0] == 1 and analysis.catches(ask) < 1:
            key = "turn_sure"
    text = words.about(f"why.{key}", ask, view, narrator, chance=(*chances, "")[0], **facts)
    if not (rival := ground.rival):
        return text
    if not chances:
        return joined(" ", [text, words.about("why.instead", rival, view, narrator)])
    form = "_caught" if key == "miss" else "_in_full" if len(view.opponents) > 1 else ""
    other = words.about(f"why.rival{form}", rival, view, narrator, chance=chances[1])
    return joined(" ", [text, other])
