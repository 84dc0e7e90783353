"""What has been uncovered in a demonstration, and when, so that Back can cover it again."""

from typing import NamedTuple

GRID = "grid"
Place = tuple[int, ...]  # how far on the demonstration is. Next makes it greater, and Back less.
Things = frozenset[int | str]  # seats whose hands show, the grid, or a viewer's eyes


class Reveal(NamedTuple):
    place: Place
    things: Things


def noted(reveals: tuple[Reveal, ...], place: Place, showing: Things) -> tuple[Reveal, ...]:
    """With what has come into view at this place, and without what has left it."""
    kept = [Reveal(min(at, place), things & showing) for at, things in reveals]
    kept.append(Reveal(place, showing.difference(*(things for _, things in kept))))
    return tuple(it for it in kept if it.things)
