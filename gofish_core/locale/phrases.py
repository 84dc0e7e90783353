"""Tables of phrases, whose keys let a family of games or a deck stand in its own."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from . import npgettext
from .grammar import Sentence
from .store import catalogue


class Counted(NamedTuple):
    """A phrase written `{ one = "…", other = "…" }`, whose form depends on `count`."""

    key: str
    one: str
    other: str

    def format(self, /, **facts: Any) -> str:
        return self.format_map(facts)

    def format_map(self, facts: Mapping[str, Any], /) -> str:
        return npgettext(self.key, self.one, self.other, facts["count"], **facts)


def translated(table: Any, key: str = "") -> Any:
    """The same table in the language being spoken. Each phrase's key is its gettext context."""
    if isinstance(table, str):
        return Sentence(catalogue().pgettext(key, table))
    if _is_counted(table):
        return Counted(key, **table)
    inside = {name: translated(it, path) for name, path, it in _entries(table, key)}
    return inside if isinstance(table, dict) else list(inside.values())


def every_phrase(table: Any, key: str = "") -> Iterator[tuple[str, ...]]:
    """Each phrase's key, followed by its English form or forms."""
    if isinstance(table, str):
        yield key, table
    elif _is_counted(table):
        yield key, table["one"], table["other"]
    else:
        for _, path, inside in _entries(table, key):
            yield from every_phrase(inside, path)


def _is_counted(table: Any) -> bool:
    return isinstance(table, dict) and table.keys() == {"one", "other"}


def _entries(table: Any, key: str) -> Iterator[tuple[Any, str, Any]]:
    for name, inside in table.items() if isinstance(table, dict) else enumerate(table):
        yield name, f"{key}.{name}" if key else str(name), inside
