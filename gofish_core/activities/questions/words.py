"""What may fairly be said of an analysis."""

from functools import partial
from typing import TYPE_CHECKING

from ...engine import Ask, View
from ...locale.late import late
from ...render.narration import Narrator

if TYPE_CHECKING:
    from ...analysis import Analysis


def about(key: str, ask: Ask, view: View, narrator: Narrator, **facts: object) -> str:
    return narrator.say(key, view.seat, ask.target, **narrator.family.facts(ask.wanted), **facts)


def named(ask: Ask, view: View, narrator: Narrator) -> str:
    """'Kings' or, where there is a choice of players, 'Bo for Kings'."""
    key = "advice.name" if len(view.opponents) == 1 else "advice.name_in_full"
    return about(key, ask, view, narrator)


def labelled(view: View, narrator: Narrator) -> dict[str, Ask]:
    """The legal asks, by the labels on their buttons."""
    return {late(partial(named, ask, view, narrator)): ask for ask in view.legal_asks()}


def verdict(analysis: "Analysis", narrator: Narrator) -> str:
    best, asks = analysis.best, analysis.asks
    if len(asks) == 1:
        return narrator.say("advice.only")
    if analysis.top is None:
        return narrator.say("advice.no_verdict")
    if not analysis.final:
        return narrator.say("advice.narrowing")
    if len(best) == 1:
        return about("advice.winner", best[0], analysis.view, narrator)
    how_many = "all" if len(best) == len(asks) else "some"
    return narrator.say(f"advice.{how_many}_{analysis.method}", count=len(best))


def assumption(analysis: "Analysis", narrator: Narrator) -> str:
    view = analysis.view
    basis = "likely" if analysis.solved and not analysis.exact else analysis.method
    return narrator.say(
        f"advice.assumes_{basis}", view.seat, view.opponents[0], deals=analysis.deals
    )
