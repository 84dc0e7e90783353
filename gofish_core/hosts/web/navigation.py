"""Gives a notebook's page its words, title, top bar, Next button, tiles, map and Present button."""

import re
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ...locale.notebooks import looked_up, prose
from ...render.narration import phrases
from .. import course
from ..course import Course, Entry, Link, links_in, listed_links, tags
from ..tutorial import DOORS, INDEX, KIT, LEARN, OWN_LESSON
from .doors import drawing

_HEADING = re.compile(r"\A\s*#[ \t].*")
_ANY_HEADING = re.compile(r"^#+ (.*\S)", re.MULTILINE)


def add(notebook: NotebookNode, path: Path, root: Path) -> None:
    """Change the notebook at `path` for its page. `masthead.html.j2` draws `metadata.masthead`.

    Its course is that of the nearest folder with an index, going up no further than `root`.
    """
    folders = [it for it in path.parents if it.is_relative_to(root)]
    folder = next((it for it in folders if (it / INDEX).is_file()), path.parent)
    whole, file = course.read(folder), path.relative_to(folder).as_posix()
    entry = course.describe(file, notebook)
    notebook.metadata["title"] = looked_up(str(notebook.metadata.get("title", entry.title)))
    _draw_plan(notebook, _up(file))  # From the English, since its links pass between languages.
    _translate(notebook)
    onward = _lead_on(notebook, entry, whole)
    _draw_front(notebook, whole, _up(file))
    _draw_tiles(notebook, entry, whole)
    _draw_map(notebook, entry, whole, folder)
    notebook.metadata["masthead"] = {
        "title": entry.title,
        "words": phrases()["bar"],
        "is_lesson": any(it.file == file for it in whole.lessons),
        **_bar(file, whole, _take_heading(notebook)),
        "onward": onward and onward._asdict(),
    }


def _translate(notebook: NotebookNode) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and "english" not in tags(cell):
            english, cell.source = cell.source, prose(cell.source)
            # A heading's id is its words, and links to it name the English.
            gone = (it for it in _ANY_HEADING.findall(english) if f"# {it}" not in cell.source)
            cell.metadata["anchors"] = [it.replace(" ", "-") for it in gone]


def _take_heading(notebook: NotebookNode) -> list[Link]:
    """Remove what the top bar stands for, and return the links that its author put there."""
    if not notebook.cells or (first := notebook.cells[0]).cell_type != "markdown":
        return []
    is_masthead = "masthead" in tags(first)
    links = links_in(first.source) if is_masthead else []
    first.source = "" if is_masthead else _HEADING.sub("", first.source)
    if not first.source.strip():
        first.cell_type = "raw"
    return links


def _up(file: str) -> str:
    return "../" * file.count("/")


def _bar(file: str, whole: Course, own: list[Link]) -> dict[str, object]:
    up = _up(file)
    doors = {name: it for name, it in DOORS.items() if it in whole.entries}
    if "learn" not in doors and whole.lessons and INDEX in whole.entries:
        doors = {"learn": INDEX, **doors}
    behind = _door_to(file, whole)
    known = {up + it for it in (INDEX, *doors.values(), *(it.file for it in whole.listed))}
    return {
        "home": up + INDEX if INDEX in whole.entries else None,
        "doors": [
            {
                "label": phrases()["bar"][name],
                "address": up + page,
                "art": str(drawing.art(name)),
                "current": "page" if page == file else "true" if name == behind else None,
            }
            for name, page in doors.items()
        ],
        "own": [link._asdict() for link in own if link.file not in known],
    }


def _door_to(file: str, whole: Course) -> str | None:
    """The door that leads on to a page which is not itself a door. Pupils come by none."""
    if file in (INDEX, OWN_LESSON, *DOORS.values()):
        return None
    if any(it.file == file for it in whole.lessons):
        return "learn"
    leading_here = {it.file for it in whole.entries.values() if file in it.links}
    if KIT in leading_here or any(it.file == file for it in whole.tools):
        return "teach"
    return "learn" if INDEX in leading_here else None


