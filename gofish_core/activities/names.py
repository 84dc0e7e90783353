"""What a person may be called: one rule for rooms, the table, the desk and Follow."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from ..engine import ImpossibleGame, Refusal
from ..locale.likeness import same_name, visible
from ..locale.reader import YOU, reads_as_you, shown

__all__ = [
    "MAX_NAME",
    "check_free",
    "clean_name",
    "is_taken",
    "same_name",
    "told_apart",
    "typed_name",
]

MAX_NAME = 20


def clean_name(text: str) -> str:
    """The name as it is shown and kept. One that would look blank comes back empty."""
    name = " ".join(unicodedata.normalize("NFC", visible(text)).split())
    if len(name) > MAX_NAME:
        raise Refusal(
            "“{name}…” is too long for a name: the limit is {limit}.",
            name=name[:MAX_NAME],
            limit=MAX_NAME,
        )
    kinds = set(map(unicodedata.category, name))
    if kinds & {"Cc", "Cs"}:
        raise Refusal("A name can't hold control characters.")
    if kinds <= {"Mn", "Me", "Cf", "Zs"}:
        return ""
    return YOU if same_name(name, YOU) else name


def typed_name(text: str) -> str:
    """A player's name from a form, where "Tú" is the reader if the page is in Spanish.

    Stored names never come through here: to a reader of English, Tú is somebody's name.
    """
    name = clean_name(text)
    return YOU if reads_as_you(name) else name


def is_taken(name: str, names: Iterable[str]) -> bool:
    return any(same_name(name, other) for other in names)


def check_free(name: str, players: Iterable[str]) -> None:
    if is_taken(name, players):
        raise ImpossibleGame(
            "Two players are called {name}. Give one of them another name.", name=shown(name)
        )


def told_apart(stored: Iterable[str]) -> list[str]:
    """Names from a saved game or a link, which must open: a look-alike gets a number."""
    names = list(map(clean_name, stored))
    for at, name in enumerate(names):
        if name and is_taken(name, names[:at]):
            numbered = (f"{name[: MAX_NAME - 3].rstrip()} {number}" for number in count(2))
            names[at] = next(it for it in numbered if not is_taken(it, names))
    return names
