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
from .findings import Finding, OwnAsk, in_public, shown_by

MOMENTS = 4


class Note(NamedTuple):
    tone: str  # "good", "look" or "plain"
    title: str
    text: str
    cited: Sequence[LogLine] = ()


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
        return Note(
            "plain", narrator.say(f"review.{key}_title"), joined(" ", (*texts, why.text)), cited
        )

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
    if finding.gave_away:
        yield _giveaway(view, finding, narrator)


def _giveaway(view: View, finding: Finding, narrator: Narrator) -> Note:
    assert view.seat is not None
    own, rules = finding.own, view.rules
    shown = shown_by(rules, own.ask)
    why = explain_whether(in_public(view, own.end), view.seat, shown, narrator)
    text, later = f"{narrator.say('review.gave_away')} {why.text}", []
    if taken := finding.taken:
        cards = narrator.family.several(taken.cards, shown)
        text += " " + narrator.say("review.taken", taken.player, move=taken.move, cards=cards)
        later.append(taken.move)
    cited = cited_lines(view.events, {*why.moves, *later} - {own.move}, narrator)
    return Note("plain", narrator.say("review.gave_away_title"), text, cited)


def score(view: View, findings: Sequence[Finding], narrator: Narrator) -> Note:
    """What can be said of a game whose chances of winning aren't known."""
    caught, sure = sum(bool(it.caught) for it in findings), sum(it.sure for it in findings)
    title = narrator.say("review.totals", caught=caught, asks=len(findings))
    text = narrator.say("review.sure", view.seat, count=sure) if sure else ""
    return Note("plain", title, text)


def claims(view: View, narrator: Narrator) -> str:
    made = [it.rule for it in view.events if type(it) is ev.Settled and it.player == view.seat]
    right = made.count(Rule.RIGHT_CLAIM)
    return narrator.say("review.claims", right=right, claims=len(made)) if made else ""


def highlights(findings: Iterable[Finding], narrator: Narrator) -> list[tuple[OwnAsk, str]]:
    """The last few asks that were certainly not the way to catch cards."""
    titled = [
        (
            it.own,
            narrator.say("review.passed_over_title" if it.passed_over else "review.hopeless_title"),
        )
        for it in findings
        if it.passed_over or it.wasted
    ]
    return sorted(titled)[-MOMENTS:]


def _say(key: str, finding: Finding, narrator: Narrator) -> str:
    family, wanted = narrator.family, finding.own.ask.wanted
    return narrator.say(
        f"review.{key}",
        None,
        None,
        a_wanted=family.one(wanted),
        cards=family.several(finding.caught, wanted),
        chance="" if finding.chance is None else chance(finding.chance, finding.exact),
    )
