"""Fills in a sentence. Agreement is written in the catalogue, so no code knows a language.

| In a translation | Means |
|---|---|
| `reina#f` | These words are of the kind `f` |
| `{book:un|f=una}` | "una" if `book` is of that kind, and otherwise "un" |
| `{last:y|i*=e}` | "e" if `last` starts with "i". The last form that fits is used. |
| `{book!c}` | `book` with a capital letter |

A phrase that names no kind takes that of the first placeholder which has one.
"""

import re
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from string import Formatter
from typing import Any, NamedTuple, Self

from .direction import Directed, capitalised, has_right_to_left, set_apart
from .likeness import unaccented
from .nouns import Noun, kind_of, of_kind
from .store import catalogue

_KIND = re.compile(r"(?<=\S)#([a-z]+)\Z")


class Segment(NamedTuple):
    text: str
    name: str | None  # the placeholder that follows the text
    spec: str
    forms: Mapping[str, str]  # what to write for each kind, in place of the value
    is_capital: bool


class Sentence(Noun):
    """Words from a catalogue, with their placeholders still in them."""

    def __new__(cls, text: str) -> Self:
        words, *kind = _KIND.split(text) if "#" in text else (text,)
        sentence = super().__new__(cls, words)
        if kind:
            sentence.kind = kind[0]
        return sentence

    def format(self, /, **facts: object) -> str:  # type: ignore[override]  # no numbered ones
        return self.format_map(facts)

    def format_map(self, facts: Mapping[str, Any], /) -> str:  # type: ignore[override]
        if (names := self._plain_names) is None:
            text = self.written(facts, str, str)
        else:  # Most sentences, and several times quicker.
            text, kind = str.format_map(self, facts), self.kind
            for name in names:
                kind = kind or kind_of(facts[name])
            text = of_kind(str.__str__(text), kind)  # format_map may hand back the sentence itself
        if not has_right_to_left(text):
            return text
        return Directed.of(text, self.written(facts, str, set_apart))

    @cached_property
    def _plain_names(self) -> list[str] | None:
        """Its placeholders, if each is just filled in."""
        if any(piece.spec or piece.is_capital for piece in pieces(self)):
            return None
        return [piece.name for piece in pieces(self) if piece.name is not None]

    def written(
        self, facts: Mapping[str, Any], ours: Callable[[str], str], given: Callable[[Any], str]
    ) -> str:
        """With our own words passed through `ours`, and each fact through `given`."""
        parts, kind = [], self.kind
        for piece in pieces(self):
            parts.append(ours(piece.text))
            if piece.name is None:
                continue
            value = facts[piece.name]
            kind = kind or kind_of(value)
            if piece.forms:
                parts.append(ours(_agreeing(piece.forms, value)))
            else:
                value = _formatted(value, piece.spec) if piece.spec else value
                parts.append(given(capitalised(value) if piece.is_capital else value))
        return of_kind("".join(parts), kind)


sentence = lru_cache(4096)(Sentence)


@lru_cache(4096)
def pieces(text: str) -> tuple[Segment, ...]:
    return tuple(
        Segment(before, name, spec or "", _forms(spec or ""), conversion == "c")
        for before, name, spec, conversion in Formatter().parse(text)
    )


def _agreeing(forms: Mapping[str, str], value: object) -> str:
    def fits(key: str) -> bool:
        if key.endswith("*"):
            return unaccented(str(value)).lower().startswith(key[:-1])
        return key in ("", kind_of(value))

    return forms[next(filter(fits, reversed(list(forms))))]


def _formatted(number: object, spec: str) -> str:
    return format(number, spec).replace(",", catalogue().pgettext("between thousands", ","))


def _forms(spec: str) -> dict[str, str]:
    usual, *others = spec.split("|")
    return {"": usual, **dict(other.split("=") for other in others)} if others else {}
