"""Finds the templates, styles, art and phrases that each feature keeps in its own folder."""

import os
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from posixpath import basename
from typing import cast

_LAYERS = ("render/", "activities/", "rooms/")


def by_name(kind: str, found: Iterable[tuple[str, Path]]) -> dict[str, Path]:
    """The file that each name comes from. No file may silently replace another."""
    sources: dict[str, Path] = {}
    for name, file in found:
        if name in sources:
            raise ValueError(f"The {kind} “{name}” is in both {sources[name]} and {file}.")
        sources[name] = file
    return sources


def resources(suffix: str) -> dict[str, Path]:
    """By path in the package, and in order of file name, which is the order of the styles."""
    return {path: file for path, file in _everything().items() if path.endswith(suffix)}


def by_stem(kind: str, suffix: str) -> dict[str, Path]:
    return by_name(kind, ((file.stem, file) for file in resources(suffix).values()))


@cache
def _everything() -> dict[str, Path]:
    package = cast(Path, files("gofish_core"))
    return {
        path: package / path
        for path in sorted(_paths(package), key=basename)
        # JupyterLab keeps a hidden copy of each file that is edited in it.
        if path.startswith(_LAYERS) and not path.endswith((".py", ".pyc")) and "/." not in path
    }


def _paths(package: Path | zipfile.Path) -> Iterator[str]:
    """As plain text, which takes a quarter of the time of `rglob`."""
    if isinstance(package, zipfile.Path):  # as on a site
        yield from (it.removeprefix("gofish_core/") for it in package.root.namelist())
        return
    for folder, _, names in os.walk(package):
        inside = folder.removeprefix(f"{package}{os.sep}").replace(os.sep, "/")
        yield from (f"{inside}/{name}" for name in names)
