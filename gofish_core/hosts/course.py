"""The course: which notebooks of a folder are in it, and in what order. Each says so itself.

docs/lessons.md lists the tags. These are the rarer cases:

- A copy of one of the tutorial's lessons is not in the course until it has a number of its own. Nor
  is `starter.ipynb` itself. A copy of a lesson of yours is, until you take its tag off.
- A notebook with no such tag and the file name of one of the originals has that one's place.
- A `next` cell and a lesson's `then` are the way on in JupyterLab and on GitHub. On a page, both
  follow the course, unless the cell has several links or one that leads out of the course.
- Stars and the map's ticks are kept on the device by file name. In a folder with no `learn.ipynb`,
  Learn opens the index, which then has the map.
- A lesson that is also tagged `extra` is not needed for the treasure, so adding it to a course
  takes that from nobody.
- A notebook that can't be read is left out, and the terminal says so.
"""

import logging
import re
from dataclasses import dataclass, replace
from pathlib import Path
from posixpath import normpath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import mistune
import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode

from ..locale import per_language
from ..locale.notebooks import looked_up, prose
from .tutorial import INDEX, KIT, STARTER, originals

_PLACE = re.compile(r"\s*(lesson|tool)(?:[-_:\s]*(\d+(?:[.,]\d+)?))?\s*", re.IGNORECASE)
_log = logging.getLogger(__name__)


class CourseOrder(NamedTuple):
    """What a tag such as `lesson-7.5` says. Places sort in the order of the course."""

    is_tool: bool
    number: float  # infinite if the tag has none


class Link(NamedTuple):
    label: str
    address: str

    @property
    def file(self) -> str | None:
        """The file that it leads to, unless that is on another site."""
        if re.match(r"\w+:|//", self.address):
            return None
        return normpath(unquote(urlsplit(self.address).path))


@dataclass(frozen=True)
class Entry:
    """What a notebook says about itself, in the language being spoken."""

    file: str
    title: str
    summary: str
    place: CourseOrder | None
    first_cell: str | None  # its id, which a copy keeps
    links: frozenset[str]  # kept only for the index and the kit
    is_tagged: bool  # False if its place is that of the original with its name
    is_extra: bool


@dataclass(frozen=True)
class Course:
    entries: dict[str, Entry]  # of every notebook that can be read, by file

    @property
    def listed(self) -> list[Entry]:
        """The lessons in order, then the tools."""
        placed = (it for it in self.entries.values() if it.place)
        return sorted(placed, key=lambda it: (it.place, it.file))

    @property
    def lessons(self) -> list[Entry]:
        return [it for it in self.listed if it.place and not it.place.is_tool]

    @property
    def tools(self) -> list[Entry]:
        return [it for it in self.listed if it.place and it.place.is_tool]

    @property
    def published(self) -> set[str]:
        """What others may see. The folder may also hold notebooks that are not their business."""
        ours = {path.name for path in originals().glob("*.ipynb")} - {STARTER}
        linked = self.entries[INDEX].links if INDEX in self.entries else frozenset()
        return ours | linked | {it.file for it in self.listed}

    def after(self, file: str) -> Entry | None:
        """Where a lesson leads on to."""
        following = zip(self.lessons, self.listed[1:], strict=False)
        return next((then for lesson, then in following if lesson.file == file), None)


def read(folder: Path) -> Course:
    """Quick enough for every request: a notebook is read again only when it has changed."""
    ours = _entries(originals())
    marks = {(it.first_cell, it.place) for it in ours.values() if it.file != STARTER}
    entries = _entries(folder)
    for file, entry in entries.items():
        original = ours.get(file)
        if file == STARTER or (not original and (entry.first_cell, entry.place) in marks):
            # A copy of one of our lessons, perhaps with the answers, until it has its own number.
            entries[file] = replace(entry, place=None)
        elif original and not entry.place:
            entries[file] = replace(entry, place=original.place)
    return Course(entries)


def notebooks_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.ipynb") if not path.name.startswith("."))


def describe(file: str, notebook: NotebookNode) -> Entry:
    first = notebook.cells[0] if notebook.cells else None
    top = parsed(prose(first.source) if first and first.cell_type == "markdown" else "")
    heading = " ".join(top.h1.get_text().split()) if top.h1 else ""
    title = heading or looked_up(str(notebook.metadata.get("title") or Path(file).stem))
    summary = next((it for it in top.find_all("p") if not it.a), None)
    place = _place(notebook)
    texts = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    links = links_in("\n\n".join(texts)) if file in (INDEX, KIT) else []
    return Entry(
        file,
        title,
        summary=summary.get_text() if summary else "",
        place=place,
        first_cell=first.get("id") if first else None,
        links=frozenset(link.file for link in links if link.file),
        is_tagged=place is not None,
        is_extra=any("extra" in tags(cell) for cell in notebook.cells),
    )


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def links_in(markdown: str) -> list[Link]:
    return [Link(it.get_text(), str(it["href"])) for it in parsed(markdown).select("a[href]")]


def listed_links(markdown: str) -> list[tuple[Link, str]]:
    """The link of each item in a list, and the rest of its words."""
    items = ((it, it.a.extract()) for it in parsed(markdown).select("li:has(a[href])") if it.a)
    return [(Link(a.get_text(), str(a.get("href"))), it.get_text().strip()) for it, a in items]


def parsed(markdown: str) -> BeautifulSoup:
    return BeautifulSoup(str(mistune.html(markdown)), "html.parser")


def _place(notebook: NotebookNode) -> CourseOrder | None:
    found = (_PLACE.fullmatch(tag) for cell in notebook.cells for tag in tags(cell))
    places = [
        CourseOrder(it[1].lower() == "tool", float((it[2] or "inf").replace(",", ".")))
        for it in found
        if it
    ]
    # JupyterLab adds a tag after the others, so the last is the one that its author meant.
    return places[-1] if places else None


def _entries(folder: Path) -> dict[str, Entry]:
    entries = {}
    for path in notebooks_in(folder):
        try:
            stat = path.stat()
        except OSError:  # It has just been renamed, or is a link to nothing.
            continue
        if entry := _entry(path, (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size)):
            entries[path.name] = entry
    return entries


@per_language(4096)
def _entry(path: Path, _version: tuple[int, ...]) -> Entry | None:
    try:
        notebook = nbformat.reader.reads(path.read_text("utf-8-sig"))  # type: ignore[no-untyped-call]
        return describe(path.name, nbformat.convert(notebook, 4))  # type: ignore[no-untyped-call]
    except Exception as error:  # Whatever is wrong with it, the other pages must open.
        _log.warning("%s can't be read, so it is left out of the course: %s", path.name, error)
        return None
