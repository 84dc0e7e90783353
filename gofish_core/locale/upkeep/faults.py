"""What is wrong with a catalogue: a sentence that is missing, stale or wrongly put together."""

import re
from collections.abc import Iterator, Sequence

from babel.messages.catalog import Catalog, Message

from ..grammar import Sentence, pieces
from ..notebooks import CONTEXT

_OFFERED = re.compile(r"may also use ([^.]*)")  # in a note to translators
_LINK = re.compile(r"\]\(([^)\s]+)")


def faults(catalogue: Catalog, english: Catalog) -> list[str]:
    found = [
        f"{_named(wanted)} {fault}"
        for wanted in english
        if wanted.id
        for fault in _of(wanted, catalogue.get(wanted.id, wanted.context), catalogue.num_plurals)
    ]
    unused = (it for it in catalogue if it.id and english.get(it.id, it.context) is None)
    return found + [f"{_named(it)} is no longer in the English" for it in unused]


def is_malformed(message: Message) -> bool:
    """Whether a translation has wrong placeholders or links, and so could break a page."""
    return any(any(_in_text(text, message)) for text in forms(message.string) if text)


def forms(text: str | Sequence[str] | None) -> list[str]:
    return [text or ""] if isinstance(text, str | None) else list(text)


def _named(message: Message) -> str:
    start = " ".join(forms(message.id)[0].split())[:70]
    return f"{' '.join(file for file, _ in message.locations[:1])}: “{start}”"


def _of(wanted: Message, message: Message | None, plurals: int) -> Iterator[str]:
    if message is None or not all(forms(message.string)):
        yield "is not translated"
    elif message.fuzzy or forms(message.id) != forms(wanted.id):
        yield "was translated from other English"
    elif wanted.pluralizable and len(forms(message.string)) != plurals:
        yield f"needs {plurals} forms"
    else:
        for text in forms(message.string):
            yield from _in_text(text, wanted)


def _in_text(text: str, wanted: Message) -> Iterator[str]:
    originals = forms(wanted.id)
    if sorted(_LINK.findall(text)) != sorted(_LINK.findall(originals[0])):
        yield "has other links than the English"
    try:
        each = [_placeholders(it) for it in originals]
    except ValueError:
        if wanted.context == CONTEXT:  # Prose may have braces of its own.
            return
        raise
    try:
        used = _placeholders(text)
    except ValueError:
        yield "has a placeholder that can't be read"
        return
    # "One card" need not print its number.
    optional = {"count"} if wanted.pluralizable else set()
    offered = _placeholders("".join(_OFFERED.findall(" ".join(wanted.auto_comments))))
    if strangers := used - set.union(optional, offered, *each):
        yield f"has a placeholder that the English lacks: {{{min(strangers)}}}"
    if dropped := set.intersection(*each) - optional - used:
        yield f"leaves out {{{min(dropped)}}}"


def _placeholders(text: str) -> set[str]:
    return {piece.name for piece in pieces(Sentence(text)) if piece.name is not None}
