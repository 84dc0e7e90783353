"""A teacher's list of words, as it is typed or pasted."""

import unicodedata
from collections.abc import Iterable

from .errors import ImpossibleGame
from .notation import plain

FEWEST_WORDS, MOST_WORDS, LONGEST_WORD = 2, 20, 30


def read_words(typed: str | Iterable[str | int]) -> tuple[str, ...]:
    """One word, phrase or emoji a line."""
    lines = typed.splitlines() if isinstance(typed, str) else map(str, typed)
    words = [" ".join(unicodedata.normalize("NFC", line).split()) for line in lines]
    words = [word for word in words if word]
    if not FEWEST_WORDS <= len(words) <= MOST_WORDS:
        raise ImpossibleGame(
            f"A deck needs {FEWEST_WORDS} to {MOST_WORDS} words, one a line. "
            f"This list has {len(words)}."
        )
    for place, word in enumerate(words):
        if len(word) > LONGEST_WORD:
            raise ImpossibleGame(f"“{word[:LONGEST_WORD]}…” is over {LONGEST_WORD} characters.")
        if plain(word) in map(plain, words[:place]):
            raise ImpossibleGame(f"“{word}” is in the list twice.")
    return tuple(words)
