"""What the chances of winning say, in words: of one ask, and of a whole game."""

from collections.abc import Sequence
from typing import NamedTuple

from ...deduction.percent import chance
from ...engine import Ask
from ...render.narration import Narrator
from ..questions.best import right_asks
from .notes import Note
from .swings import Swing, WeighedAsk


class Term(NamedTuple):
    """One figure in the sum that leads from one chance of winning to another."""

    label: str
    figure: str


def points(share: float) -> int:
    return round(100 * share)


def ask_facts(choice: WeighedAsk, ask: Ask, narrator: Narrator) -> dict[str, str]:
    wanted = narrator.rules.asking.name(ask.wanted)
    return {
        "asking": narrator.say("review.asking", None, ask.target, wanted=wanted),
        "wins": chance(choice.analysis.wins(ask) or 0, choice.analysis.exact),
    }


def cost(choice: WeighedAsk, narrator: Narrator) -> str:
    key = "review.cost" if choice.analysis.exact else "review.cost_about"
    return narrator.say(key, points=points(choice.cost(choice.own.ask)))


def of_ask(choice: WeighedAsk, narrator: Narrator) -> Note:
    def note(tone: str, key: str, **facts: str) -> Note:
        title = narrator.say(f"review.{key}_title")
        return Note(tone, title, narrator.say(f"review.{key}", None, None, **facts))

    analysis = choice.analysis
    if not choice.final:
        return note("plain", "narrowing")
    if choice.marked:
        own = ask_facts(choice, choice.own.ask, narrator)["wins"]
        better = ask_facts(choice, choice.better, narrator)
        return note("look", "beaten", own=own, cost=cost(choice, narrator), **better)
    if len(analysis.asks) == 1:
        return note("plain", "only")
    if choice.own.ask not in right_asks(analysis):
        return note("plain", "fluke" if choice.own.ask in choice.trailing else "near")
    if not choice.beaten:
        return note("plain", "level")
    return note("good", "insight" if choice.insight else "best")


def of_game(swings: Sequence[Swing], narrator: Narrator) -> Note:
    """Praise takes an ask that beat the likeliest catch, and no ask that was itself beaten."""
    choices = [swing.choice for swing in swings]
    marked, insights = sum(it.marked for it in choices), sum(it.insight for it in choices)
    mattered = sum(bool(it.beaten) for it in choices)

    def counted(key: str, count: int) -> str:
        return narrator.say(f"review.{key}", count=count) if count else ""

    text = " ".join(filter(None, (counted("mattered", mattered), counted("insights", insights))))
    if marked:
        return Note("look", counted("marked", marked), text)
    if insights:
        return Note("good", narrator.say("review.praise"), text)
    if mattered:
        return Note("plain", narrator.say("review.sound"), text)
    return Note("plain", narrator.say("review.hardly_title"), narrator.say("review.hardly"))


def terms(swings: Sequence[Swing], narrator: Narrator) -> list[Term]:
    """Where these swings start, what moved the chance, and where they end. It adds up as shown."""
    start, end = points(swings[0].choice.before), points(swings[-1].reached)
    moved = {"choice": points(sum(swing.chosen for swing in swings))}
    rest = end - start - moved["choice"]
    changes = [swing for swing in swings if swing.method_changes]
    if len(changes) == len(swings):
        moved["method"] = rest
    elif changes:
        step = points(sum(swing.method_step for swing in changes))
        moved |= {"luck": rest - step, "method": step}
    else:
        moved["luck"] = rest
    signed = {key: f"{it:+}".replace("-", "−") if it else "0" for key, it in moved.items()}
    figures = {"before": f"{start}%", **signed, "after": f"{end}%"}
    return [Term(narrator.say(f"review.{key}_term"), figure) for key, figure in figures.items()]


def assumption(swings: Sequence[Swing], seat: int, narrator: Narrator) -> str:
    methods = {swing.choice.analysis.method for swing in swings}
    return narrator.say(f"review.assumes_{methods.pop() if len(methods) == 1 else 'both'}", seat)
