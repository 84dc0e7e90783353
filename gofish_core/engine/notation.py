"""Ranks and cards as people type them: j, Jacks, T, ten, AS, 10♥, queen of hearts."""

import re
import unicodedata
from collections.abc import Iterable

from .cards import RANKS, SUITS, Card
from .errors import Unreadable

MAX_TEXT = 2000
REST = "..."

CardText = str | Iterable[str | int | Card]
CardPattern = tuple[str, str | None]  # a rank, and its suit if one was given

_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANK_WORDS = {
    **{rank.lower(): rank for rank in RANKS},
    **dict(zip(_WORDS.split(), RANKS, strict=True)),
    **{"1": "A", "one": "A", "deuce": "2", "t": "10", "knave": "J"},
}
_SUIT_WORDS = {
    spelling: suit
    for suit, outline, name in zip(
        SUITS, "♤♡♢♧", ("spade", "heart", "diamond", "club"), strict=True
    )
    for spelling in (suit, outline, name[0], name, f"{name}s")
}
_CARD = re.compile(f"({'|'.join(_RANK_WORDS)})({'|'.join(_SUIT_WORDS)})")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_SPELLED_SUIT = re.compile(r"\s+(?:of\s+)?(?=(?:spade|heart|diamond|club)s?\b)")


def plain(text: str) -> str:
    """Text without the differences that nobody means: case, width, emoji styling, padding."""
    if len(text) > MAX_TEXT:
        raise Unreadable(f"That is {len(text):,} characters long. The limit is {MAX_TEXT:,}.")
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).casefold().strip()


def read_rank(text: str | int) -> str:
    """The rank that the text names, singular or plural."""
    word = plain(str(text)).rstrip(".?!")
    for stem in (word, re.sub("['’]?s$", "", word), word.removesuffix("es")):
        if stem in _RANK_WORDS:
            return _RANK_WORDS[stem]
    raise Unreadable(f"“{text}” is not a rank. Try A, 2 to 10, J, Q or K.")


def read_suit(text: str) -> str:
    if suit := _SUIT_WORDS.get(plain(text)):
        return suit
    raise Unreadable(f"“{text}” is not a suit. Try spades, hearts, diamonds or clubs.")


def read_card(text: str) -> CardPattern:
    """A card, whose suit may be left out. Here '7s' is the 7 of spades."""
    word = _SPELLED_SUIT.sub("", plain(text))
    if word in _RANK_WORDS:
        return _RANK_WORDS[word], None
    # "kings" is a plural, and must not be taken for the king of spades.
    if (card := _CARD.fullmatch(word)) and not (card[2] == "s" and len(card[1]) > 2):
        return _RANK_WORDS[card[1]], _SUIT_WORDS[card[2]]
    raise Unreadable(f"“{text}” is not one card. Write cards like 7, K, 10H or Q♠.")


def words(text: CardText) -> list[str]:
    """The items of a list, whether it was typed with spaces, commas or semicolons."""
    if not isinstance(text, Iterable):
        raise Unreadable(f"{text!r} is not a list. Write the ranks or cards out, like “A K Q”.")
    if isinstance(text, Card):
        return [str(text)]
    if not isinstance(text, str):
        return [str(item) for item in text]
    joined = _SPELLED_SUIT.sub("", plain(text)).replace(REST, f" {REST} ")
    return [word for word in re.split(r"[\s,;|/]+", joined) if word not in ("", "and")]
