"""Says which argument is of the wrong kind, from the annotations of whatever was called."""

import inspect
import reprlib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from functools import wraps
from numbers import Number
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin

from .errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

_LISTS = (Iterable, Collection, Sequence, Set, list, tuple)
_WANTED = {
    "str": "text in quotes",
    "int": "a whole number",
    "Fraction": "a number such as Fraction(1, 2)",
    "Callable": "a function",
    "type": "an event such as HandedOver (no quotes)",
    "Ask": 'an ask such as Ask("Bo", "K")',
    "Game": 'a game such as Game.arrange(["7 K", "7 2"])',
    "View": "one seat's view such as game.view(0)",
    "Rules": 'something like Rules.named("pairs")',
    "Picture": "a picture such as Clues()",
    "Claim": "",  # Only Literature has these two.
    "Pass": "",
}


def misfit(name: str, value: object, kind: Any) -> str:
    """What is wrong with an argument, or nothing. Only what could never work is named."""
    options = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    if value is None or any(_is_a(value, it) and not _in_items(name, value, it) for it in options):
        return ""
    if inner := next((_in_items(name, value, it) for it in options if _is_a(value, it)), ""):
        return inner
    *others, last = dict.fromkeys(filter(None, map(_wanted, options)))
    wanted = f"{', '.join(others)} or {last}" if others else last
    return f"{name} should be {wanted}, not {_given(value)}."


def _given(value: object) -> str:
    if isinstance(value, str | Number | list | dict) or type(value) is tuple:
        return reprlib.repr(value)
    return getattr(value, "__name__", f"this {type(value).__name__}")


def _is_a(value: object, kind: Any) -> bool:
    kind = get_origin(kind) or kind
    if kind in (Any, object, bool) or not isinstance(kind, type):
        return True
    if isinstance(value, type):  # Unless it is an event, its brackets were forgotten.
        return kind is type and not issubclass(value, tuple)
    if kind in _LISTS:
        return isinstance(value, Iterable) and not isinstance(value, str | dict)
    return isinstance(value, Number if kind in (float, Fraction) else kind)


def _in_items(name: str, value: object, kind: Any) -> str:
    if get_origin(kind) is Mapping and isinstance(value, Mapping):
        name, value = f"each value of {name}", list(value.values())
    elif get_origin(kind) in (Sequence, Set):
        name = f"each of {name}"
    else:
        return ""
    items = value if isinstance(value, Collection) else ()  # A generator can be read only once.
    return next(filter(None, (misfit(name, it, get_args(kind)[-1]) for it in items)), "")


def _wanted(kind: Any) -> str:
    kind = get_origin(kind) or kind
    if kind in (*_LISTS, Mapping, NoneType):
        return {Mapping: "a dict in { }", NoneType: ""}.get(kind, "a list in [ ]")
    return _WANTED.get(kind.__name__, f"a {kind.__name__.lower()}")


def naming_misfits(function: Callable[P, T]) -> Callable[P, T]:
    """If a call fails and an argument is of the wrong kind, that is given as the cause."""

    @wraps(function)
    def call(*values: P.args, **named: P.kwargs) -> T:
        if len(values) == 1 and isinstance(values[0], list) and not function.__code__.co_argcount:
            return call(*values[0], **named)  # It takes them one by one.
        try:
            return function(*values, **named)
        except (TypeError, AttributeError) as error:
            signature = inspect.signature(function)
            try:
                arguments = signature.bind(*values, **named).arguments
            except TypeError as unbound:
                raise Refusal.as_is(f"{function.__qualname__}: {unbound}.") from error
            for name, value in arguments.items():
                it = signature.parameters[name]
                kind = Sequence[it.annotation] if it.kind is it.VAR_POSITIONAL else it.annotation  # type: ignore[name-defined]
                if it.annotation is not it.empty and (cause := misfit(name, value, kind)):
                    raise Refusal.as_is(f"{function.__qualname__}: {cause}") from error
            raise

    return call
