"""What every activity has in common, and how an action from a browser reaches it."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from ..engine import Refusal, saves
from ..locale import ENGLISH, language
from ..render.scene import Scene
from . import links
from .arguments import arguments_of
from .audience import Audience

Method = TypeVar("Method", bound=Callable[..., Any])


class Download(NamedTuple):
    filename: str
    text: str
    base64: bool = False

    @classmethod
    def binary(cls, filename: str, content: bytes) -> "Download":
        return cls(filename, b64encode(content).decode(), base64=True)


def uploaded(value: str) -> bytes:
    """The content of the file that a file input sends."""
    with saves.reading("file"):
        return b64decode(value)


class Progress(NamedTuple):
    """Where an activity is, among the steps that a slider could choose."""

    step: int = 0
    first: int = 0
    last: int = 0


class Child(NamedTuple):
    state: "Part"
    back: Callable[[Any], "Part"]  # the parent's next state, from what the child's handler returns
    given: tuple[object, ...] = ()  # the first arguments of each of the child's handlers


class Handler(NamedTuple):
    method: Callable[..., Any]
    given: tuple[object, ...]
    backs: tuple[Callable[[Any], "Part"], ...] = ()  # from the innermost parent outwards

    def __call__(self, /, *values: object, **named: object) -> Any:
        result = self.method(*self.given, *values, **named)
        if not isinstance(result, Download):
            for back in self.backs:
                result = back(result)
        return result

    def fits(self, arguments: dict[str, object]) -> bool:
        return arguments_of(self.method).fit(self.given, arguments)


def overrides_child(method: Method) -> Method:
    """Marks a handler that takes an action in a child's place. `forward` reaches the child's."""
    vars(method)["overrides_child"] = True
    return method


def _clash(one: Handler, other: Handler) -> TypeError:
    return TypeError(
        f"{one.method.__qualname__} and {other.method.__qualname__} are in one page. "
        "Rename one, or mark a parent's with @overrides_child."
    )


class Part:
    """The action `{"do": "jump", "value": 3}` calls `on_jump(value=3)`, here or in a child.

    A parent holds each child's state in a field, and lists the child in `children`.
    """

    def __init_subclass__(cls) -> None:
        """A handler that no action could fit is an error at import, and not a dead button."""
        super().__init_subclass__()
        for name in dir(cls):
            if name.startswith("on_") and callable(method := getattr(cls, name)):
                arguments_of(method)

    def children(self) -> Iterable[Child]:
        """An action that this part doesn't answer goes to the one of these that does."""
        return ()

    def answers(self, name: str) -> bool:
        return hasattr(type(self), f"on_{name}")

    def act(self, action: Mapping[str, object]) -> Self | Download:
        """The state after an action. Raises `Refusal` if the action can't be taken."""
        arguments = dict(action)
        handler = self._handler(str(arguments.pop("do", None)))
        if handler is None or not handler.fits(arguments):
            raise Refusal("This page doesn't understand that action. Reload it and try again.")
        result: Self | Download = handler(**arguments)
        return result

    def forward(self, name: str, *values: object) -> Self:
        """After a child has taken this action, even one that this part answers itself."""
        handler = self._childs_handler(name)
        assert handler, name
        result: Self = handler(*values)
        return result

    def _handler(self, name: str, *given: object) -> Handler | None:
        childs = self._childs_handler(name)
        if not self.answers(name):
            return childs
        own = Handler(getattr(type(self), f"on_{name}"), (self, *given))
        inherited = (vars(base).get(f"on_{name}") for base in type(self).__mro__)
        if childs and not any(hasattr(it, "overrides_child") for it in inherited):
            raise _clash(own, childs)
        return own

    def _childs_handler(self, name: str) -> Handler | None:
        found = [
            handler._replace(backs=(*handler.backs, child.back))
            for child in self.children()
            if (handler := child.state._handler(name, *child.given))
        ]
        if len(found) > 1:
            raise _clash(*found[:2])
        return found[0] if found else None


class Activity(Part):
    """A part that is a whole page."""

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

    @property
    def inner(self) -> "Activity | None":
        """An activity that this one wraps, whose progress, scene, audience and chore it takes."""
        return None

    def progress(self) -> Progress:
        return self.inner.progress() if self.inner else Progress()

    def at_step(self, step: int) -> Self:
        """`step` is within `progress()`."""
        return self

    def scene(self) -> Scene | None:
        """The table on show, if there is one."""
        return self.inner.scene() if self.inner else None

    def audience(self) -> Audience:
        """What a class may see of this on their own devices. It may be slow, like a chore."""
        return self.inner.audience() if self.inner else Audience()

    @overrides_child
    def on_show_answer(self) -> Self:
        """Reveal the answer to the audience's question, if one is waiting."""
        return self.forward("show_answer") if self._childs_handler("show_answer") else self

    @overrides_child
    def on_hide_answer(self) -> Self:
        """Put that question again, with nothing on show that would give its answer away."""
        return self.forward("hide_answer") if self._childs_handler("hide_answer") else self

    def chore(self) -> Callable[[], None] | None:
        """Slow work that will let `html` show more. The host does it off the click's path."""
        return self.inner.chore() if self.inner else None

    def bookmark(self) -> dict[str, Any]:
        """This moment as JSON data, stamped with its format."""
        raise NotImplementedError

    def shared(self) -> dict[str, Any]:
        """The bookmark for a link that is handed to someone else."""
        return self.bookmark()

    def resume(self, data: object) -> Self:
        """This activity at a bookmarked moment. The data may be anything."""
        raise NotImplementedError

    def opened(self, link: str) -> Self:
        """This activity at the piece of an address that has its `key`."""
        return self.resume(links.unpack(link))

    def entrances(self) -> list[str]:
        """Links that other pages open it at, the likeliest first. A site draws them ahead.

        Each must always open the same state, with no `setting_aside`.
        """
        return []

    def may_keep(self, link: str) -> bool:
        """False for a place that an earlier release stored, and that nobody else should find."""
        return True

    def setting_aside(self, old: Self) -> Self | None:
        """With its own way back to the place that a link replaced. None leaves that to the page."""
        return None

    def after_presenting(self) -> Self:
        """Closes anything that was opened only to be presented, so that pupils stop seeing it."""
        return self

    def private(self) -> Mapping[str, str]:
        """The records that the browser keeps, and puts in no address: pupils' names, say.

        Only those that a press changed are sent. The mapping is never changed once returned.
        """
        return {}

    def recall(self, records: Mapping[str, str]) -> Self:
        """With these records in place of its own. This comes before the bookmark is resumed.

        `private()` must give back each record under the key that it came with. One that can't
        be read is skipped, and the browser then leaves it alone. A second version of a record,
        as from a backup, has "~" and more after its key. The key "" is the first release's one
        slot: add all of it to the other records, under keys of their kind, or raise `Refusal`.
        """
        return self


def one_of(value: Any, allowed: Any, what: str) -> Any:
    """`what` is the code's own word for the thing, which only a reader of English is told."""
    if isinstance(value, bool) or value not in allowed:
        if language() == ENGLISH:
            raise Refusal.as_is(f"There is no such {what}.")
        raise Refusal("That is not one of the choices.")
    return value
