"""Users' names, words and sentences keep their own direction inside ours.

A sentence stays plain text, to compare, store or print. Only a page gets the marks that isolate.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Self

from markupsafe import escape

_ISOLATED = "\u2068{}\u2069"
_STARTS_RIGHT, _STARTS_LEFT = "\u200f", "\u200e"
# The blocks that Unicode keeps for scripts that run from right to left.
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_QUOTED = re.compile("(?<=“)[^“”]+(?=”)")


class Directed(str):
    """Text with right-to-left letters in it. A template draws `marked` in its place."""

    __slots__ = ("marked",)
    marked: str

    @classmethod
    def of(cls, text: str, marked: str) -> Self:
        directed = cls(text)
        directed.marked = marked
        return directed

    def __html__(self) -> str:
        return escape(self.marked)


def isolated(text: str) -> str:
    """An `authored` sentence, to stand inside one of ours."""
    return Directed.of(text, _ISOLATED.format(text.marked)) if isinstance(text, Directed) else text


def _isolated(text: str) -> str:
    if isinstance(text, Directed):
        return text.marked
    # The engine quotes a word of the deck, and may add words of its own: two “sol” cards.
    quoted, count = _QUOTED.subn(lambda word: _ISOLATED.format(word[0]), text)
    return quoted if count else _ISOLATED.format(text)


def filled(template: str, facts: Mapping[str, object]) -> str:
    """`template.format_map(facts)`, with each fact isolated."""
    text = template.format_map(facts)
    if not _RIGHT_TO_LEFT.search(text):
        return text
    apart = {key: _isolated(it) if it and isinstance(it, str) else it for key, it in facts.items()}
    return Directed.of(text, template.format_map(apart))


def joined(between: str, parts: Iterable[str]) -> str:
    """`between.join(parts)`, with each part isolated."""
    listed = list(parts)
    text = between.join(listed)
    if not _RIGHT_TO_LEFT.search(text):
        return text
    return Directed.of(text, between.join(map(_isolated, listed)))


def authored(text: str, blank: str = "", word: str = "") -> str:
    """A user's own sentence, with `word` in its `blank`. It runs the way most of its words do.

    Its first letter would mislead: a sentence in Arabic may well start with "Bo".
    """
    whole = text.replace(blank, word) if blank else text
    if isinstance(text, Directed) or not _RIGHT_TO_LEFT.search(whole):
        return whole
    words = [it for it in text.split() if any(map(str.isalpha, it))]
    leftward = sum(bool(_RIGHT_TO_LEFT.search(it)) for it in words)
    start = _STARTS_RIGHT if leftward and 2 * leftward >= len(words) else _STARTS_LEFT
    return Directed.of(whole, start + (text.replace(blank, _isolated(word)) if blank else text))


class Verbatim(str):
    """Words that a user typed. They are never looked up among ours, however alike they are."""

    __slots__ = ()

    def __str__(self) -> str:
        return self


class _DirectedVerbatim(Directed, Verbatim):
    __slots__ = ()


def verbatim(text: str) -> str:
    """`authored`, and marked as the user's own."""
    directed = authored(text)
    if isinstance(directed, Directed):
        return _DirectedVerbatim.of(text, directed.marked)
    return Verbatim(text)


def capitalised(text: str) -> str:
    """With its first letter a capital, and the rest as it is."""
    plain = text[:1].upper() + text[1:]
    if not isinstance(text, Directed):
        return plain
    return Directed.of(plain, text.marked.replace(text[:1], text[:1].upper(), 1))
