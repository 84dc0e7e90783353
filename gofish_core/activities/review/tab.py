"""The Review tab: a whole game at a glance, or one ask."""

from markupsafe import Markup

from ...render.narration import Narrator
from ...render.templating import render
from . import notes, verdicts
from .curve import curve
from .findings import OwnAsk
from .study import Study


def headline(study: Study, narrator: Narrator) -> notes.Note | None:
    """The verdict on the game, once no more work is due."""
    if not study.asks:
        return notes.Note("plain", narrator.say("review.no_asks", study.view.seat), "")
    if study.done < len(study.asks):
        return None
    if study.covered:
        return verdicts.of_game(study.swings, narrator)
    return notes.score(study.view, list(study.findings.values()), narrator)


def summary_html(study: Study, narrator: Narrator) -> Markup:
    view, swings, verdict = study.view, study.swings, headline(study, narrator)
    assert view.seat is not None
    if study.covered:
        moments = [(own, verdicts.cost(study.choices[own], narrator)) for own in study.marked]
    else:
        moments = notes.highlights(study.findings.values(), narrator)
    return render(
        "review/summary",
        narrator=narrator,
        study=study,
        verdict=verdict,
        chart=curve(swings, None, narrator) if swings else "",
        terms=verdicts.terms(swings, narrator) if swings else [],
        assumption=verdicts.assumption(swings, view.seat, narrator) if swings else "",
        moments=moments,
        claims=notes.claims(view, narrator),
    )


def ask_html(study: Study, own: OwnAsk, comparison: Markup, narrator: Narrator) -> Markup:
    choice, finding, swings = study.choices.get(own), study.findings.get(own), study.swings
    return render(
        "review/ask",
        narrator=narrator,
        study=study,
        own=own,
        verdict=verdicts.of_ask(choice, narrator) if choice else None,
        chart=curve(swings, own, narrator) if swings else "",
        terms=verdicts.terms([swings[study.asks.index(own)]], narrator) if swings else [],
        comparison=comparison,
        notes=list(notes.notes(study.view, finding, narrator)) if finding else [],
    )
