"""Which row of a grid a hand-in takes."""

from enum import StrEnum
from itertools import zip_longest
from typing import NamedTuple

from ..names import is_taken
from .codes import HandIn
from .pasted import Found
from .results import Cell


class Fate(StrEnum):
    ADDED = "added"
    NAMESAKE = "namesake"  # added, beside other work under the same name
    LATER = "later"  # in the place of less of the same work
    EARLIER = "earlier"
    REPEATED = "repeated"
    UNREADABLE = "unreadable"


class Receipt(NamedTuple):
    fate: Fate
    found: Found


class Filed(NamedTuple):
    """A row. It has several records if backups that both held this work were merged."""

    work: HandIn
    arrival: int  # which numbers namesakes
    keys: tuple[str, ...]


def row_for(new: HandIn, rows: list[Filed]) -> tuple[Fate, int]:
    """The index of the row that holds the same work, or else of a new one."""
    for at, (old, *_) in enumerate(rows):
        if (old.sitting, old.name) != (new.sitting, new.name):
            continue
        if _goes_on(new, old):
            return Fate.REPEATED if _goes_on(old, new) else Fate.EARLIER, at
        if _goes_on(old, new):
            return Fate.LATER, at
    shared = is_taken(new.name, (it.work.name for it in rows))
    return Fate.NAMESAKE if shared else Fate.ADDED, len(rows)


def _goes_on(earlier: HandIn, later: HandIn) -> bool:
    """Could more work have turned the one into the other?"""
    return all(
        old == new or (old == Cell(hints=old.hints) and old.hints <= new.hints)
        for old, new in zip_longest(earlier.cells, later.cells, fillvalue=Cell())
    )
