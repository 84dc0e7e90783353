"""What is certain about an ask, in words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...deduction.percent import chance
from ...engine import Ask, Rule, View
from ...engine import events as ev
from ...locale.direction import joined
from ...render.inspector import LogLine, cited_lines
from ...render.narration import Narrator
from ...render.reasons import explain_whether
from .findings import Finding, OwnAsk, own_asks

MOMENTS = 4


class Note(NamedTuple):
    tone: str  # "good", "look" or "plain"
    title: str
    text: str
    cited: Sequence[LogLine] = ()
    kind: str = ""  # a few words above the title
    picture: str = ""
    detail: str = ""
    moves: Sequence[OwnAsk] = ()  # to tap


def outcome(finding: Finding, narrator: Narrator) -> str:
    """The chance at the time, and what happened."""
    missed = "refused" if narrator.rules.deal == "all" else "missed"
    happened = "caught" if finding.caught else "drew" if finding.drew else missed
    keys = (happened,) if finding.chance is None else ("chance", happened)
    return joined(" ", (_say(key, finding, narrator) for key in keys))


def notes(view: View, finding: Finding, narrator: Narrator) -> Iterator[Note]:
    own, before = finding.own, view.at(finding.own.start)

    def note(key: str, *texts: str, ask: Ask = own.ask) -> Note:
        why = explain_whether(before, *ask, narrator)
        cited = cited_lines(before.events, [it for it in why.moves if it < own.move], narrator)
        title = narrator.say(f"review.{key}_title")
        return Note("plain", title, joined(" ", (*texts, why.text)), cited)

    if sure := finding.passed_over:
        wanted = view.rules.asking.name(sure.wanted)
        text = narrator.say("review.sure_ask", None, sure.target, wanted=wanted)
        yield note("passed_over", text, ask=sure)
    if finding.all_hopeless:
        yield note("all_hopeless", _say("all_hopeless", finding, narrator))
    elif finding.telling:
        yield note("telling", _say("telling", finding, narrator))
    else:
        yield note("hopeless" if finding.hopeless else "sure" if finding.sure else "open")


def score(view: View, narrator: Narrator) -> Note:
    """What can be said of any game."""
    asks = [view.events[own.start : own.end] for own in own_asks(view)]
    caught = sum(any(type(event) is ev.HandedOver for event in events) for events in asks)
    title = narrator.say("review.totals" if caught else "review.finished", view.seat, count=caught)
    made = [it.rule for it in view.events if type(it) is ev.Settled and it.player == view.seat]
    claims = narrator.say("review.claims", right=made.count(Rule.RIGHT_CLAIM), claims=len(made))
    return Note("good", title, claims if made else "")


def highlights(findings: Iterable[Finding], narrator: Narrator) -> list[tuple[OwnAsk, str]]:
    """The last few asks that were certainly not the way to catch cards."""
    poor = sorted((it for it in findings if it.passed_over or it.wasted), key=lambda it: it.own)
    keys = {it.own: "passed_over" if it.passed_over else "hopeless" for it in poor[-MOMENTS:]}
    return [(own, narrator.say(f"review.{key}_title")) for own, key in keys.items()]


def _say(key: str, finding: Finding, narrator: Narrator) -> str:
    family, wanted = narrator.family, finding.own.ask.wanted
    figure = "" if finding.chance is None else chance(finding.chance, finding.exact)
    facts = {"a_wanted": family.one(wanted), "cards": family.several(finding.caught, wanted)}
    return narrator.say(f"review.{key}", None, None, chance=figure, **facts)
