"""Which languages there are, and which one is being spoken."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

ENGLISH = "en"
FOLDER = files("gofish_core.locale")

_LANGUAGE = ContextVar("language", default=ENGLISH)
language = _LANGUAGE.get


@cache
def languages() -> tuple[str, ...]:
    """English, and then each catalogue's file name, such as "es" or "pt-BR"."""
    names = sorted(file.name for file in FOLDER.iterdir())
    return (ENGLISH, *(name.removesuffix(".mo") for name in names if name.endswith(".mo")))


def best_language(wishes: Iterable[object]) -> str:
    """The first of a browser's languages that we have: "es-MX" gets "es"."""
    ours = {code.lower(): code for code in languages()}
    for wish in wishes:
        code = str(wish).strip().lower()
        if found := ours.get(code) or ours.get(code.partition("-")[0]):
            return found
    return ENGLISH


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Whatever is worded meanwhile, on this thread, is in that language."""
    before = _LANGUAGE.set(best_language([code]))
    try:
        yield
    finally:
        _LANGUAGE.reset(before)


def in_any_language(find: Callable[[], R | None]) -> R | None:
    """The first find, from the reader's language on. What is typed in one is opened in another."""
    for code in dict.fromkeys((language(), *languages())):
        with speaking(code):
            if found := find():
                return found
    return None


def catalogue() -> NullTranslations:
    return _read(language())


@cache
def _read(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    return GNUTranslations(io.BytesIO((FOLDER / f"{code}.mo").read_bytes()))


def per_language(most: int = 128) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """`lru_cache` for a function that returns words: one process serves many readers."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        @lru_cache(most)
        def kept(_language: str, /, *values: Any, **named: Any) -> R:
            return function(*values, **named)

        @wraps(function)
        def lookup(*values: P.args, **named: P.kwargs) -> R:
            return kept(language(), *values, **named)  # type: ignore[arg-type]

        return lookup

    return decorate


class worded(Generic[R]):
    """`cached_property` for words, which are kept apart for each language."""

    def __init__(self, function: Callable[[Any], R]) -> None:
        self._function = function

    def __get__(self, owner: Any, _type: object = None) -> R:
        if owner is None:
            return self  # type: ignore[return-value]
        kept: dict[str, R] = vars(owner)
        key = f"{self._function.__qualname__} {language()}"
        if key not in kept:
            kept[key] = self._function(owner)
        return kept[key]
