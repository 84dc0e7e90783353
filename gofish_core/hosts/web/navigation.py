"""Gives a notebook's page its title, top bar, Next button and list of lessons, from the course."""

import re
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from .. import course
from ..course import Course, Entry, Link, links_in, tags
from ..tutorial import INDEX

_HEADING = re.compile(r"\A\s*#[ \t].*")
_HOME = "Home"
_NEXT = "Next: {title} →"
_MORE = "## More lessons"


def add(notebook: NotebookNode, path: Path, root: Path) -> None:
    """Change the notebook at `path` for its page. `masthead.html.j2` draws `metadata.masthead`.

    Its course is that of the nearest folder with an index, going up no further than `root`.
    """
    folders = [it for it in path.parents if it.is_relative_to(root)]
    folder = next((it for it in folders if (it / INDEX).is_file()), path.parent)
    whole, file = course.read(folder), path.relative_to(folder).as_posix()
    entry = course.describe(file, notebook)
    notebook.metadata.setdefault("title", entry.title)
    onward = _lead_on(notebook, entry, whole)
    _list_lessons(notebook, entry, whole)
    notebook.metadata["masthead"] = {
        "title": entry.title,
        "links": _bar(file, whole, _take_heading(notebook)),
        "onward": onward and onward._asdict(),
    }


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


def _bar(file: str, whole: Course, own: list[Link]) -> list[dict[str, str | bool]]:
    up = "../" * file.count("/")
    pages = {INDEX: _HOME} if INDEX in whole.entries else {}
    pages |= {it.file: it.label for it in whole.listed}
    bar = [(Link(label, up + quote(it)), it == file) for it, label in pages.items()]
    known = {up + it for it in pages}
    bar += [(link, link.file == file) for link in own if link.file not in known]
    return [{**link._asdict(), "is_current": is_current} for link, is_current in bar]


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
    if not cell:
        cell = new_markdown_cell(metadata={"tags": ["next"]})  # type: ignore[no-untyped-call]
        notebook.cells.append(cell)
    onward = Link(_NEXT.format(title=following.title), quote(following.file))
    cell.source = _markdown(onward)
    return onward


def _list_lessons(notebook: NotebookNode, entry: Entry, whole: Course) -> None:
    """A `contents` cell lists them all. An index with none gets those that it doesn't link to."""
    cells = [cell for cell in notebook.cells if "contents" in tags(cell)]
    for cell in cells:
        cell.source = _contents(cell.source.strip().partition("\n")[0], whole.lessons)
    missing = [it for it in whole.lessons if it.file not in entry.links]
    if entry.file == INDEX and missing and not cells:
        more = new_markdown_cell(_contents(_MORE, missing), metadata={"tags": ["contents"]})  # type: ignore[no-untyped-call]
        notebook.cells.append(more)


def _contents(heading: str, lessons: list[Entry]) -> str:
    items = (
        f"1. {_markdown(Link(it.title, quote(it.file)))} {_literal(it.summary)}" for it in lessons
    )
    return "\n".join([heading, "", *items])


def _markdown(link: Link) -> str:
    return f'<a href="{link.address}">{_literal(link.label)}</a>'


def _literal(text: str) -> str:
    """Text that Markdown, HTML and MathJax's `$` all leave as it is."""
    return re.sub(r"[^\w ]|_", lambda it: f"&#{ord(it[0])};", " ".join(text.split()))
