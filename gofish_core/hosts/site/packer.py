"""The part of a build that runs inside Pyodide, whose bytecode no other Python can write.

It is run as a script. /build holds what goes in and what comes out; /cache outlasts the build.
"""

import contextlib
import gc
import hashlib
import html
import importlib.util
import io
import json
import lzma  # noqa: F401  # A page unpacks our archive with it, so it is wanted as bytecode.
import marshal
import os
import sys
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

BUILD, CACHE = Path("/build"), Path("/cache")
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)
# Left out of the standard library, unless a notebook imports from them.
NO_USE_IN_A_PAGE = {
    *("_pyrepl", "_pydecimal", "_pydatetime", "_pyio", "pydoc", "pydoc_data", "pdb", "doctest"),
    *("unittest", "multiprocessing", "email", "mailbox", "http", "xml", "xmlrpc", "wsgiref"),
    *("imaplib", "smtplib", "ftplib", "poplib", "pickletools", "dbm", "sqlite3", "ctypes"),
    *("argparse", "optparse", "configparser", "plistlib", "tarfile", "profile", "pstats", "trace"),
}
# Nor are the encodings of other systems and times, which are a seventh of it.
ENCODINGS_KEPT = ("utf_", "ascii", "latin_1", "cp1252", "idna", "punycode", "unicode_escape")

Output = dict[str, Any]


def bytecode(name: str, source: bytes) -> bytes:
    # Only our own docstrings are ever shown.
    optimize = 0 if name.startswith("gofish_core/") else 2
    kept = CACHE / hashlib.sha256(f"{name} {optimize} ".encode() + source).hexdigest()
    with contextlib.suppress(OSError, EOFError, ValueError, TypeError):
        marshal.loads(code := kept.read_bytes())  # A build that was stopped may have left half.
        return importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + code
    code = marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=optimize))
    with contextlib.suppress(FileExistsError):  # Another language's packer was just ahead.
        kept.write_bytes(code)
    return importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + code


def archive(files: Mapping[str, bytes], compiled: set[str]) -> bytes:
    """A zip that is the same whenever its files are. It is compressed later, outside Pyodide."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as out:
        for name, data in sorted(files.items()):
            if name in compiled:
                out.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(name, data))
            else:
                out.writestr(zipfile.ZipInfo(name), data)
    return packed.getvalue()


def contents(path: Path | str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def output(value: Any) -> Output:
    from gofish_core.hosts.session import Session

    if isinstance(value, Session):
        origin = str(zlib.crc32(value.activity.origin.encode()))
        drawn = {"first": Session(value.activity).drawing()["html"], "activity": value.activity}
        return {"key": value.activity.key, "origin": origin, **drawn}
    for kind in "html", "svg", "markdown":
        if text := getattr(value, f"_repr_{kind}_", lambda: None)():
            return {"markdown" if kind == "markdown" else "html": str(text)}
    return {"html": f'<div class="prose"><pre>{html.escape(repr(value))}</pre></div>'}


def run(name: str, cells: list[str], code: str) -> list[list[Output]]:
    """The outputs of each cell. As on a page, it runs in English and is drawn in `code`."""
    from gofish_core.hosts.site.kernel import Kernel
    from gofish_core.locale import speaking

    outputs: list[list[Output]] = []
    printed = io.StringIO()

    def keep_print() -> None:
        if printed.tell():
            outputs[-1].append({"text": printed.getvalue()})
            printed.truncate(printed.seek(0))

    def keep(value: object) -> None:
        keep_print()
        with speaking(code):
            outputs[-1].append(output(value))

    kernel = Kernel(keep)
    for number, source in enumerate(cells, 1):
        outputs.append([])
        try:
            with contextlib.redirect_stdout(printed):
                kernel.run(source)
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            if isinstance(error, ImportError | SyntaxError):
                cause += (
                    "\nA site runs plain Python, with gofish_core and the standard library. "
                    "To leave a cell out, tag it `coders`."
                )
            raise CellFailed(f"{name}.ipynb fails in cell {number}. {cause}") from error
        keep_print()
    return outputs


class CellFailed(Exception):
    pass


def page(name: str, cells: list[str], is_lesson: bool, code: str) -> list[list[Output]]:
    from gofish_core.hosts.site.openings import explore
    from gofish_core.locale import speaking

    outputs = run(name, cells, code)
    if tables := tables_in(outputs):
        # What differs from run to run, such as a fresh deal, can't be drawn ahead of time.
        again = {each["first"]: each["activity"] for each in tables_in(run(name, cells, code))}
        for table in tables:
            activity, twin = table.pop("activity"), again.get(table["first"])
            if twin:
                with speaking(code):
                    table["opening"] = explore(activity, twin, only_next=not is_lesson)
            else:
                table["first"] = ""
    return outputs


def tables_in(outputs: list[list[Output]]) -> list[Output]:
    return [each for cell in outputs for each in cell if "key" in each]


def standard_library() -> bytes:
    """Bytecode for the modules that the pages have used, and source for the others."""
    path = next(entry for entry in sys.path if entry.endswith(".zip") and "python" in entry)
    origins = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    used = {origin.removeprefix(f"{path}/") for origin in origins if origin.startswith(path)}
    unused = NO_USE_IN_A_PAGE - {package(name) for name in used}

    def is_wanted(name: str) -> bool:
        if package(name) == "encodings":
            return name in used or name.removeprefix("encodings/").startswith(ENCODINGS_KEPT)
        return package(name) not in unused

    return archive({name: data for name, data in contents(path).items() if is_wanted(name)}, used)


def package(name: str) -> str:
    return name.partition("/")[0].removesuffix(".py")


def main() -> None:
    gc.set_threshold(100_000)  # Nearly all that is drawn is kept.
    sources = contents(BUILD / "sources.zip")
    packed = archive(sources, {name for name in sources if name.endswith(".py")})
    for path in BUILD / "gofish.zip", Path("/gofish.zip"):
        path.write_bytes(packed)
    sys.path.insert(0, "/gofish.zip")
    notebooks = json.loads((BUILD / "notebooks.json").read_bytes())
    code = os.environ["GOFISH_PAGE_LANGUAGE"] = (BUILD / "language.txt").read_text()
    result: dict[str, Any]
    try:
        result = {
            "pages": {name: page(name, **book, code=code) for name, book in notebooks.items()}
        }
        (BUILD / "python.zip").write_bytes(standard_library())
    except CellFailed as error:
        result = {"error": str(error)}
    (BUILD / "result.json").write_text(json.dumps(result))


if __name__ == "__main__":
    main()
