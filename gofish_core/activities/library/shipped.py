"""Lists what a lesson may refer to, and gives each as a step."""

import copy
import json
import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple

from ..desk.position import Position
from ..lessons.step import Step
from ..puzzles.puzzle import Puzzle
from . import notebooks
from .away import AWAY, TITLE, away_steps
from .missing import missing
from .steps import Maker, position_steps, puzzle_step

CONTENTS = "contents.json"  # written by tests/refresh_notebooks.py, so that a list runs no notebook
_log = logging.getLogger(__name__)


class Item(NamedTuple):
    """Its words are `looked_up` as they are drawn, as a step's are."""

    notebook: str
    name: str
    title: str
    text: str
    asks: bool  # a question with choices


class Group(NamedTuple):
    notebook: str
    title: str
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Library:
    groups: tuple[Group, ...]

    @property
    def notebooks(self) -> set[str]:
        return {group.notebook for group in self.groups} - {AWAY}

    @cached_property
    def _items(self) -> dict[tuple[str, str], Item]:
        return {(it.notebook, it.name): it for group in self.groups for it in group.items}

    def item(self, notebook: str, name: str) -> Item | None:
        return self._items.get((notebook, name))

    def step(self, notebook: str, name: str) -> Step:
        """The step, or one that says that it is missing. Only what is listed is ever loaded."""
        return (self.item(notebook, name) and _step(notebook, name)) or missing(notebook, name)


@cache
def shipped() -> Library:
    groups = [
        Group(notebook, title, tuple(Item(notebook, *item) for item in items))
        for notebook, title, items in json.loads((files(__package__) / CONTENTS).read_bytes())
    ]
    away = (Item(AWAY, step.name, step.title, step.text, False) for step in away_steps())
    return Library((*groups, Group(AWAY, TITLE, tuple(away))))


def renamed(step: Step, **words: object) -> Step:
    """A copy with another name, title, text or hints. What the step has worked out is kept."""
    other = copy.copy(step)
    other._settle(**words)
    return other


def makers(variable: str, value: object) -> Iterator[tuple[str, Maker]]:
    """The references to a notebook's variable. None of them rests on words that a reader sees."""
    name = variable.replace("_", "-")
    if isinstance(value, Step) and value.name:
        yield value.name, lambda: value
    elif isinstance(value, Puzzle):
        yield name, lambda: puzzle_step(name, value)
    elif isinstance(value, Position):
        yield from position_steps(name, value)


@cache
def _makers(notebook: str) -> Mapping[str, Maker]:
    if notebook == AWAY:
        return dict(maker for step in away_steps() for maker in makers("", step))
    try:
        variables = notebooks.values(notebook).items()
    except Exception:  # In a checkout it may have been edited. The other steps must still open.
        _log.exception("The steps of %s.ipynb can't be loaded", notebook)
        return {}
    return dict(maker for variable in variables for maker in makers(*variable))


@cache
def _step(notebook: str, name: str) -> Step | None:
    make = _makers(notebook).get(name)
    return make() if make else None
