"""Finds the styles and phrases that each feature keeps in its own folder."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import cast

_LAYERS = ("render", "activities", "rooms")


def resources(suffix: str) -> list[Path]:
    """In order of name, which is the order in which styles apply."""
    return [file for file in _everything() if file.name.endswith(suffix)]


@cache
def _everything() -> list[Path]:
    # A site has the package in a zip, where one search is much quicker than one for each folder.
    package = cast(Path, files("gofish_core"))
    layers = tuple(str(package / layer) for layer in _LAYERS)
    found = (file for file in package.rglob("*.*") if str(file).startswith(layers))
    return sorted(found, key=lambda file: file.name)
