"""The review's findings in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...deduction import has_odds
from ...deduction.percent import chance
from ...engine import Rule, View
from ...engine import events as ev
from ...render.inspector import LogLine, cited_lines
from ...render.narration import Narrator
from ...render.reasons import Explanation, explain_whether
from .findings import Finding, in_public, moments, outlook, shown_by, totals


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
    return " ".join(_say(key, finding, narrator) for key in keys)


def notes(view: View, finding: Finding, narrator: Narrator) -> Iterator[Note]:
    own, before = finding.own, view.at(finding.own.start)

    def note(tone: str, key: str, *texts: str, why: Explanation | None = None) -> Note:
        text = " ".join(filter(None, (*texts, why and why.text)))
        earlier = [move for move in why.moves if move < own.move] if why else []
        title = _say(f"{key}_title", finding, narrator)
        return Note(tone, title, text, cited_lines(before.events, earlier, narrator))

    def say(key: str) -> str:
        return _say(key, finding, narrator)

    tone = "look" if finding.slip else "plain"
    why = explain_whether(before, *own.ask, narrator)
    if finding.expert_too:
        yield note("good", "expert_too", say("expert_too"))
    if sure := finding.passed_over:
        wanted = view.rules.asking.name(sure.wanted)
        ask = narrator.say("review.sure_ask", None, sure.target, wanted=wanted)
        yield note(tone, "passed_over", ask, why=explain_whether(before, *sure, narrator))
    if finding.all_hopeless:
        yield note("plain", "all_hopeless", say("all_hopeless"), why=why)
    elif finding.telling:
        yield note("plain", "telling", say("telling"), why=why)
    elif finding.hopeless:
        yield note(tone, "hopeless", why=why)
    elif finding.sure:
        yield note("good", "sure", why=why)
    elif finding.surprising:
        key = "lucky" if finding.caught else "unlucky"
        yield note("good" if finding.caught else "plain", key, say(key), why=why)
    else:
        yield note(
            "plain", "unsettled" if finding.chance is None else outlook(finding.chance), why=why
        )
    if finding.lucky_draw is not None and finding.lucky_draw < 1:
        share = chance(finding.lucky_draw, finding.exact)
        key = "lucky_draw" if finding.drew_by_luck else "likely_draw"
        yield note("good", key, _say("lucky_draw", finding, narrator, draw=share))
    yield _giveaway(view, finding, narrator)


def _giveaway(view: View, finding: Finding, narrator: Narrator) -> Note:
    assert view.seat is not None
    own, rules = finding.own, view.rules
    shown = shown_by(rules, own.ask)
    if not finding.holds_on:
        return Note("plain", narrator.say("review.kept_title"), narrator.say("review.booked"))
    if not finding.gave_away and narrator.family.subject == "card":
        return Note("plain", narrator.say("review.told_title"), _say("told", finding, narrator))
    if not finding.gave_away:
        text = narrator.say("review.known", a_wanted=narrator.family.one(shown))
        return Note("plain", narrator.say("review.kept_title"), text)
    why = explain_whether(in_public(view, own.end), view.seat, shown, narrator)
    text, later = f"{narrator.say('review.gave_away')} {why.text}", []
    if taken := finding.taken:
        cards = narrator.family.several(taken.cards, shown)
        text += " " + narrator.say("review.taken", taken.player, move=taken.move, cards=cards)
        later.append(taken.move)
    cited = cited_lines(view.events, {*why.moves, *later} - {own.move}, narrator)
    return Note("plain", narrator.say("review.gave_away_title"), text, cited)


def summary(view: View, findings: Sequence[Finding], narrator: Narrator) -> list[str]:
    if not findings:
        return [narrator.say("review.no_asks", view.seat), *_claims(view, narrator)]
    total, slips = totals(findings), sum(finding.slip for finding in findings)
    sure = sum(finding.sure for finding in findings)
    play = [narrator.say(f"review.sure_{_amount(sure)}", view.seat, count=sure)] if sure else []
    play.append(narrator.say(f"review.slips_{_amount(slips)}", count=slips))
    score = [narrator.say("review.totals", caught=total.caught, asks=len(findings))]
    if has_odds(view.rules):
        score.append(narrator.say("review.expected", expected=f"{total.expected:.1f}"))
        score.append(narrator.say(f"review.luck_{total.luck}"))
    return [" ".join(play), " ".join(score), *_claims(view, narrator)]


def _claims(view: View, narrator: Narrator) -> list[str]:
    made = [it.rule for it in view.events if type(it) is ev.Settled and it.player == view.seat]
    right = made.count(Rule.RIGHT_CLAIM)
    return [narrator.say("review.claims", right=right, claims=len(made))] if made else []


def highlights(findings: Sequence[Finding], narrator: Narrator) -> list[tuple[Finding, str]]:
    return [(found, _say(f"{kind}_title", found, narrator)) for kind, found in moments(findings)]


def _amount(count: int) -> str:
    return ("none", "one", "many")[min(count, 2)]


def _say(key: str, finding: Finding, narrator: Narrator, **facts: str) -> str:
    family, wanted = narrator.family, finding.own.ask.wanted
    return narrator.say(
        f"review.{key}",
        None,
        None,
        a_wanted=family.one(wanted),
        cards=family.several(finding.caught, wanted),
        chance="" if finding.chance is None else chance(finding.chance, finding.exact),
        **facts,
    )
