"""A pupil's work as a short code, and back. `__init__.py` gives the layout."""

import zlib
from typing import NamedTuple

from ...engine import Refusal
from ..names import clean_name
from ..own_lesson.setting import IDS
from .results import Cell

PREFIX = "GFA"
# Nothing that looks like something else, and no vowel to spell a word with.
ALPHABET = "2345789CDFGHJKMNPQRTVWXY"
GROUP = 7  # characters, which hold...
_GROUP_BYTES = 4
_CHECK_BYTES = 4
_TAG_BYTES = {1: 3, 2: 6}  # by version
SITTINGS = 2**16
_MARKS = None, True, False  # a cell's `right`, by its value in a code


class HandIn(NamedTuple):
    name: str
    lesson: int  # its `tag`
    sitting: int  # drawn when the name is typed, so that two pupils called Sam stay two
    cells: tuple[Cell, ...]  # a code leaves out the blank ones at the end

    @property
    def version(self) -> int:
        """Version 1 has no room for a set's id, or for marks."""
        return 2 if self.lesson in IDS or any(it.right is not None for it in self.cells) else 1

    def code(self) -> str:
        name, version = self.name.encode(), self.version
        body = bytes([len(name)]) + name + self.lesson.to_bytes(_TAG_BYTES[version])
        body += self.sitting.to_bytes(2) + _packed(self, version)
        body += bytes(-(2 + len(body)) % _GROUP_BYTES)
        data = bytes([version, (2 + len(body) + _CHECK_BYTES) // _GROUP_BYTES]) + body
        data += zlib.crc32(data).to_bytes(_CHECK_BYTES)
        starts = range(0, len(data), _GROUP_BYTES)
        return "-".join([PREFIX, *(_group(data[at : at + _GROUP_BYTES]) for at in starts)])


class BadCode(NamedTuple):
    why: str  # "cut" or "newer"
    name: str = ""  # as far as can be told with no checksum


def decode(symbols: str) -> HandIn | BadCode:
    """From the characters of the alphabet that follow the prefix. Any left over are ignored."""
    data = _bytes(symbols)
    size = data[1] * _GROUP_BYTES if data else 0
    signed, check = data[: size - _CHECK_BYTES], data[size - _CHECK_BYTES : size]
    if size <= _CHECK_BYTES or zlib.crc32(signed).to_bytes(_CHECK_BYTES) != check:
        return BadCode("cut", _name(data))
    if (version := data[0]) not in _TAG_BYTES:
        return BadCode("newer")
    name, rest = _name(signed), signed[3 + signed[2] :]
    tag_bytes = _TAG_BYTES[version]
    if not name or len(rest) < tag_bytes + 2 + version:
        return BadCode("cut")
    lesson, sitting, answers = rest[:tag_bytes], rest[tag_bytes:][:2], rest[tag_bytes + 2 :]
    return HandIn(
        name, int.from_bytes(lesson), int.from_bytes(sitting), _unpacked(answers, version)
    )


def is_known_version(symbols: str) -> bool:
    """Quicker than `decode`, since it checks nothing else."""
    return any(it in _TAG_BYTES for it in _bytes(symbols[:GROUP])[:1])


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


def _packed(work: HandIn, version: int) -> bytes:
    """The widths of a step's fields, and then those fields for each step."""
    fields = [
        [int(it.passed) if it.choice is None else it.choice + 2 for it in work.cells],
        [it.hints for it in work.cells],
        [_MARKS.index(it.right) for it in work.cells],
    ]
    widths = [max(it, default=0).bit_length() for it in fields]
    widths[0] = widths[0] or 1
    number = at = 0
    for step in zip(*fields, strict=True):
        for value, width in zip(step, widths, strict=True):
            number |= value << at
            at += width
    header = [widths[1] << 4 | widths[0], widths[2]][:version]
    return bytes(header) + number.to_bytes((number.bit_length() + 7) // 8, "little")


def _unpacked(data: bytes, version: int) -> tuple[Cell, ...]:
    hint_bits, answer_bits = divmod(data[0], 16)
    mark_bits = data[1] if version > 1 else 0
    number, cells = int.from_bytes(data[version:], "little"), []
    while number and answer_bits:
        number, answer = divmod(number, 1 << answer_bits)
        number, hints = divmod(number, 1 << hint_bits)
        number, mark = divmod(number, 1 << mark_bits)
        choice = answer - 2 if answer > 1 else None
        cells.append(Cell(choice, hints, answer == 1, _MARKS[mark % len(_MARKS)]))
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
