"""The ways in which the game says no. Each message names its cause."""

import linecache
import sys
import traceback
from typing import Any, Self

from ..locale import gettext
from ..locale.store import catalogue

_NOT_THE_AUTHORS = {"gofish_core", "IPython", *sys.stdlib_module_names}


class Refusal(ValueError):
    """Something that can't be done. Nothing has changed, and the message is fit to show.

    `Refusal("{name} is away.", name=name)` translates its message, as `gettext` does.
    """

    def __init__(self, message: str = "", /, **facts: object) -> None:
        if facts:
            message = gettext(message, **facts)
        elif message:  # With nothing to fill in, braces are only braces.
            message = catalogue().gettext(message)
        super().__init__(message)

    @classmethod
    def as_is(cls, message: str, /, *details: Any) -> Self:
        """For a message that is already worded, or is for a programmer and stays in English."""
        refusal = cls("", *details)
        refusal.args = (message,)
        return refusal

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows: every line of the author's own that led here, then the cause."""
        lines = []
        for frame, number in traceback.walk_tb(self.__traceback__):
            if frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_THE_AUTHORS:
                code = frame.f_code
                inside = "" if code.co_name == "<module>" else f", in {code.co_name}"
                source = linecache.getline(code.co_filename, number).strip()
                lines.append(f"Line {number}{inside}: {source}")
        return [*lines, f"\x1b[1m{self}\x1b[0m"]  # in bold

    def __reduce__(self) -> tuple[Any, ...]:
        # Unpickling skips __init__, which would translate the message a second time.
        return type(self).__new__, (type(self), *self.args), vars(self)


class Unreadable(Refusal):
    """Text that is not a rank, a card or a move."""


class ImpossibleGame(Refusal):
    """Rules or a position that no real table could have."""


class UnknownFamily(Refusal):
    """Rules whose way of asking this part of the project has not been taught."""


class DamagedSave(Refusal):
    """A saved game or link that can't be opened."""
