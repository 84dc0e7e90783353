"""Joins a module of js/ and those that it imports into one script.

A widget has to carry its script as one text, and a slow link pays for each round of requests.
The modules keep their own scopes. They may use `import { a, b } from "./c.js";` on one line, and
`export` before a function or a constant. Lines that begin with `//` are not sent.
"""

import posixpath
import re
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent / "js"
_COMMENT_LINE = re.compile(r"^ *//.*\n", re.MULTILINE)
_IMPORT = re.compile(r'^import (\{ \w+(?:, \w+)* \}) from "(\.[\w./]+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|function|async function) (\w+))", re.MULTILINE)
# Not Python's `import a`, which a string may hold.
_OTHER_FORM = re.compile(r'^(?:export\b|import\b.*["{]).*', re.MULTILINE)


@cache
def script(entry: str) -> str:
    """An expression that runs the module, such as "site/site", and comes to its exports."""
    scopes: dict[str, str] = {}

    def link(name: str) -> str:
        def imported(line: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), line[2]))
            return f"const {line[1]} = {link(path)};"

        variable = "$" + name.replace("/", "$")
        if variable not in scopes:
            code = _IMPORT.sub(imported, _COMMENT_LINE.sub("", source(name)))
            exports, code = ", ".join(_EXPORT.findall(code)), _EXPORT.sub("", code)
            if other := _OTHER_FORM.search(code):
                raise ValueError(f"{name}.js has a line that can't be joined: {other[0]}")
            scopes[variable] = (
                f"const {variable} = (() => {{\n{code}return {{ {exports} }};\n}})();\n"
            )
        return variable

    result = link(entry)
    return f'(() => {{\n"use strict";\n{"".join(scopes.values())}return {result};\n}})()'


def widget_module(entry: str = "jupyter/widget") -> str:
    """The table's ES module, in the form that anywidget asks for."""
    return f"export default {script(entry)};"


def every_source() -> list[str]:
    return [path.read_text("utf-8") for path in _FOLDER.rglob("*.js")]


def source(name: str) -> str:
    return (_FOLDER / f"{name}.js").read_text("utf-8")
