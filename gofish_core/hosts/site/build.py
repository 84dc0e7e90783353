"""Builds a site from a folder of notebooks."""

import base64
import gzip
import hashlib
import json
import lzma
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from ...render.style import stylesheet
from .. import course
from ..web.script import script, source
from . import bundle, folder, pages, pyodide

SERVICE_WORKER = "offline.js"
_UNSTAMPED = "gofish-build-to-come"


class Packed(NamedTuple):
    """What comes of running the notebooks in Pyodide."""

    outputs: dict[str, pages.Outputs]
    gofish: bytes
    python: bytes


def build(target: Path, notebooks: Path) -> dict[str, bytes]:
    """Write the site, and return its files. Nothing is written until all of it is ready."""
    folder.ours(target)
    notebooks = notebooks.resolve()
    ours = course.read(notebooks)
    published, lessons = ours.published, {Path(it.file).stem for it in ours.lessons}
    paths = [path for path in course.notebooks_in(notebooks) if path.name in published]
    books = {path.stem: pages.read(path) for path in paths}
    runtime = pyodide.fetch()
    code = {
        name: {"cells": pages.code(book), "is_lesson": name in lessons}
        for name, book in books.items()
    }
    packed = _pack(runtime, code)

    lasting, site = _assets(runtime, packed)
    changing = {"licences.txt": bundle.licences().encode()}
    html = {}
    for name, book in books.items():
        html[f"{name}.html"] = page = pages.render(name, book, packed.outputs[name], site)
        changing.update(pages.pictures(page, notebooks))
    everything = {**lasting, **changing, **{name: page.encode() for name, page in html.items()}}
    stamp = _fingerprint(repr({name: _integrity(it) for name, it in everything.items()}).encode())
    stamped = {name: page.replace(_UNSTAMPED, stamp, 1).encode() for name, page in html.items()}
    offline = {
        "build": stamp,
        "pages": list(stamped),
        "lasting": {name: _integrity(data) for name, data in lasting.items()},
        "first": [site["style"], site["script"]],
        "big": [site["python"][name] for name in ("wasm", "python", "gofish", "module")],
        "others": list(changing),
    }
    worker = f"const SITE = {json.dumps(offline, indent=1)};\n\n{source('site/offline')}"
    # What a page needs is there before the page, and the list of it all comes last.
    files = {**lasting, **changing, **stamped, SERVICE_WORKER: worker.encode()}
    folder.write(target, files)
    return files


def _pack(runtime: dict[str, bytes], code: dict[str, dict[str, Any]]) -> Packed:
    given = {
        "sources.zip": bundle.zipped(bundle.sources()),
        "notebooks.json": json.dumps(code).encode(),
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
    return files, {
        "openings": {it: add_packed("opening", it) for it in openings},
        "build": _UNSTAMPED,
        "style": add_packed("style", stylesheet()),
        "script": add("site.js", script("site/site").encode()),
        "worker": add("worker.js", script("site/worker").encode()),
        "offline": SERVICE_WORKER,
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
