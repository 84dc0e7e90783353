"""Finds the templates, styles, art and phrases that each feature keeps in its own folder."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path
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
    # A site has the package in a zip, where one search is much quicker than one for each folder.
    package = cast(Path, files("gofish_core"))
    found = {}
    for file in sorted(package.rglob("*.*"), key=lambda file: file.name):
        path = str(file).removeprefix(str(package)).replace("\\", "/").lstrip("/")
        # JupyterLab keeps a hidden copy of each file that is edited in it.
        if path.startswith(_LAYERS) and "/." not in path:
            found[path] = file
    return found
