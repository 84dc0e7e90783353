"""A lesson's steps: its core, its tricky cases, and how a link finds each one."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...engine import ImpossibleGame
from .step import Step

NEAR = 5  # dots that fit a phone


class Dot(NamedTuple):
    at: int  # its index in the lesson
    number: int  # within its part, from 1
    near: bool  # to the step on show


class _WhenReached(Sequence[Step]):
    def __init__(self, count: int, make: Callable[[int], Step]) -> None:
        self._count, self._make = count, make

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, at: Any) -> Any:
        found = range(self._count)[at]
        return tuple(map(self._make, found)) if isinstance(found, range) else self._make(found)


@dataclass(frozen=True)
class Outline:
    steps: Sequence[Step]
    names: tuple[str, ...]
    titles: tuple[str, ...]
    core: int  # how many steps come before the tricky cases
    numbered: tuple[
        int | None, ...
    ]  # for each number in a link, its step's index, unless it has gone

    @classmethod
    def of(
        cls, core: tuple[Step, ...], tricky: tuple[Step, ...], numbered: tuple[Step, ...]
    ) -> "Outline":
        if not core:
            raise ImpossibleGame.as_is("A lesson needs at least one step.")
        steps = core + tricky
        names = Counter(step.name for step in steps if step.name)
        if twice := [name for name, count in names.items() if count > 1]:
            raise ImpossibleGame.as_is(f"Two steps have the name “{twice[0]}”. Give each its own.")
        places = {id(step): index for index, step in enumerate(steps)}
        listed = [places.get(id(step)) for step in numbered]
        rest = [index for index in range(len(steps)) if index not in listed]
        titles = tuple(step.title for step in steps)
        return cls(steps, tuple(step.name for step in steps), titles, len(core), (*listed, *rest))

    @classmethod
    def lazy(cls, titles: dict[str, str], make: Callable[[int], Step]) -> "Outline":
        """Steps that are slow to make. `titles` is by name, and `make` keeps what it has made."""
        count = len(titles)
        steps = _WhenReached(count, make)
        return cls(steps, tuple(titles), tuple(titles.values()), count, tuple(range(count)))

    @property
    def has_tricky(self) -> bool:
        return self.core < len(self.steps)

    def is_tricky(self, index: int) -> bool:
        return index >= self.core

    def part(self, index: int) -> range:
        """The core or the tricky cases, whichever holds this step."""
        return range(self.core, len(self.steps)) if self.is_tricky(index) else range(self.core)

    def dots(self, index: int) -> list[Dot]:
        part = self.part(index)
        start = max(part.start, min(index - NEAR // 2, part.stop - NEAR))
        return [Dot(at, number, start <= at < start + NEAR) for number, at in enumerate(part, 1)]

    def number(self, index: int) -> int:
        return self.numbered.index(index)

    def reference(self, index: int) -> str | int:
        """What stands for a step in whatever is stored: its name, or failing that its number."""
        return self.names[index] or self.number(index)

    def find(self, reference: object) -> int | None:
        if type(reference) is int:
            return self.numbered[reference] if 0 <= reference < len(self.numbered) else None
        named = (at for at, name in enumerate(self.names) if name and name == reference)
        return next(named, None)

    def linked(self, name: object, number: int) -> int:
        """The step that a link opens. A copy of the lesson may lack its name, or be shorter."""
        found = self.find(name)
        if found is not None:
            return found
        return self.numbered[max(0, min(number, len(self.numbered) - 1))] or 0
