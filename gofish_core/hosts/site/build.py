"""Builds a site from a folder of notebooks."""

import base64
import gzip
import hashlib
import json
import lzma
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ...locale import language, languages, speaking
from ...render.style import stylesheet
from .. import course
from ..web.script import script
from . import bundle, folder, pages, pyodide
from .addresses import in_edition
from .openings import first_part

SERVICE_WORKER = "offline.js"
_UNSTAMPED = "gofish-build-to-come"


class Packed(NamedTuple):
    """What comes of running the notebooks in Pyodide."""

    outputs: dict[str, pages.Outputs]
    gofish: bytes
    python: bytes


class Edition(NamedTuple):
    """The site in one language, which is all that a device fetches."""

    lasting: dict[str, bytes]
    changing: dict[str, bytes]
    pages: dict[str, str]
    site: dict[str, Any]


def build(target: Path, notebooks: Path) -> dict[str, bytes]:
    """Write the site, and return its files. Nothing is written until all of it is ready."""
    earlier = folder.ours(target)
    notebooks = notebooks.resolve()
    books = {code: speaking(code)(_read)(notebooks) for code in languages()}
    runtime = pyodide.fetch()

    def edition(code: str) -> Edition:
        with speaking(code):
            return _edition(runtime, books[code], notebooks)

    # Nearly all of the time goes in Node, which each language has one of.
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        editions = dict(zip(books, threads.map(edition, books), strict=True))

    files: dict[str, bytes] = {}
    for it in editions.values():
        files |= it.lasting | it.changing
    html = {name: page for it in editions.values() for name, page in it.pages.items()}
    everything = files | {name: page.encode() for name, page in html.items()}
    stamp = _fingerprint(repr({name: _integrity(it) for name, it in everything.items()}).encode())
    # What a page needs is there before the page, and the lists of it all come last.
    files |= {name: page.replace(_UNSTAMPED, stamp, 1).encode() for name, page in html.items()}
    if folder.NOT_FOUND in earlier or not (target / folder.NOT_FOUND).exists():  # Or theirs stays.
        files.setdefault(folder.NOT_FOUND, pages.missing().encode())
    files |= {it.site["offline"]: _worker(it, code, stamp) for code, it in editions.items()}
    folder.write(target, files)
    return files


def _read(notebooks: Path) -> dict[str, pages.Notebook]:
    published = course.read(notebooks).published
    paths = [path for path in course.notebooks_in(notebooks) if path.name in published]
    return {path.stem: pages.read(path) for path in paths}


def _edition(
    runtime: dict[str, bytes], books: dict[str, pages.Notebook], notebooks: Path
) -> Edition:
    code = {
        name: {"cells": pages.code(book), "is_lesson": book.metadata.masthead["is_lesson"]}
        for name, book in books.items()
    }
    packed = _pack(runtime, code)
    lasting, site = _assets(runtime, packed)
    changing, html = {"licences.txt": bundle.licences().encode()}, {}
    for name, book in books.items():
        page = pages.render(name, book, packed.outputs[name], site)
        html[in_edition(f"{name}.html", language())] = page
        changing.update(pages.pictures(page, notebooks))
    return Edition(lasting, changing, html, site)


def _worker(edition: Edition, code: str, stamp: str) -> bytes:
    site = edition.site
    offline = {
        "build": stamp,
        "language": code,
        "languages": languages(),
        "pages": list(edition.pages),
        "lasting": {name: _integrity(data) for name, data in edition.lasting.items()},
        "first": [site["style"], site["script"]],
        "big": [site["python"][name] for name in ("wasm", "python", "gofish", "module")],
        "others": list(edition.changing),
    }
    return f"const SITE = {json.dumps(offline, indent=1)};\n\n{script('site/offline')}".encode()


def _pack(runtime: dict[str, bytes], code: dict[str, dict[str, Any]]) -> Packed:
    given = {
        "sources.zip": bundle.zipped(bundle.sources()),
        "notebooks.json": json.dumps(code).encode(),
        "language.txt": language().encode(),
    }
    with tempfile.TemporaryDirectory() as scratch:
        pyodide.run_packer(runtime | given, Path(scratch))
        result = json.loads(Path(scratch, "result.json").read_bytes())
        if "error" in result:
            raise ValueError(result["error"])
        # Packed as one, it is 40% smaller. The library can't be: Python needs it to start.
        gofish = lzma.compress(Path(scratch, "gofish.zip").read_bytes())
        python = bundle.compressed(Path(scratch, "python.zip"))
    return Packed(result["pages"], gofish, python)


def _assets(runtime: dict[str, bytes], packed: Packed) -> tuple[dict[str, bytes], dict[str, Any]]:
    """Files whose names change when they do, so that no page can meet another build's."""
    files: dict[str, bytes] = {}

    def add(name: str, data: bytes) -> str:
        stem, suffix = name.split(".")
        files[name := f"assets/{stem}-{_fingerprint(data)}.{suffix}"] = data
        return name

    def add_packed(stem: str, text: str) -> str:
        # Not every host compresses, and some would unpack a file that is named .gz.
        return add(f"{stem}.bin", gzip.compress(text.encode(), mtime=0))

    def copy(name: str) -> str:
        # Not every host knows that a .mjs file is JavaScript.
        files[to := f"pyodide-{pyodide.VERSION}/{name.replace('.mjs', '.js')}"] = runtime[name]
        return to

    big = {
        "wasm": copy("pyodide.asm.wasm"),
        "python": add("python.zip", packed.python),
        "gofish": add("gofish.xz", packed.gofish),
    }
    tables = (each for page in packed.outputs.values() for cell in page for each in cell)
    openings = [table["opening"] for table in tables if table.get("opening")]
    add_opening = partial(add_packed, "opening")
    return files, {
        "openings": {it: add_opening(first_part(it, add_opening)) for it in openings},
        "build": _UNSTAMPED,
        "style": add_packed("style", stylesheet()),
        "script": add("site.js", script("site/site").encode()),
        "worker": add("worker.js", script("site/worker").encode()),
        "offline": in_edition(SERVICE_WORKER, language()),
        "python": {
            "loader": copy("pyodide.mjs"),
            "module": copy("pyodide.asm.mjs"),
            "lock": {"info": json.loads(runtime["pyodide-lock.json"])["info"], "packages": {}},
            "bytes": sum(len(files[name]) for name in big.values()),
            **big,
        },
    }


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
