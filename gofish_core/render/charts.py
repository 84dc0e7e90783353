"""A line chart of a share, and the scale and the frame that it is drawn in."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from markupsafe import Markup

from .templating import render

Point = tuple[float, float]  # how far across, from 0 to 1, and a share


class Frame(NamedTuple):
    """The size of the plot, and the room round it for words."""

    width: int
    height: int
    left: int = 60
    right: int = 56
    top: int = 16
    bottom: int = 34
    overhang: bool = False  # there is room to centre the words at the ends of the foot


class Level(NamedTuple):
    """A line right across, to compare with."""

    kind: str  # "exact" or "rival"
    label: str
    share: float


class Mark(NamedTuple):
    """An upright stroke at one place, from one share to another."""

    kind: str  # "here", or "missed", which has a diamond at its head
    part: float
    head: float
    foot: float


class Divide(NamedTuple):
    """Where the figures start to mean something else, so the line is not joined across it."""

    part: float
    label: str  # of what follows


def line_chart(
    label: str,
    frame: Frame,
    points: Sequence[Point],
    across: Mapping[float, str],
    shares: Sequence[float] = (0, 0.5, 1),
    *,
    levels: Sequence[Level] = (),
    band: Sequence[Point] = (),
    title: str = "",
    marks: Sequence[Mark] = (),
    divides: Sequence[Divide] = (),
) -> Markup:
    """`across` and `shares` are the ticks. The lowest and the highest share set the scale.

    `label` says the chart in words. `band` is the outline of an area to shade behind the line.
    """
    low, high = min(shares), max(shares)

    def x(part: float) -> float:
        return round(frame.width * part, 1)

    def y(share: float) -> float:
        return round(frame.height * (high - min(max(share, low), high)) / (high - low), 1)

    def pieces(whole: Sequence[Point]) -> list[list[Point]]:
        edges = pairwise([-inf, *(divide.part for divide in divides), inf])
        cut = ([(x(at), y(it)) for at, it in whole if start <= at < end] for start, end in edges)
        return [piece for piece in cut if piece]

    return render(
        "line_chart",
        label=label,
        title=title,
        frame=frame,
        lines=pieces(points),
        bands=pieces(band),
        marks=[(mark.kind, x(mark.part), y(mark.head), y(mark.foot)) for mark in marks],
        divides=[(x(divide.part), divide.label) for divide in divides],
        across=[(x(part), text) for part, text in across.items()],
        guides=[(y(share), f"{share:.0%}") for share in shares],
        levels=[(level, y(level.share)) for level in levels],
    )
