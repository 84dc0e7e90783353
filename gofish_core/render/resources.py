"""Finds the styles and phrases that each feature keeps in its own folder."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

_LAYERS = ("render", "activities", "rooms")


def resources(suffix: str) -> list[Traversable]:
    """In order of name, which is the order in which styles apply."""
    return [file for file in _everything() if file.name.endswith(suffix)]


@cache
def _everything() -> list[Traversable]:
    layers = (it for it in files("gofish_core").iterdir() if it.name in _LAYERS)
    return sorted((file for layer in layers for file in _below(layer)), key=lambda it: it.name)


def _below(folder: Traversable) -> Iterator[Traversable]:
    for entry in folder.iterdir():
        if "." in entry.name:
            yield entry
        elif entry.name != "__pycache__":
            yield from _below(entry)
