"""Finds the columns in a pasted list, however they were kept apart."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

QUOTED = r'"(?:[^"]|"")*"'

_DASH = r"[-\u2010-\u2015\u2212]"
# The surest first. Between digits, a mark belongs to a sum, a time or a decimal.
_GAPS = (
    r"\t",
    r"\|",
    rf"<?(?:{_DASH}|=){{1,9}}>|<{_DASH}+|[←→↔⇒⇔⟶⟷➔➜➝➞➡\uf0e0\uf0e8]\ufe0f?",
    r"[=\uff1d]++(?!>)",
    r"[;\uff1b]",
    rf"(?!(?<=\d)\s*{_DASH}\s*\d)(?:(?<!\s)\s+{_DASH}+\s|(?<=\D\s){_DASH}++(?=[^\d>])"
    rf"|(?<=[^\s<]){_DASH}{{1,9}}\s|[\u2013\u2014](?![\s>])|--++(?!>))",
    r"(?<!\d)[:\uff1a]|[:\uff1a](?!\d)",
    r"(?<=\S)(?: {2,}| ?\.{4,} ?)(?=\S)",
    r"(?<!\d)[,،、\uff0c]|[,،、\uff0c](?!\d)",
    r"(?!(?<=\d) / \d) / ",
    r"(?: [(\[]|\uff08)(?=[^(\[]*[)\]\uff09]$)|[)\]\uff09]$",
)
# These are more often part of a word, as in "grand-père", "un/une" and "ami(e)".
_DOUBTFUL_GAPS = (r"(?<=\D)-(?=\D)", r"(?<=\D)/(?=\D)", r"\((?=[^(]*\)$)|\)$")
_RULE = re.compile(r"[-|:=+ ]{3,}")  # under the headings of a table
_MARKS = "-\u2013\u2014=:>→ "


class Columns(NamedTuple):
    rows: list[list[str]]  # a row that has no gap has just one cell
    doubtful: bool  # they may well be whole words


def is_ruled_line(text: str) -> bool:
    return bool(_RULE.fullmatch(text))


def find_columns(texts: Sequence[str], indents: Sequence[int]) -> Columns | None:
    """The cells of each line, if most lines have several. An indent counts empty first cells."""
    gaps = sorted(_GAPS, key=lambda gap: -sum(bool(_split(text, gap)) for text in texts))
    rows = [next(filter(None, (_split(text, gap) for gap in gaps)), [text]) for text in texts]
    if sum(len(row) > 1 for row in rows) > max(1, len(rows) / 2):
        return Columns(_lined_up(rows, indents), doubtful=False)
    for gap in _DOUBTFUL_GAPS:
        rows = [list(filter(None, _split(text, gap))) for text in texts]
        if len(rows) > 1 and all(len(row) == 2 for row in rows):
            return Columns(rows, doubtful=True)
    return None


def _split(text: str, gap: str) -> list[str]:
    """Nothing, unless the gap parts two words. One inside quotes doesn't count."""
    cells, start = [], 0
    for match in re.finditer(f"{QUOTED}|(?P<gap>{gap})", text):
        if match["gap"]:
            cells.append(text[start : match.start()].strip())
            start = match.end()
    cells = [cell if cell.strip(_MARKS) else "" for cell in (*cells, text[start:].strip())]
    return cells if sum(map(bool, cells)) > 1 else []


def _lined_up(rows: list[list[str]], indents: Sequence[int]) -> list[list[str]]:
    if all(sum(map(bool, row)) <= 2 for row in rows):  # a gap may be several tabs wide
        rows = [list(filter(None, row)) for row in rows]
    width, least = max(map(len, rows)), min(indents)
    rows = [
        [""] * min(indent - least, width - len(row)) + row
        for row, indent in zip(rows, indents, strict=True)
    ]
    used = [any(column) for column in zip_longest(*rows)]
    return [[cell for cell, kept in zip(row, used, strict=False) if kept] for row in rows]
