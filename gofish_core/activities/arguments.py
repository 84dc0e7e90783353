"""Whether the JSON that a page sends is what a handler's annotations ask for."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

Check = Callable[[object], bool]


def _check_for(annotation: object) -> Check:
    origin, parts = get_origin(annotation), get_args(annotation)
    if annotation is str:
        return lambda value: isinstance(value, str)  # A choice may be `Late`.
    if annotation in (int, bool, NoneType):
        return lambda value: type(value) is annotation  # True is not a number.
    if origin is UnionType:
        checks = [_check_for(part) for part in parts]
        return lambda value: any(check(value) for check in checks)
    if origin is list:
        item = _check_for(parts[0])
        return lambda value: isinstance(value, list) and all(map(item, value))
    if origin is dict and parts[0] is str:
        field = _check_for(parts[1])
        return lambda value: isinstance(value, dict) and all(map(field, value.values()))
    raise TypeError(annotation)


class Arguments:
    """What a handler takes from the page. Its parent gives whatever stands before a `/`."""

    def __init__(self, method: Callable[..., Any]) -> None:
        self._signature = inspect.signature(method)
        self._checks: dict[str, Check] = {}
        _self, *parameters = self._signature.parameters.values()
        for parameter in parameters:
            if parameter.kind is parameter.POSITIONAL_ONLY:
                continue
            try:
                self._checks[parameter.name] = _check_for(parameter.annotation)
            except TypeError:
                raise TypeError(
                    f"No page can send `{parameter}` to {method.__qualname__}. Annotate it with "
                    "str, int, bool or None, or with a union, list or dict of those."
                ) from None

    def fit(self, given: tuple[object, ...], sent: Mapping[str, object]) -> bool:
        try:
            self._signature.bind(*given, **sent)
        except TypeError:
            return False
        return all(name in self._checks and self._checks[name](sent[name]) for name in sent)


arguments_of = cache(Arguments)
