"""A notebook's helpers for words. Each gives English, which `words` and steps can translate."""

from collections.abc import Sequence
from fractions import Fraction

from ...deduction import percent
from ...engine import card_names
from ...locale.late import late
from ...locale.notebooks import looked_up
from ...render import narration


def plural(rank: str | int) -> str:
    """'7s' or 'Kings'."""
    return late(lambda: card_names.plural(str(rank)))


def one(rank: str | int) -> str:
    """'a 7' or 'an Ace'."""
    return late(lambda: narration.one(str(rank)))


def several(count: int, rank: str | int) -> str:
    """'a 7' or 'two Kings'."""
    return late(lambda: narration.several(count, str(rank)))


def listed(items: Sequence[str]) -> str:
    """'Bo, Cy and Di'."""
    kept = tuple(items)
    return late(lambda: narration.listed([looked_up(item) for item in kept]))


def chance(share: Fraction | float, exact: bool = True) -> str:
    """'33%'."""
    return late(lambda: percent.chance(share, exact))
