"""A typed line as the words that each language's patterns work on."""

import re
import unicodedata

from ...engine import Unreadable
from ...engine.notation import plain
from ...locale.likeness import unaccented
from ..typed import TYPED
from ..typed.table import ASKER, GAP, NAME, TARGET

MAX_LINE = 400  # a move of our own narration can pass 200
_APOSTROPHES = "'’\u2018`"

NUMBERING = rf"(?:, )?(?:(?:(?:{'|'.join(it.move for it in TYPED.values())}) )?\d+ (?:, )?)?"
_EITHER = str.maketrans({a: f"[{a}{b}]" for a, b in zip("áéíóú", "aeiou", strict=True)})


def pattern(written: str, name: str) -> re.Pattern[str]:
    """One from a language's table, for a game in which `name` matches any player's."""
    text = re.sub(r"\[[^]]*\]|[^[]+", _accents_optional, written)
    for mark, seat in ((ASKER, "asker"), (TARGET, "target")):
        text = text.replace(mark, f"(?P<{seat}>{NAME}){GAP}")
    return re.compile(text.replace(NAME, f"(?:{name})"))


def _accents_optional(part: re.Match[str]) -> str:
    text = part[0]
    if text.startswith("["):
        return text[:-1] + "".join(set(unaccented(text)) - set(text)) + "]"
    return text.translate(_EITHER)


def words_of(line: str) -> str:
    if len(line.strip()) > MAX_LINE:
        raise Unreadable("A line can have {most} characters at most.", most=MAX_LINE)
    text = re.sub(f"[{_APOSTROPHES}]", "", plain(line.strip()))
    marked = "".join(" , " if _is_punctuation(letter) else letter for letter in text)
    return re.sub("(?:, )+", ", ", "".join(f"{word} " for word in marked.split()))


def word_spans(line: str) -> list[tuple[int, int]]:
    """Where each word of `words_of(line)` starts and ends."""
    bare = "".join(" " if _is_punctuation(it) and it not in _APOSTROPHES else it for it in line)
    return [word.span() for word in re.finditer(r"\S+", bare)]


def is_note(line: str) -> bool:
    return bool(re.match(r"[\s\ufeff]*#", line))


def _is_punctuation(letter: str) -> bool:
    return unicodedata.category(letter).startswith(("P", "Sm"))
