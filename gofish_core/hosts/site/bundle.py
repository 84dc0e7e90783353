"""The Python that goes into a site: which files, and under which licences."""

import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path

import jinja2
import markupsafe

from ...activities.library import notebooks
from ...activities.library.shipped import shipped
from ...engine.typed_words import typed_words
from ...locale import ENGLISH, language, languages, speaking, store
from ...render.templating import ENVIRONMENT
from . import pyodide
from .kernel import SPELLINGS, TEMPLATES

_PACKAGE = Path(__file__).parents[2]
_HOSTS = (
    "__init__ session records lab_notice site/__init__ site/addresses site/kernel site/openings"
)
_LEFT_OUT = ("hosts/", "rooms/", "notebooks/", "cli.py", "locale/upkeep/")
_NOT_READ = (".html", ".po", ".mo")
_NOTICE = f"""\
Pyodide {pyodide.VERSION}, copyright the Pyodide contributors and Mozilla, is in the folder
pyodide-{pyodide.VERSION}. It is subject to the terms of the Mozilla Public License, v. 2.0:
https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/{pyodide.VERSION}

Pyodide includes Python, copyright (c) 2001 Python Software Foundation; All Rights Reserved.
Python's licence, and those of the software in it: https://docs.python.org/3/license.html
In this site some of its standard library is compiled to bytecode, and some is left out.
"""


def sources() -> dict[str, bytes]:
    """gofish_core without its servers, its templates as Python, and the libraries it draws with.

    Of the catalogues, it has only that of the language being spoken. Of the other languages
    it has how cards are typed, since a link holds a position as its teacher typed it.
    """
    hosts = {f"hosts/{name}.py" for name in _HOSTS.split()}
    files = {
        f"gofish_core/{name}": path.read_bytes()
        for name, path in _files(_PACKAGE)
        if name in hosts or not (name.startswith(_LEFT_OUT) or name.endswith(_NOT_READ))
    }
    if language() != ENGLISH:
        catalogue = f"{language()}.mo"
        files[f"gofish_core/locale/{catalogue}"] = (store.FOLDER / catalogue).read_bytes()
    absent = (it for it in languages() if it not in (ENGLISH, language()))
    spellings = json.dumps([speaking(it)(typed_words)() for it in absent])
    files[f"gofish_core/hosts/site/{SPELLINGS}"] = spellings.encode()
    for name in shipped().notebooks:
        code_only = json.dumps({"cells": notebooks.code_cells(name)}, ensure_ascii=False)
        files[f"gofish_core/{notebooks.PACKAGED}/{name}.ipynb"] = code_only.encode()
    for library in jinja2, markupsafe:
        for name, path in _files(Path(library.__path__[0])):
            if name.endswith(".py"):
                files[f"{library.__name__}/{name}"] = path.read_bytes()
    assert ENVIRONMENT.loader
    for name in ENVIRONMENT.list_templates(extensions=["html"]):
        text, _, _ = ENVIRONMENT.loader.get_source(ENVIRONMENT, name)
        code = ENVIRONMENT.compile(text, name, raw=True, defer_init=True)
        files[f"{TEMPLATES}/{jinja2.ModuleLoader.get_module_filename(name)}"] = code.encode()
    return files


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in folder.rglob("*"):
        parts = path.relative_to(folder).parts
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
            yield "/".join(parts), path


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip that is the same whenever its files are."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as out:
        for name, data in sorted(files.items()):
            out.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def compressed(archive: Path) -> bytes:
    with zipfile.ZipFile(archive) as packed:
        return zipped({name: packed.read(name) for name in packed.namelist()})


def licences() -> str:
    parts = [_NOTICE]
    for name in "gofish-explained", "Jinja2", "MarkupSafe":
        found = metadata.distribution(name)
        texts = [it.read_text("utf-8") for it in found.files or [] if it.name.startswith("LICENSE")]
        parts.append("\n\n".join([f"{name} {found.version}", *texts]))
    return f"\n{'-' * 78}\n\n".join(parts)
