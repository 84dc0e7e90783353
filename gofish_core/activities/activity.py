"""What every activity has in common, and how an action from a browser reaches it."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self, get_origin

from ..engine import Refusal
from .audience import Audience


class Download(NamedTuple):
    filename: str
    text: str


class Activity:
    """The action `{"do": "jump", "value": 3}` calls `on_jump(value=3)`."""

    # Actions that only make sense in the position that the user was looking at.
    moves: ClassVar[frozenset[str]] = frozenset()

    @property
    def key(self) -> str:
        """The name of this activity's bookmark in the page's address."""
        raise NotImplementedError

    @property
    def origin(self) -> str:
        """What the notebook asked for. JupyterLab resumes a bookmark only if this is the same."""
        return repr(self)

    @property
    def position(self) -> object:
        """Changes whenever a move that was chosen earlier would be stale."""
        return None

    def html(self) -> str:
        raise NotImplementedError

    def audience(self) -> Audience:
        """What a class may see of this on their own devices. It may be slow, like a chore."""
        return Audience()

    def on_show_answer(self) -> Self:
        """Reveal the answer to the audience's question, if one is waiting."""
        return self

    def chore(self) -> Callable[[], None] | None:
        """Slow work that will let `html` show more. The host does it off the click's path."""
        return None

    def bookmark(self) -> dict[str, Any]:
        """This moment as JSON data, stamped with its format."""
        raise NotImplementedError

    def shared(self) -> dict[str, Any]:
        """The bookmark for a link that is handed to someone else."""
        return self.bookmark()

    def resume(self, data: object) -> Self:
        """This activity at a bookmarked moment. The data may be anything."""
        raise NotImplementedError

    def act(self, action: Mapping[str, object]) -> Self | Download:
        """The state after an action. Raises `Refusal` if the action can't be taken."""
        arguments = dict(action)
        name = arguments.pop("do", None)
        handler = getattr(type(self), f"on_{name}", None)
        if handler is None or not _fits(handler, arguments):
            raise Refusal("This page doesn't understand that action. Reload it and try again.")
        result: Self | Download = handler(self, **arguments)
        return result


_signature = cache(inspect.signature)


def _fits(handler: Callable[..., object], arguments: dict[str, object]) -> bool:
    signature = _signature(handler)
    try:
        signature.bind(None, **arguments)
    except TypeError:
        return False
    for name, value in arguments.items():
        expected = signature.parameters[name].annotation
        if type(value) is not (get_origin(expected) or expected):
            return False
        # The only mappings are forms, whose fields are all text.
        if isinstance(value, dict) and not all(type(field) is str for field in value.values()):
            return False
    return True


def one_of(value: Any, allowed: Any, what: str) -> Any:
    if isinstance(value, bool) or value not in allowed:
        raise Refusal(f"There is no such {what}.")
    return value
