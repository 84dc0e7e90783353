"""Draws the form for a step."""

from markupsafe import Markup

from ...engine.card_names import plural
from ...locale.notebooks import looked_up
from ...render.narration import saying
from ...render.sight import EVERYTHING, SPECTATOR
from ...render.templating import render
from ..desk.prediction import answers
from ..library.step_position import StepPosition
from ..own_lesson.own_step import Kind, OwnStep
from ..shorthand import recap
from .sketch import picture, sketch
from .step_form import ABOUT_A_CELL, StepForm, spot_name

SUGGESTED = 4

Options = list[tuple[str, str]]
say = saying("builder")


def step_page(form: StepForm, number: int, problem: str) -> Markup:
    """`problem` is why the last press of Save was refused."""
    own = isinstance(form.source, StepPosition)
    return render(
        "builder/step",
        form=form,
        number=number,
        say=say,
        own=own,
        kinds=[(it.value, say(f"kind_{it}")) for it in Kind] if own else [],
        picture=picture(form.position) if own else sketch(OwnStep("0", form.source)).picture,
        moves=recap(form.position.view, form.position.names) if own else [],
        lists=_lists(form) if own else {},
        cells=_cells(form) if own and form.kind in ABOUT_A_CELL else [],
        solution=form.solution,
        problem=problem or form.solution.problem,
    )


def _lists(form: StepForm) -> dict[str, Options]:
    """Only those that leave something to choose."""
    lists = {"shown": _moments(form), "seen_by": _viewers(form)}
    if form.kind is Kind.WATCH:
        lists["start"] = [
            (str(at), say("still") if at is None else say("from_move", move=move))
            for move, at in enumerate(form.starts, 1)
        ]
    return {name: options for name, options in lists.items() if len(options) > 1}


def _moments(form: StepForm) -> Options:
    assert isinstance(form.source, StepPosition)
    rests = [*form.move_starts, len(form.source.game.events)]
    named = {
        at: say("after_move", move=move) if move else say("after_deal")
        for move, at in enumerate(rests)
    }
    begun = sum(at < form.shown for at in rests)
    named.setdefault(form.shown, say("during_move", move=begun) if begun else say("during_deal"))
    return [(str(at), named[at]) for at in sorted(named)]


def _viewers(form: StepForm) -> Options:
    named = {SPECTATOR: say("no_hands"), EVERYTHING: say("all_hands")}
    seats = {
        seat: form.position.narrator.say("builder.one_hand", seat)
        for seat in range(len(form.position.names))
    }
    return [(str(it), (named | seats)[it]) for it in form.viewers]


def _cells(form: StepForm) -> list[tuple[str, Options]]:
    """The suggested cells and the rest, each with what the clues say of it."""
    known, names = answers(form.position.view), form.position.narrator.shown
    cells = {
        (seat, rank): say("cell", player=names[seat], wanted=plural(rank), answer=looked_up(answer))
        for (seat, rank), answer in known.items()
    }
    best = form.spots[:SUGGESTED]
    groups = {"suggested": best, "other_cells": [it for it in cells if it not in best]}
    return [(say(key), [(spot_name(it), cells[it]) for it in of]) for key, of in groups.items()]
