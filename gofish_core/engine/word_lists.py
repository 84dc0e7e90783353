"""A teacher's list of words, as it is typed or pasted."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ..locale import N_, gettext, pgettext
from .errors import ImpossibleGame
from .notation import plain
from .word_columns import QUOTED, Columns, find_columns, is_ruled_line

FEWEST_WORDS, MOST_WORDS, LONGEST_WORD, LONGEST_LIST = 2, 20, 30, 10_000
WHOLE_LINES = 0  # in place of a column's number

_Row = tuple[int, str]  # a line's number, and its text

# Controls, direction marks and the like. Joiners and variation selectors stay: they shape text.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e"
    "\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
# A spreadsheet puts quotes round a cell that has a line break in it.
_ROW = re.compile(rf"(?:(?<![^\t\n,;]){QUOTED}(?![^\t\n,;])|[^\n])+")
_EMPTY_QUOTES = re.compile(r'(?<![^\t,;])""(?![^\t,;])')
_GREEK_QUESTION = re.compile(r"[\u0370-\u03ff];\s*$")
_BULLET = re.compile(r"^(?:[•◦▪‣●○·\uf0b7\uf0a7]\s*|[-*\u2013\u2014]\s+)(?=\S)")
_NUMBER = re.compile(r"\(?(\d{1,4})(?:[.)]\s+|\t\s*|[.),;](?![\d\s]))(?=\S)")
_COMMA = re.compile(r"[,;،、\uff0c](?=.)")
_DECIMAL = re.compile(r"[^,;]*\d,\d[^,;]*|\d{1,3}(?:,\d{3})+")
_COLUMN = re.compile(r"\t|(?<!\d)[,;](?=\S)|[,;](?=[^\d\s])")

_SIDE_BY_SIDE = N_("Line {line}, {text}, has several words side by side. Put each on its own line.")
_SIDE_BY_SIDE_COMMA = N_(
    "Line {line}, {text}, has several words side by side. Put each on its own line, "
    'or put "quotes" round a phrase with a comma.'
)
_COLUMNS = N_("Line {line}, {text}, has more than one column. Paste just one column.")
_COLUMNS_COMMA = N_(
    "Line {line}, {text}, has more than one column. Paste just one column, "
    'or put "quotes" round a phrase with a comma.'
)


class ColumnChoice(NamedTuple):
    """The ways to read a list that has columns."""

    samples: dict[int, str]  # each column's number, or WHOLE_LINES, and its first card
    usual: int


def column_choice(typed: str) -> ColumnChoice | None:
    _, columns = _table(typed)
    if columns is None:
        return None
    samples: dict[int, str] = {}
    for cells in sorted(columns.rows, key=lambda cells: len(cells) == 1):
        samples = {at: _unquoted(it) for at, it in enumerate(cells, 1) if it} | samples
    samples = dict(sorted(samples.items()))
    with suppress(ImpossibleGame):
        samples[WHOLE_LINES] = _whole_lines(_rows(typed))[0][1]
    if columns.doubtful and WHOLE_LINES in samples:
        return ColumnChoice(samples, WHOLE_LINES)
    numbered = all(cells[0].isdecimal() for cells in columns.rows)
    return ColumnChoice(samples, 2 if numbered else 1)


def read_words(typed: str | Iterable[str | int], column: int | None = None) -> tuple[str, ...]:
    """One word, phrase or emoji a line, or one `column` of each line, counting from 1.

    The items of a list are taken as they are.
    """
    rows = _pasted(typed, column) if isinstance(typed, str) else enumerate(map(str, typed), 1)
    words = [(line, word) for line, text in rows if (word := _tidy(text))]
    _check_each(words)
    _check_count(words)
    return tuple(word for _, word in words)


def _tidy(text: str) -> str:
    word = " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())
    return word if len(word) > LONGEST_WORD or plain(word) else ""


def _pasted(typed: str, column: int | None) -> list[_Row]:
    rows, columns = _table(typed)
    if columns and column:
        return [_cell(row, cells, column) for row, cells in zip(rows, columns.rows, strict=True)]
    whole = _whole_lines(_rows(typed))
    if columns and column is None and not columns.doubtful:
        line, text = next(row for row, it in zip(rows, columns.rows, strict=True) if len(it) > 1)
        raise ImpossibleGame(
            "Line {line}, {text}, has more than one column. Paste just one column, or put "
            '"quotes" round a line to keep it whole.',
            line=line,
            text=_shown(text),
        )
    return whole


def _table(typed: str) -> tuple[list[_Row], Columns | None]:
    rows = [row for row in _rows(typed) if not is_ruled_line(row[1])]
    lines = _UNSEEN.sub("", typed).splitlines()
    indents = [_indent(lines[line - 1]) for line, _ in rows]
    return rows, find_columns([text for _, text in rows], indents)


def _indent(line: str) -> int:
    """The empty cells that a line starts with."""
    cells = _EMPTY_QUOTES.sub("", line).replace(" ", "")
    return len(cells) - len(cells.lstrip("\t,;"))


def _cell(row: _Row, cells: list[str], column: int) -> _Row:
    line, text = row
    if len(cells) == 1:
        raise ImpossibleGame(
            "Line {line}, {text}, has only one column. Finish it, or take it out.",
            line=line,
            text=_shown(text),
        )
    if not any(cells[column - 1 : column]):
        raise ImpossibleGame(
            "Line {line}, {text}, has nothing in column {column}. Finish it, or take it out.",
            line=line,
            text=_shown(text),
            column=column,
        )
    return line, _unquoted(cells[column - 1])


def _rows(typed: str) -> list[_Row]:
    if len(typed) > LONGEST_LIST:
        raise ImpossibleGame(
            "That list is {length:,} characters long. The limit is {limit:,}.",
            length=len(typed),
            limit=LONGEST_LIST,
        )
    text = "\n".join(_UNSEEN.sub("", typed).splitlines())
    rows = [
        (text.count("\n", 0, row.start()) + 1, _BULLET.sub("", cell))
        for row in _ROW.finditer(text)
        if (cell := _without_empty_cells(row[0]))
    ]
    return _unnumbered(rows)


def _whole_lines(rows: list[_Row]) -> list[_Row]:
    _check_one_column([row for row in rows if not re.fullmatch(QUOTED, row[1])], len(rows))
    return [(line, _unquoted(cell)) for line, cell in rows]


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(QUOTED, cell) else cell


def _without_empty_cells(row: str) -> str:
    cell = _EMPTY_QUOTES.sub("", re.sub(r"[^\S\t]", " ", row)).strip(" \t,;")
    return f"{cell};" if _GREEK_QUESTION.search(row) else cell  # Greek's question mark


def _unnumbered(rows: list[_Row]) -> list[_Row]:
    """Numbers that mostly count up are a list's. Others belong to the words, as in “3. Mai”."""
    marks = [_NUMBER.match(text) for _, text in rows]
    steps = [b - a for a, b in pairwise(int(mark[1]) for mark in marks if mark)]
    if not steps or steps.count(1) * 2 < len(steps):
        return rows
    return [
        (line, text[mark.end() :] if mark else text)
        for (line, text), mark in zip(rows, marks, strict=True)
    ]


