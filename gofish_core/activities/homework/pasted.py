"""Finds hand-in codes in whatever an email or a spreadsheet has put around and inside them."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from ..links import unwrapped
from .codes import ALPHABET, GROUP, PREFIX, BadCode, HandIn, decode, length

_SYMBOL = f"[{ALPHABET}]"
_DASH = "[-\u2010-\u2015\u2212]"
# A code is read from the letters and digits alone, so no wrap, quote or dash can break it.
_SIGNIFICANT = re.compile("[A-Z0-9]")
_CODE = re.compile(f"{PREFIX}(?=({_SYMBOL}*))")
# What fails its checksum is worth a word only if it is written like a code, or the end of one.
_BEGINNING = re.compile(rf"{PREFIX}\W*{_DASH}|(?<![\w-]){PREFIX}\W*{_SYMBOL}{{{GROUP}}}")
_ENDING = re.compile(rf"(?<!\w){_SYMBOL}{{{GROUP}}}(?: ?{_DASH} ?{_SYMBOL}{{{GROUP}}})+(?!\w)")
_REST = re.compile(rf"(?:\w|{_DASH}){{1,200}}")
_EXCERPT = len(PREFIX) + 2 * (1 + GROUP)


class Found(NamedTuple):
    line: int
    excerpt: str
    what: HandIn | BadCode


def codes_in(pasted: str) -> list[Found]:
    text = "\n".join(unicodedata.normalize("NFKC", unwrapped(pasted)).upper().splitlines())
    breaks = [it.start() for it in re.finditer("\n", text)]
    return [
        Found(bisect(breaks, start) + 1, text[start : start + _EXCERPT].split()[0], what)
        for start, what in sorted(_everything(text), key=lambda it: it[0])
    ]


def _everything(text: str) -> Iterator[tuple[int, HandIn | BadCode]]:
    places = [it.start() for it in _SIGNIFICANT.finditer(text)]
    claimed = bytearray(len(text))
    for match in _CODE.finditer("".join(text[at] for at in places)):
        start, what = places[match.start()], decode(match[1])
        if isinstance(what, BadCode) and not _BEGINNING.match(text, start):
            continue
        if isinstance(what, HandIn):
            end = places[match.start() + length(match[1]) - 1]
        else:  # A wrong character must not make a second code of what follows it.
            last = places[match.end(1) - 1]
            end = rest.end() - 1 if (rest := _REST.match(text, last + 1)) else last
        claimed[start : end + 1] = b"\1" * (end + 1 - start)
        yield start, what
    for match in _ENDING.finditer(text):
        if not claimed[match.start()]:
            yield match.start(), BadCode("cut")
