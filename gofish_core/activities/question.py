"""A question in one shape, whichever activity asks it."""

from typing import NamedTuple


class Question(NamedTuple):
    """`right` and `reason` are filled in once known: keep them off a page until `revealed`."""

    text: str
    choices: tuple[str, ...]
    right: frozenset[str]  # every choice that counts as right
    reason: str
    revealed: bool
