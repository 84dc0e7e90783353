"""The undo stack for reveals, so that Back covers what was revealed last before it steps back."""

from typing import NamedTuple

GRID = "grid"
Time = tuple[int, ...]  # how far the demonstration has got. Next makes it greater, and Back less.
Things = frozenset[int | str]  # seats whose hands show, the grid, or a "Seen by" choice


class Entry(NamedTuple):
    time: Time
    things: Things


def updated(stack: tuple[Entry, ...], now: Time, showing: Things) -> tuple[Entry, ...]:
    """Push whatever is newly showing, and drop whatever no longer is."""
    kept = [Entry(min(time, now), things & showing) for time, things in stack]
    kept.append(Entry(now, showing.difference(*(things for _, things in kept))))
    return tuple(it for it in kept if it.things)
