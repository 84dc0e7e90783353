"""A chance, and how it is written."""

from fractions import Fraction

Chance = Fraction | float


def chance(share: Chance, exact: bool = True) -> str:
    """A percentage that says 0% or 100% only of what is certain."""
    if share in (0, 1):
        return f"{int(share) * 100}%"
    percent = (int(share * 200) + 1) // 2  # halves round up, as at school
    if percent in (0, 100):
        return "<1%" if percent == 0 else ">99%"
    return f"{percent}%" if exact else f"about {percent}%"
