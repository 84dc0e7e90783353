"""Reads a lesson plan's cells as a lesson, so that its text is its notes and needs no kernel.

A cell tagged `step:NOTEBOOK/NAME` shows that step of the course. Its `###` heading names the
slide, apart from a time in italics, and its `####` heading is the slide's words. Both stay
as the notebook has them, for each reader's page to look up. The notes are in the language spoken.
Each tag `homework:NOTEBOOK/NAME` adds that step to the plan's homework.
"""

import re
import zlib

from bs4 import Tag
from nbformat import NotebookNode

from ...activities import links
from ...activities.builder.addresses import builder_link
from ...activities.homework.addresses import setting_link
from ...activities.library.shipped import shipped
from ...activities.notes.window import notes_button
from ...activities.own_lesson.own_lesson import KEY, NOTEBOOK, OwnLesson
from ...activities.own_lesson.own_step import MAX_NOTES, OwnStep, Shipped
from ...activities.present.link import presenting
from ...activities.sheets.addresses import pack_link
from ...engine import Refusal
from ...locale.notebooks import prose
from ...render.narration import phrases
from ..course import parsed, tags
from .doors import drawing

_TAG = re.compile(r"\s*(\w+)\s*:\s*([^/]*?)(?:\.ipynb)?\s*(?:/\s*(.*?)\s*)?", re.IGNORECASE)


def _sources(cell: NotebookNode, kind: str) -> list[Shipped]:
    if cell.cell_type != "markdown" or "coders" in tags(cell):
        return []
    found = filter(None, map(_TAG.fullmatch, tags(cell)))
    return [Shipped(it[2].lower(), it[3] or "") for it in found if it[1].lower() == kind]


def source_of(cell: NotebookNode) -> Shipped | None:
    """JupyterLab adds a tag after the others, so the last is the one that its author meant."""
    return next(reversed(_sources(cell, "step")), None)


def lesson_in(notebook: NotebookNode, top: NotebookNode) -> OwnLesson:
    """Numbers the steps' cells, for `markdown.html.j2`. `top` has the title.

    Raises `Refusal`, which names the step at fault.
    """
    title = _text(parsed(top.source).find(["h1", "h2"]))
    sourced = [(cell, source) for cell in notebook.cells if (source := source_of(cell))]
    # With this in each id, the notes of one plan never follow the slides of another.
    mark = f"{zlib.crc32(repr([source for _, source in sourced]).encode()):08x}"[:5]
    for number, (cell, _) in enumerate(sourced, 1):
        cell.metadata["note"] = {"id": f"{mark}{number}", "number": number}
    return OwnLesson(title, tuple(_step(*it) for it in sourced))


def homework_in(notebook: NotebookNode, title: str) -> OwnLesson:
    """Raises `Refusal` if the course lacks one of its steps."""
    sources = [it for cell in notebook.cells for it in _sources(cell, "homework")]
    for source in sources:
        if not shipped().item(*source):
            raise Refusal.as_is(phrases()["plan"]["unknown_homework"].format(name="/".join(source)))
    steps = (OwnStep(f"h{number}", it, ours=True) for number, it in enumerate(sources, 1))
    return OwnLesson(title, tuple(steps))


def buttons(notebook: NotebookNode, top: NotebookNode, up: str) -> str:
    """Or else why the plan can't be presented. `up` leads to the course's folder."""
    try:
        own = lesson_in(notebook, top)
        homework = homework_in(notebook, own.title)
    except Refusal as refusal:
        return drawing.plan_buttons(flaw=str(refusal))
    if not own.steps:
        return drawing.plan_buttons(flaw=phrases()["plan"]["no_steps"])
    slides = f"{NOTEBOOK}#{KEY}={links.pack(presenting(own.for_pupils().to_data()))}"
    copy = builder_link(own.as_written())
    addresses = {"present": slides, "edit": copy}
    if homework.steps:
        addresses |= {"pack": pack_link(own, homework), "homework": setting_link(homework)}
    ways = {name: up + address for name, address in addresses.items()}
    return drawing.plan_buttons(**ways, notes_button=notes_button())


def _step(cell: NotebookNode, source: Shipped) -> OwnStep:
    note = cell.metadata["note"]
    try:
        if not shipped().item(*source):
            raise Refusal.as_is(phrases()["plan"]["unknown"].format(name="/".join(source)))
        name, words, _ = _parts(cell.source)
        notes = _parts(prose(cell.source))[2]
        return OwnStep(note["id"], source, name=name, words=words, notes=notes, ours=True)
    except Refusal as refusal:
        flaw = phrases()["plan"]["flaw"].format(number=note["number"], cause=refusal)
        raise Refusal.as_is(flaw) from refusal


def _parts(markdown: str) -> tuple[str, str, str]:
    """A slide's name, words and notes."""
    page = parsed(markdown)
    time = page.h3.em.extract() if page.h3 and page.h3.em else None
    name, words = (_text(it and it.extract()) for it in (page.h3, page.h4))
    for row in page.select("tr"):
        row.replace_with(" | ".join(map(_text, row.select("th, td"))))
    lines = filter(str.strip, [_text(time), *page.get_text().splitlines()])
    # Only the builder's copy is cut: the plan's page and its window have all of the notes.
    notes = "\n".join(lines)
    return name, words, notes if len(notes) <= MAX_NOTES else f"{notes[: MAX_NOTES - 1]}…"


def _text(element: Tag | None) -> str:
    return " ".join(element.get_text().split()) if element else ""
