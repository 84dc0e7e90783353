"""Writes the notebook: a cell for each deal, and one for each step."""

import json
from typing import Any

from ...engine import Ask, Game, Refusal
from ...engine.deal import dealing_order
from ...engine.rules import STANDARD
from ...locale.notebooks import looked_up
from ...render.narration import phrases
from ..activity import Download
from ..library.step_position import StepPosition
from ..own_lesson.own_lesson import OwnLesson
from ..own_lesson.own_step import Kind, OwnStep
from ..own_lesson.steps import step_of
from .quoting import Code, call, markdown, python

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_MAKERS = {Kind.WATCH: "Watch", Kind.CHOICES: "Quiz"}  # the solver makes the others

Cell = dict[str, Any]


def notebook_file(own: OwnLesson) -> Download:
    """The teacher's copy: the notes are in cells that a page leaves out."""
    says = phrases()["export"]
    if not own.steps:
        raise Refusal.as_is(says["empty"])
    cells = [
        _prose(f"# {markdown(own.heading)}\n\n[{says['home']}](index.ipynb)", "masthead", "lesson"),
        _prose(says["how"], "coders"),
        _code(_imports(own)),
    ]
    deals: dict[str, str] = {}  # each deal's variable, by its code
    variables = [Code(f"step_{number}") for number in range(1, len(own.steps) + 1)]
    for number, (variable, step) in enumerate(zip(variables, own.steps, strict=True), 1):
        lines = []
        if isinstance(position := step.source, StepPosition):
            if (deal := _arranged(position.game)) not in deals:
                deals[deal] = f"deal_{len(deals) + 1}"
                lines.append(f"{deals[deal]} = {deal}")
            asks = [call("Ask", *move) for move in position.game.moves if isinstance(move, Ask)]
            lines.append(f"game = {call(f'{deals[deal]}.play', *asks) if asks else deals[deal]}")
        lines += [f"{variable} = {_step(step)}", variable]
        heading = says["named_step" if step.name else "step"]
        heading = heading.format(number=number, name=markdown(step.name))
        cells.append(_prose(f"## {heading}\n\n{markdown(step.notes)}".strip(), "coders"))
        cells.append(_code("\n".join(lines), "preview"))
    cells += [
        _prose(says["run"], "coders"),
        _code(call("show", call("lesson", own.heading, *variables))),
        _prose(f"[{says['onward']}](index.ipynb)", "next"),
    ]
    numbered = [{"id": f"cell-{at}", **cell} for at, cell in enumerate(cells)]
    notebook = {"cells": numbered, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    filename = own.file().filename.removesuffix(".json") + ".ipynb"
    return Download(filename, json.dumps(notebook, ensure_ascii=False, indent=1) + "\n")


def _prose(source: str, *tags: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {"tags": tags}, "source": source}


def _code(source: str, *tags: str) -> Cell:
    return _prose(source, *tags) | {"cell_type": "code", "execution_count": None, "outputs": []}


def _maker(step: OwnStep) -> str:
    if isinstance(step.source, StepPosition):
        return _MAKERS.get(step.kind, "solved_step")
    return "course_step"


def _imports(own: OwnLesson) -> str:
    names = ", ".join(sorted({"lesson", "show", *map(_maker, own.steps)}))
    return f"from gofish_core import Ask, Game, Rules\nfrom gofish_core.notebook import {names}"


def _arranged(game: Game) -> Code:
    deal = game.start
    order = dealing_order(deal.hand_sizes, deal.first)
    hands = [
        " ".join(str(deal.deck[at]) for at, to in enumerate(order) if to == seat)
        for seat in range(game.players)
    ]
    return call(
        "Game.arrange",
        hands,
        ocean=python(" ".join(map(str, deal.deck[len(order) :]))),
        rules=None if game.rules == STANDARD else call("Rules", " ".join(game.rules.ranks)),
        first=deal.first or None,
    )


def _step(step: OwnStep) -> Code:
    source, maker, game = step.source, _maker(step), Code("game")
    called = {"name": step.id, "title": step.name}
    if not isinstance(source, StepPosition):
        return call(maker, *source, text=step.words, **called, hint=step.hint)
    stop = None if source.shown == len(source.game.events) else source.shown
    seen = {"names": list(source.names), "seen_by": source.seen_by, "stop": stop}
    if step.kind not in _MAKERS:
        asked = {"kind": step.kind.value, "about": step.spot}
        return call(maker, step.words, game, **asked, **seen, **called, hint=step.hint)
    return call(
        maker,
        step.words or looked_up(step_of(step).text),
        game,
        choices={it.label: it.reply for it in step.choices} or None,
        answer=[it.label for it in step.choices if it.right],
        start=source.shown if step.start is None else step.start,
        **seen,
        **called,
        hints=[step.hint] if step.hint else None,
        closed=True,
    )
