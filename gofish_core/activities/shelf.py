"""What a press has dropped, newest first, so that it can be brought back."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from .activity import one_of

T = TypeVar("T")

MOST = 10
ROOM = 25_000  # characters, besides the newest: the shelf travels in the page's address


def shelved(shelf: tuple[T, ...], old: T, new: T, holds: Callable[[T, T], bool]) -> tuple[T, ...]:
    """The shelf once `new` has replaced `old`. `holds(a, b)` says that all of b is in a."""
    kept = [item for item in shelf if not holds(new, item)]
    if not any(holds(item, old) for item in (new, *kept)):
        kept = [old, *(item for item in kept if not holds(old, item))][:MOST]
    while sum(len(str(item)) for item in kept[1:]) > ROOM:
        kept.pop()
    return tuple(kept)


def chosen(shelf: tuple[T, ...], value: str) -> T:
    return shelf[int(one_of(value, map(str, range(len(shelf))), "earlier version"))]


def sweeps(old: str, new: str) -> bool:
    """Did this typing take away more than a correction does?"""
    lost = Counter(filter(str.strip, old.splitlines())) - Counter(new.splitlines())
    return lost.total() > 1
