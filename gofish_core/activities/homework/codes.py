"""A pupil's work as a short code, and back. docs/formats.md gives the layout."""

import zlib
from typing import NamedTuple

from ...engine import Refusal
from ..names import clean_name
from .results import Cell

VERSION = 1
PREFIX = "GFA"
# Nothing that looks like something else, and no vowel to spell a word with.
ALPHABET = "2345789CDFGHJKMNPQRTVWXY"
GROUP = 7  # characters, which hold...
_GROUP_BYTES = 4
_CHECK_BYTES = 4
_TAG_BYTES = 3
SITTINGS = 2**16


class HandIn(NamedTuple):
    name: str
    lesson: int  # the `tag` of its questions
    sitting: int  # drawn when the name is typed, so that two pupils called Sam stay two
    cells: tuple[Cell, ...]  # a code leaves out the blank ones at the end

    def code(self) -> str:
        name = self.name.encode()
        body = bytes([len(name)]) + name + self.lesson.to_bytes(_TAG_BYTES)
        body += self.sitting.to_bytes(2) + _packed(self.cells)
        body += bytes(-(2 + len(body)) % _GROUP_BYTES)
        data = bytes([VERSION, (2 + len(body) + _CHECK_BYTES) // _GROUP_BYTES]) + body
        data += zlib.crc32(data).to_bytes(_CHECK_BYTES)
        starts = range(0, len(data), _GROUP_BYTES)
        return "-".join([PREFIX, *(_group(data[at : at + _GROUP_BYTES]) for at in starts)])


class Unreadable(NamedTuple):
    why: str  # "cut" or "newer"
    name: str = ""  # as far as can be told with no checksum


def tag(fingerprint: str) -> int:
    return int.from_bytes(zlib.crc32(fingerprint.encode()).to_bytes(4)[-_TAG_BYTES:])


def decode(symbols: str) -> HandIn | Unreadable:
    """From the characters of the alphabet that follow the prefix. Any left over are ignored."""
    data = _bytes(symbols)
    size = data[1] * _GROUP_BYTES if data else 0
    signed, check = data[: size - _CHECK_BYTES], data[size - _CHECK_BYTES : size]
    if size <= _CHECK_BYTES or zlib.crc32(signed).to_bytes(_CHECK_BYTES) != check:
        return Unreadable("cut", _name(data))
    if data[0] != VERSION:
        return Unreadable("newer")
    name, rest = _name(signed), signed[3 + signed[2] :]
    if not name or len(rest) < _TAG_BYTES + 3:
        return Unreadable("cut")
    lesson, sitting, answers = rest[:_TAG_BYTES], rest[_TAG_BYTES:][:2], rest[_TAG_BYTES + 2 :]
    return HandIn(name, int.from_bytes(lesson), int.from_bytes(sitting), _unpacked(answers))


def length(symbols: str) -> int:
    """Of the whole code that these begin, with its prefix and no dashes."""
    return len(PREFIX) + GROUP * _bytes(symbols[:GROUP])[1]


def _name(data: bytes) -> str:
    if not data or len(data) < 3 + data[2]:
        return ""
    try:
        return clean_name(data[3 : 3 + data[2]].decode())
    except (UnicodeDecodeError, Refusal):
        return ""


def _packed(cells: tuple[Cell, ...]) -> bytes:
    answers = [int(it.passed) if it.choice is None else it.choice + 2 for it in cells]
    answer_bits = max([1, *answers]).bit_length()
    hint_bits = max([0, *(it.hints for it in cells)]).bit_length()
    number = sum(
        (cell.hints << answer_bits | answer) << at * (answer_bits + hint_bits)
        for at, (cell, answer) in enumerate(zip(cells, answers, strict=True))
    )
    widths = bytes([hint_bits << 4 | answer_bits])
    return widths + number.to_bytes((number.bit_length() + 7) // 8, "little")


def _unpacked(data: bytes) -> tuple[Cell, ...]:
    hint_bits, answer_bits = divmod(data[0], 16)
    number, cells = int.from_bytes(data[1:], "little"), []
    while number and answer_bits:
        number, answer = divmod(number, 1 << answer_bits)
        number, hints = divmod(number, 1 << hint_bits)
        cells.append(Cell(answer - 2 if answer > 1 else None, hints, passed=answer == 1))
    return tuple(cells)


def _group(data: bytes) -> str:
    number, base = int.from_bytes(data), len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in reversed(range(GROUP)))


def _bytes(symbols: str) -> bytes:
    """As far as the groups are whole, and stand for bytes."""
    data = bytearray()
    for start in range(0, len(symbols) - GROUP + 1, GROUP):
        number = 0
        for symbol in symbols[start : start + GROUP]:
            number = number * len(ALPHABET) + ALPHABET.index(symbol)
        if number >> 8 * _GROUP_BYTES:
            break
        data += number.to_bytes(_GROUP_BYTES)
    return bytes(data)