def _check_one_column(unquoted: list[_Row], rows: int) -> None:
    """One comma may be part of a phrase, like “yes, please”, unless every line has one."""
    all_split = sum(bool(_commas(text)) for _, text in unquoted) == rows
    for line, text in unquoted:
        commas = _commas(text)
        if commas > 1 or (rows == 1 and (commas or "\t" in text)):
            why = _SIDE_BY_SIDE_COMMA if commas else _SIDE_BY_SIDE
        elif all_split or _COLUMN.search(text):
            why = _COLUMNS_COMMA if commas else _COLUMNS
        else:
            continue
        raise ImpossibleGame.as_is(gettext(why, line=line, text=_shown(text)))


def _commas(text: str) -> int:
    return 0 if _DECIMAL.fullmatch(text) else len(_COMMA.findall(text))


def _check_each(words: list[_Row]) -> None:
    seen: dict[str, _Row] = {}
    for line, word in words:
        if len(word) > LONGEST_WORD:
            raise ImpossibleGame(
                "Line {line}, {text}, is too long for a card: it has {length} characters, and "
                "the limit is {limit}.",
                line=line,
                text=_shown(word),
                length=len(word),
                limit=LONGEST_WORD,
            )
        first, same = seen.setdefault(plain(word), (line, word))
        if first != line:
            twice = (
                N_("{word} is in the list twice: on line {first} and on line {line}. Take one out.")
                if same == word
                else N_(
                    "{word} is in the list twice: on line {first} and on line {line} "
                    "(as {spelt}). Take one out."
                )
            )
            raise ImpossibleGame.as_is(
                gettext(twice, word=_shown(same), first=first, line=line, spelt=_shown(word))
            )


def _check_count(words: list[_Row]) -> None:
    needs = gettext(
        "A deck needs {fewest} to {most} words, one a line.", fewest=FEWEST_WORDS, most=MOST_WORDS
    )
    if not words:
        raise ImpossibleGame("{needs} This list has none.", needs=needs)
    if len(words) < FEWEST_WORDS:
        raise ImpossibleGame(
            "{needs} This list has only one, on line {line}.", needs=needs, line=words[0][0]
        )
    if len(words) > MOST_WORDS:
        line, word = words[MOST_WORDS]
        raise ImpossibleGame(
            "{needs} This list has {count}: the first one too many is {text}, on line {line}.",
            needs=needs,
            count=len(words),
            text=_shown(word),
            line=line,
        )


def _shown(text: str) -> str:
    text = " ".join(text.split())
    short = text[:LONGEST_WORD] + "…" * (len(text) > LONGEST_WORD)
    return pgettext("a word of the deck", "“{word}”", word=short)
