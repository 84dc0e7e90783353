"""A chance, and how it is written."""

from fractions import Fraction

from ..locale import gettext

Chance = Fraction | float


def _rounded(share: Chance) -> int:
    return (int(share * 200) + 1) // 2  # halves round up, as at school


def figure(share: Chance) -> str:
    """What stands before the percent sign. It is 0 or 100 only for what is certain."""
    percent = _rounded(share)
    return str(percent) if share in (0, 1) else {0: "<1", 100: ">99"}.get(percent, str(percent))


def chance(share: Chance, exact: bool = True) -> str:
    """A percentage that says 0% or 100% only of what is certain."""
    rough = not exact and 0 < _rounded(share) < 100
    percent = f"{figure(share)}%"
    return gettext("about {percent}", percent=percent) if rough else percent
