"""What a tap on a square of the grid says: its figure, the plain count, and the reasons."""

from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from ...deduction import Cause, Certainties, Odds, can_infer, has_odds, percent
from ...engine import View
from ...locale import gettext, ngettext
from ...locale.direction import joined
from ...render.inspector import LogLine, cited_lines
from ...render.knowledge import OCEAN, share_of
from ...render.narration import Narrator, listed
from ...render.reasons import cases_html, explain_cell
from .ready_odds import Square, ready_difference

MOST_CITED = 3  # of the asks that weren't made: the latest


class Why(NamedTuple):
    headline: str
    weighed: str  # why the figure is not the plain count
    text: str  # what the rules prove
    cited: list[LogLine]
    cases: Markup = Markup()


class Weighed(NamedTuple):
    text: str = ""
    moves: tuple[int, ...] = ()


def why(view: View, odds: Odds | Certainties, square: Square, narrator: Narrator) -> Why:
    player, rank = square
    reason, a_wanted = explain_cell(view, player, rank, narrator), narrator.family.one(rank)
    choices = weighed(view, square, narrator)
    cited = cited_lines(view.events, (*reason.moves, *choices.moves), narrator)
    if isinstance(odds, Certainties):
        kind = "has" if odds.least(player, rank) else "open" if odds.most(player, rank) else "lacks"
        headline = narrator.say(f"knowledge.sure_{kind}", player, a_wanted=a_wanted)
        return Why(headline, "", reason.text, cited)
    share = share_of(odds, player, rank)
    chance = percent.chance(share, odds.exact)
    if isinstance(share, Fraction) and 1 < share.denominator < 1000:
        chance = gettext("{fraction}, or {percent}", fraction=share, percent=chance)
    if player == OCEAN:
        headline = narrator.say("knowledge.next_is", a_wanted=a_wanted, chance=chance)
        return Why(headline, choices.text, reason.text, cited)
    headline = narrator.say("knowledge.holds", player, a_wanted=a_wanted, chance=chance)
    # The ways add up to the count, so they wait until the page can say how that differs.
    listable = 0 < share < 1 and (odds.exact or ready_difference(view, square))
    cases = cases_html(view, player, rank, narrator) if listable else Markup()
    if cases and choices.text:
        title = narrator.say("knowledge.count_alone")
        cases = Markup('<h4 class="gf-count-alone">{}</h4>{}').format(title, cases)
    return Why(headline, choices.text, reason.text, cited, cases)


def weighed(view: View, square: Square, narrator: Narrator) -> Weighed:
    """Nothing until a chore has compared the two figures, and nothing if they agree."""
    found = ready_difference(view, square)
    if found is None or found.cause is Cause.NONE:
        return Weighed()
    player, rank = square
    counted = percent.chance(found.counted, isinstance(found.counted, Fraction))
    sentences = [narrator.say("weighed.counted", chance=counted)]
    if found.cause is Cause.ALL_ASKS:
        return Weighed(joined(" ", [*sentences, narrator.say("weighed.all_asks")]))
    moves, wanted = found.moves[-MOST_CITED:], found.other_rank or rank
    numbers = listed([str(move) for move in moves])
    facts = {
        "moves": ngettext("move {numbers}", "moves {numbers}", len(moves), numbers=numbers),
        "a_wanted": narrator.family.one(wanted),
        "wanted": narrator.family.many(wanted),
    }
    chooser = player if found.other is None else found.other
    key = "unasked" if found.cause is Cause.UNASKED else "untaken"
    sentences.append(narrator.say(f"weighed.{key}", chooser, found.holder, **facts))
    if found.cause in (Cause.NOT_ELSEWHERE, Cause.OTHER_RANKS):
        sentences.append(narrator.say("weighed.so", player, a_wanted=narrator.family.one(rank)))
    return Weighed(joined(" ", sentences), moves)


def footnote(view: View, exact: bool, narrator: Narrator) -> str:
    """What kind of figure the grid shows, where that needs saying."""
    if not has_odds(view.rules):
        return narrator.say("knowledge.no_odds")
    notes = {"only_counted": not can_infer(view.rules), "about": not exact}
    return joined(" ", [narrator.say(f"knowledge.{key}") for key in notes if notes[key]])
