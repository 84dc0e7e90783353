"""The ways in which the game says no. Each message names its cause."""

from typing import Any, Self

from ..locale import gettext
from ..locale.store import catalogue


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
