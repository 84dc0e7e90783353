"""The Review tab: a whole game at a glance, or one ask."""

from collections.abc import Iterator

from markupsafe import Markup

from ...bots.coaching import covers
from ...deduction.percent import chance
from ...locale import gettext
from ...locale.direction import joined
from ...render.inspector import cited_lines
from ...render.narration import Narrator
from ...render.templating import render
from ..questions import why, words
from . import notes
from .curve import curve
from .findings import OwnAsk
from .habits import Habit, Moment
from .notes import Note
from .study import Study
from .weighed import WORTH_A_MARK, WeighedAsk

FEW_CHOICES = 4  # with fewer, a habit has hardly had the chance to show


def summary_html(study: Study, narrator: Narrator) -> Markup:
    costs = {own: round(100 * study.choices[own].cost(own.ask)) for own in study.marked}
    marked = [(own, narrator.say("review.cost", count=cost)) for own, cost in costs.items()]
    moments = marked if study.covered else notes.highlights(study.findings.values(), narrator)
    return render(
        "review/summary",
        narrator=narrator,
        study=study,
        opening=opening(study, narrator),
        chart=curve(study, None, narrator),
        moments=moments if study.done else [],
    )


def opening(study: Study, narrator: Narrator) -> list[Note]:
    """One thing done well and one to change, or what is true instead. Empty until it is known."""
    seat = study.view.seat
    if not study.asks:
        return [Note("plain", narrator.say("review.no_asks", seat), "")]
    if study.opening is None:
        return []

    well, habit = (
        it
        and _idea(it, kind, narrator)._replace(
            detail=narrator.say(f"review.{kind}_times", seat, count=it.times), moves=[*it.moments]
        )
        for kind, it in study.opening._asdict().items()
    )
    return [well or notes.score(study.view, narrator), habit or _no_habit(study, narrator)]


def _no_habit(study: Study, narrator: Narrator) -> Note:
    view = study.view
    choices = sum(len(view.at(own.start).legal_asks()) > 1 for own in study.asks)
    key = "no_habit" if study.habits.missed else "faultless"
    if not (study.covered and covers(view.rules)):
        key = "untested"
    elif choices < FEW_CHOICES:
        key = "short" if choices else "no_choice"
    title = narrator.say(f"review.{key}_title")
    return Note("plain", title, narrator.say(f"review.{key}", view.seat))


def puzzle_html(habit: Habit | None, narrator: Narrator) -> Markup:
    shown = [_idea(habit, "to_change", narrator)] if habit else []
    hint = narrator.say("review.puzzle_hidden")
    return render("review/ask", narrator=narrator, notes=shown, comparison="", chart="", aside=hint)


def ask_html(study: Study, own: OwnAsk, comparison: Markup, narrator: Narrator) -> Markup:
    found = study.findings.get(own)
    certain = notes.notes(study.view, found, narrator) if found else ()
    return render(
        "review/ask",
        narrator=narrator,
        notes=list(_verdicts(study, own, narrator) if study.covered else certain),
        comparison=comparison,
        chart=curve(study, own, narrator),
        aside="" if study.covered else narrator.say("review.unknown"),
    )


def evidence(moment: Moment, choice: WeighedAsk, narrator: Narrator) -> why.Reason:
    reason = why.of_idea(choice.analysis, moment.evidence, narrator)
    assert reason, "A habit shows only the moves whose evidence holds."
    return reason


def _verdicts(study: Study, own: OwnAsk, narrator: Narrator) -> Iterator[Note]:
    """What the review adds to the comparison: the move's part in a habit, or else its mark."""
    if (choice := study.choices.get(own)) is None:
        return
    view, exact = choice.analysis.view, choice.analysis.exact
    for kind, habit in study.opening._asdict().items() if study.opening else ():
        if habit and (moment := habit.moments.get(own)):
            reason = evidence(moment, choice, narrator)
            instead = words.about("review.instead", moment.better, view, narrator)
            texts = [reason.text] if moment.better == own.ask else [instead, reason.text]
            if kind == "to_change" and choice.cost(own.ask) < WORTH_A_MARK:
                texts.append(narrator.say("review.adds_up"))
            cited = cited_lines(view.events, reason.moves, narrator)
            yield _idea(habit, kind, narrator)._replace(detail=joined(" ", texts), cited=cited)
            return
    if choice.marked:
        made, wins = (chance(choice.wins(it), exact) for it in (own.ask, choice.better))
        text = words.about("review.beaten", choice.better, view, narrator, own=made, wins=wins)
        yield Note("look", narrator.say("review.beaten_title"), text)
    elif choice.final and own.ask in choice.trailing:
        yield Note("plain", narrator.say("review.fluke_title"), narrator.say("review.fluke"))


def _idea(habit: Habit, kind: str, narrator: Narrator) -> Note:
    idea, heading = habit.idea, narrator.say(f"review.{kind}")
    name, sentence = gettext(idea.name), gettext(idea.sentence)
    return Note(
        "good" if kind == "done_well" else "look",
        name,
        sentence,
        kind=heading,
        picture=idea.picture,
    )
