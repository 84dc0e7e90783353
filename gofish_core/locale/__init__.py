"""Our sentences in the reader's language, from the gettext catalogues in this folder.

Each function takes English with named placeholders, and then what goes in them.
"""

from collections.abc import Iterable
from functools import reduce

from .grammar import sentence
from .store import (
    ENGLISH,
    best_language,
    catalogue,
    in_any_language,
    language,
    languages,
    per_language,
    speaking,
    worded,
)

__all__ = [
    "ENGLISH",
    "N_",
    "best_language",
    "either",
    "gettext",
    "grouped",
    "in_any_language",
    "language",
    "languages",
    "ngettext",
    "npgettext",
    "per_language",
    "pgettext",
    "speaking",
    "worded",
]


def gettext(text: str, /, **facts: object) -> str:
    return sentence(catalogue().gettext(text)).format_map(facts)


def pgettext(context: str, text: str, /, **facts: object) -> str:
    """`context` tells apart two uses of the same English."""
    return sentence(catalogue().pgettext(context, text)).format_map(facts)


def ngettext(one: str, many: str, count: int, /, **facts: object) -> str:
    """The form for this number, which fills `{count}` unless the facts do."""
    return sentence(catalogue().ngettext(one, many, count)).format_map({"count": count, **facts})


def npgettext(context: str, one: str, many: str, count: int, /, **facts: object) -> str:
    text = catalogue().npgettext(context, one, many, count)
    return sentence(text).format_map({"count": count, **facts})


def grouped(number: int) -> str:
    """'1,000', as `{number:,}` is in a sentence."""
    return sentence("{number:,}").format(number=number)


def either(items: Iterable[object]) -> str:
    """'6 or 8'."""
    return reduce(lambda a, b: gettext("{one} or {other}", one=a, other=b), map(str, items))


def N_(text: str) -> str:
    """Marks a constant for the catalogues. Pass it to `gettext` when it is drawn."""
    return text
