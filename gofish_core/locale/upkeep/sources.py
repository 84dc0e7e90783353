"""Finds every sentence, with Babel: in Python, templates, scripts, phrase tables and notebooks."""

import ast
import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from ..notebooks import CONTEXT, paragraphs
from ..phrases import every_phrase

PACKAGE = Path(__file__).parents[2]
Found = Iterator[tuple[int, str, Any, list[str]]]

REFUSALS = (
    *("Conflict", "Contradiction", "DamagedSave", "Gone", "IllegalMove", "ImpossibleGame"),
    *("Miscount", "Refusal", "Removed", "Unavailable", "UnknownFamily", "Unreadable"),
)
_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **dict.fromkeys(REFUSALS, DEFAULT_KEYWORDS["gettext"]),
    "late_text": DEFAULT_KEYWORDS["pgettext"],
}
# A note is about the table that it stands on, or else about the whole file.
_TABLE_NOTE = re.compile(r"^(# Translators:.*\n(?:#.*\n)*)(?:\[([\w.]+)\])?", re.M)
_WORD = re.compile(r"[^\W\d_][a-z]|\d+s\b")  # so not "7 K", "1/3" or "7♥"
# A plan's headings are also shown on its slides, as plain text and without their times.
_ON_A_SLIDE = re.compile(r"^#+ (.+?)(?: \*.*\*)?$", re.M)
# In a cell that a page runs, every string with a word in it is for the reader, unless it is given
# to a call that sets up a game, or to an option that names something. Both lists only spare a
# translator: a string that is missing from them is translated for nothing, and never shown.
_GAME_CALLS = {
    *("Ask", "Claim", "Rules", "arrange", "ask", "but", "named", "play"),
    *("coach_with", "coach_without"),
}
_NAMING_OPTIONS = {"about", "hands", "kind", "moves", "name", "predict", "seen_by", "tab", "topic"}


def template(notebooks: Path) -> Catalog:
    """The English, as a catalogue with nothing translated."""
    methods: list[tuple[str, Any]] = [
        ("**.py", "python"),
        ("**.html", "jinja2"),
        ("**.j2", "jinja2"),
        ("**.js", "javascript"),
        ("**.toml", _phrases),
        ("activities/library/contents.json", _contents),
    ]
    found = Catalog(project="Go Fish, explained")
    cells: list[tuple[str, Any]] = [("*.ipynb", _notebook)]
    for folder, ways in (PACKAGE, methods), (notebooks, cells):
        options = {pattern: {"silent": "false"} for pattern, _ in ways}
        for file, _, text, notes, context in extract_from_dir(
            folder, ways, options, _KEYWORDS, ["Translators:"]
        ):
            # With no line numbers, moving code changes no catalogue.
            found.add(text, None, [(file, 0)], auto_comments=notes, context=context)
    return found


def _phrases(file: IO[bytes], *_: object, **__: object) -> Found:
    text = file.read().decode()
    noted = _TABLE_NOTE.findall(text)
    for key, *forms in every_phrase(tomllib.loads(text)):
        mine = (note for note, table in noted if not table or key.startswith(f"{table}."))
        notes = [" ".join(note.replace("#", "").split()) for note in mine]
        if len(forms) == 2:
            yield 1, "npgettext", (key, *forms, None), notes
        elif forms[0]:
            yield 1, "pgettext", (key, *forms), notes


def _contents(file: IO[bytes], *_: object, **__: object) -> Found:
    """The library's list runs no notebook, so it holds each step's words already filled in."""
    for _stem, title, items in json.load(file):
        titles = (step_title for _name, step_title, _text, _asks in items if step_title)
        for text in title, *titles, *(text for _name, _title, text, _asks in items):
            yield 1, "pgettext", (CONTEXT, text), []


def _notebook(file: IO[bytes], *_: object, **__: object) -> Found:
    notebook = json.load(file)
    if title := notebook["metadata"].get("title"):
        yield 1, "pgettext", (CONTEXT, title), []
    for cell in notebook["cells"]:
        source, tags = "".join(cell["source"]), cell["metadata"].get("tags", ())
        if "coders" in tags or "english" in tags:
            continue
        texts = paragraphs(source) if cell["cell_type"] == "markdown" else _texts(ast.parse(source))
        if any(tag == "present" or tag.startswith("step:") for tag in tags):
            texts = [*texts, *(it.replace("`", "") for it in _ON_A_SLIDE.findall(source))]
        for text in filter(_WORD.search, texts):
            yield 1, "pgettext", (CONTEXT, text), []


def _texts(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Constant(str(text)) if not text.endswith(".ipynb"):
            yield text
        case ast.Expr(ast.Constant()) | ast.Compare():
            pass  # a docstring, or a test
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in _GAME_CALLS:
            pass
        case ast.keyword(name) if name in _NAMING_OPTIONS:
            pass
        case ast.JoinedStr():
            pass  # never whole, so a notebook of ours has `words` in its place
        case ast.Subscript(value):
            yield from _texts(value)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _texts(child)