def _lead_on(notebook: NotebookNode, entry: Entry, whole: Course) -> Link | None:
    """Point a lesson's Next button at what follows it, and return that link if it is new."""
    following = whole.after(entry.file)
    if not following or not (entry.is_tagged or following.is_tagged):
        return None
    cell = next((it for it in reversed(notebook.cells) if "next" in tags(it)), None)
    written = links_in(cell.source) if cell else []
    listed = {INDEX, *(it.file for it in whole.listed)}
    own_ways = (whole.entries.keys() - listed) | {following.file, None}
    if len(written) > 1 or any(link.file in own_ways for link in written):
        return None
    cell = cell or _appended(notebook, "next")
    onward = Link(phrases()["bar"]["next"].format(title=following.title), quote(following.file))
    cell.source = _markdown(onward)
    return onward


def _tagged(notebook: NotebookNode, tag: str) -> list[NotebookNode]:
    return [it for it in notebook.cells if it.cell_type == "markdown" and tag in tags(it)]


def _appended(notebook: NotebookNode, tag: str) -> NotebookNode:
    cell: NotebookNode = new_markdown_cell(metadata={"tags": [tag]})  # type: ignore[no-untyped-call]
    notebook.cells.append(cell)
    return cell


def _draw(cell: NotebookNode, html: str) -> None:
    """The picture stands for all of the cell but its heading."""
    heading = cell.source.strip().partition("\n")[0]
    cell.source = heading if heading.startswith("#") else ""
    cell.metadata["picture"] = html


def _draw_front(notebook: NotebookNode, whole: Course, up: str) -> None:
    for cell in _tagged(notebook, "start"):
        headline = cell.source.strip().partition("\n")[0]
        if links := links_in(cell.source):
            ways = [drawing.DoorTile(*it) for it in listed_links(cell.source) if it[0] != links[0]]
            cell.source = ""
            words = headline.lstrip("# ") if headline.startswith("#") else ""
            map_page = LEARN if LEARN in whole.entries else ""
            _draw(cell, drawing.front(words, links[0], ways, whole.lessons, up, map_page))


def _draw_tiles(notebook: NotebookNode, entry: Entry, whole: Course) -> None:
    """The kit, or else the index, also gets a tile for each tool that it doesn't link to."""
    is_toolbox = entry.file == (KIT if KIT in whole.entries else INDEX)
    tools = [it for it in whole.tools if is_toolbox and it.file not in {*entry.links, entry.file}]
    extra = [(Link(it.title, quote(it.file)), it.summary) for it in tools]
    for cell in _tagged(notebook, "tiles") or ([_appended(notebook, "tiles")] if extra else []):
        _draw(
            cell, drawing.tiles([drawing.DoorTile(*it) for it in listed_links(cell.source) + extra])
        )
        extra = []


def _draw_map(notebook: NotebookNode, entry: Entry, whole: Course, folder: Path) -> None:
    """In a folder with no Learn page, the index has the map unless it links to every lesson."""
    cells = _tagged(notebook, "contents")
    hides_a_lesson = any(it.file not in entry.links for it in whole.lessons)
    if not cells and entry.file == INDEX and LEARN not in whole.entries and hides_a_lesson:
        cells = [_appended(notebook, "contents")]
    if cells and whole.lessons:
        has_play = DOORS["play"] in whole.entries
        _draw(cells[0], drawing.course_map(whole.lessons, folder, _up(entry.file), has_play))


def _draw_plan(notebook: NotebookNode, up: str) -> None:
    for top in _tagged(notebook, "present")[:1]:
        from . import plans  # Only a plan needs the lessons' code.

        top.metadata["picture"] = plans.buttons(notebook, top, up)


def _markdown(link: Link) -> str:
    return f'<a href="{link.address}">{_literal(link.label)}</a>'


def _literal(text: str) -> str:
    """Text that Markdown, HTML and MathJax's `$` all leave as it is."""
    return re.sub(r"[^\w ]|_", lambda it: f"&#{ord(it[0])};", " ".join(text.split()))
