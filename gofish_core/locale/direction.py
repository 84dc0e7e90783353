"""Users' names, words and sentences keep their own direction inside ours.

A sentence stays plain text, to compare, store or print. Only a page gets the marks that isolate.

Names and words are isolated inside the page's sentences. A deck's question and a lesson's own text
run in the direction of most of their words, so an Arabic sentence may start with "Bo". The Raw tab
and a typed transcript are left as they are.

Narration and reasons stay plain strings, with no direction marks. This module adds the marks only
as a template draws them, and only where there are right-to-left letters. A plain `str.format`,
`str.join` and f-strings lose them. Use these instead:

- Fill in a sentence: `Narrator.say`, or `gettext`
- Join sentences or names: `joined(" ", parts)`
- Show a user's own sentence: `authored(text)`
- Put a name in a template: `<bdi>`
"""

import html
import re
from collections.abc import Iterable
from typing import Self

from .nouns import kind_of, of_kind

_ISOLATED = "\u2068{}\u2069"
_STARTS_RIGHT, _STARTS_LEFT = "\u200f", "\u200e"
# The blocks that Unicode keeps for scripts that run from right to left.
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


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
        return html.escape(self.marked)


def isolated(text: str) -> str:
    """An `authored` sentence, to stand inside one of ours."""
    return Directed.of(text, _ISOLATED.format(text.marked)) if isinstance(text, Directed) else text


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _RIGHT_TO_LEFT.search(text) is not None


def set_apart(fact: object) -> str:
    """What fills a placeholder, marked so that it can't turn its sentence round."""
    if isinstance(fact, Directed):
        return fact.marked
    return _ISOLATED.format(fact) if fact and isinstance(fact, str) else str(fact)


def joined(between: str, parts: Iterable[str]) -> str:
    """`between.join(parts)`, with each part isolated."""
    listed = list(parts)
    text = between.join(listed)
    if not _RIGHT_TO_LEFT.search(text):
        return text
    return Directed.of(text, between.join(map(set_apart, listed)))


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
    return Directed.of(whole, start + (text.replace(blank, set_apart(word)) if blank else text))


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
        return of_kind(plain, kind_of(text))
    return Directed.of(plain, text.marked.replace(text[:1], text[:1].upper(), 1))
