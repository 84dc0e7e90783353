"""What a press has dropped, newest first, so that it can be brought back."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

from .activity import one_of

T = TypeVar("T")

MOST = 10
ROOM = 25_000  # characters, besides the newest: the shelf travels in the page's address


def worth_keeping(
    items: Iterable[T],
    current: T,
    holds: Callable[[T, T], bool],
    slight: Callable[[T], bool] = lambda item: False,
) -> tuple[T, ...]:
    """Those that no other holds: `holds(a, b)` says that all of b is in a.

    Past the limit the slight ones go first, and then the oldest.
    """
    kept: list[T] = []
    for item in items:
        if not any(holds(other, item) for other in (current, *kept)):
            kept = [*(other for other in kept if not holds(item, other)), item]
    places = sorted(range(len(kept)), key=lambda at: slight(kept[at]))[:MOST]
    return tuple(kept[at] for at in sorted(places))


def shelved(shelf: tuple[T, ...], old: T, new: T, holds: Callable[[T, T], bool]) -> tuple[T, ...]:
    """A shelf of typed text, once `new` has replaced `old`."""
    kept = worth_keeping((old, *shelf), new, holds)
    while sum(len(str(item)) for item in kept[1:]) > ROOM:
        kept = kept[:-1]
    return kept


def chosen(shelf: tuple[T, ...], value: str) -> T:
    return shelf[int(one_of(value, map(str, range(len(shelf))), "earlier version"))]


def sweeps(old: str, new: str) -> bool:
    """Did this typing take away more than a correction does?"""
    lost = Counter(filter(str.strip, old.splitlines())) - Counter(new.splitlines())
    return lost.total() > 1
