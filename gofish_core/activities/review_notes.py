"""The review's findings in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine import View
from ..engine.cards import plural
from ..render.inspector import LogLine, cited_lines
from ..render.knowledge import chance
from ..render.narration import Narrator, one, several
from ..render.reasons import Explanation, explain
from .review_findings import Finding, in_public, moments, totals


class Note(NamedTuple):
    tone: str  # "good", "look" or "plain"
    title: str
    text: str
    cited: Sequence[LogLine] = ()


def outcome(finding: Finding, narrator: Narrator) -> str:
    """The chance at the time, and what happened."""
    key = "caught" if finding.caught else "missed" if finding.lucky_draw is None else "drew"
    return _say(key, finding, narrator)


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
    why = explain(before, *own.ask, narrator)
    if finding.expert_too:
        yield note("good", "expert_too", say("expert_too"))
    if sure := finding.passed_over:
        ask = narrator.say("review.sure_ask", None, sure.target, wanted=plural(sure.wanted))
        yield note(tone, "passed_over", ask, why=explain(before, *sure, narrator))
    if finding.all_hopeless:
        yield note("plain", "all_hopeless", say("all_hopeless"), why=why)
    elif finding.hopeless:
        yield note(tone, "hopeless", why=why)
    elif finding.chance == 1:
        yield note("good", "sure", why=why)
    elif finding.surprising:
        key = "lucky" if finding.caught else "unlucky"
        yield note("good" if finding.caught else "plain", key, say(key), why=why)
    else:
        yield note("plain", "maybe", why=why)
    if finding.lucky_draw is not None and finding.lucky_draw < 1:
        share = chance(finding.lucky_draw, finding.exact)
        text = narrator.say("review.lucky_draw", a_wanted=one(own.ask.wanted), chance=share)
        yield note("good", "lucky_draw", text)
    yield _giveaway(view, finding, narrator)


def _giveaway(view: View, finding: Finding, narrator: Narrator) -> Note:
    assert view.seat is not None
    own = finding.own
    if not finding.gave_away:
        text = _say("known" if finding.holds_on else "booked", finding, narrator)
        return Note("plain", narrator.say("review.kept_title"), text)
    why = explain(in_public(view, own.end), view.seat, own.ask.wanted, narrator)
    text, later = f"{narrator.say('review.gave_away')} {why.text}", []
    if taken := finding.taken:
        cards = several(taken.cards, own.ask.wanted)
        text += " " + narrator.say("review.taken", taken.player, move=taken.move, cards=cards)
        later.append(taken.move)
    cited = cited_lines(view.events, {*why.moves, *later} - {own.move}, narrator)
    return Note("plain", narrator.say("review.gave_away_title"), text, cited)


def summary(findings: Sequence[Finding], seat: int, narrator: Narrator) -> list[str]:
    if not findings:
        return [narrator.say("review.no_asks", seat)]
    total, slips = totals(findings), sum(finding.slip for finding in findings)
    sure = sum(finding.chance == 1 for finding in findings)
    score = narrator.say(
        "review.totals", caught=total.caught, asks=len(findings), expected=f"{total.expected:.1f}"
    )
    play = [narrator.say(f"review.sure_{_amount(sure)}", seat, count=sure)] if sure else []
    play.append(narrator.say(f"review.slips_{_amount(slips)}", count=slips))
    return [" ".join(play), f"{score} {narrator.say(f'review.luck_{total.luck}')}"]


def highlights(findings: Sequence[Finding], narrator: Narrator) -> list[tuple[Finding, str]]:
    return [(found, _say(f"{kind}_title", found, narrator)) for kind, found in moments(findings)]


def _amount(count: int) -> str:
    return ("none", "one", "many")[min(count, 2)]


def _say(key: str, finding: Finding, narrator: Narrator) -> str:
    rank = finding.own.ask.wanted
    return narrator.say(
        f"review.{key}",
        wanted=plural(rank),
        a_wanted=one(rank),
        cards=several(finding.caught, rank),
        chance=chance(finding.chance, finding.exact),
    )
