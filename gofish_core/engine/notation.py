"""Ranks and cards as people type them: j, Jacks, T, ten, AS, 10♥, queen of hearts.

English is tried first, so that what is stored means the same to every reader.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

from ..locale import ENGLISH, language
from ..locale.reader import YOU
from .cards import RANKS, SUITS, Card
from .errors import Refusal, Unreadable
from .typed_words import meaning, typed_words

MAX_TEXT = 2000
REST = "..."
NAMES = (YOU, "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")  # of the seats, unless others are given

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
_TWO_LETTERS = re.compile(r"\b[Aa-z][a-z]\b")
_NO_SIGN = re.compile(r"[^\W\d_]{3}|[^\W\d_AJQKTSHDC]", re.IGNORECASE)
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_SPELLED_SUIT = re.compile(r"\s+(?:of\s+)?(?=(?:spade|heart|diamond|club)s?\b)")


def within(text: str, limit: int = MAX_TEXT) -> str:
    if len(text) > limit:
        raise Unreadable(
            "That is {length:,} characters long. The limit is {limit:,}.",
            length=len(text),
            limit=limit,
        )
    return text


def plain(text: str) -> str:
    """Text without the differences that nobody means: case, width, emoji styling, padding."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", within(text))).casefold().strip()


def read_seat(written: Any) -> Any:
    """The seat with this name. Anything else stays as it is, for the caller to check."""
    if not isinstance(written, str):
        return written
    return next((at for at, name in enumerate(NAMES) if plain(name) == plain(written)), written)


def checked_seat(player: object, players: int) -> int:
    seat = player if type(player) is int else read_seat(player)
    if type(seat) is not int or not 0 <= seat < players:
        raise Refusal.as_is(f"There is no seat {player!r}. The seats are 0 to {players - 1}.")
    return seat


def read_rank(text: str | int) -> str:
    """The rank that the text names, singular or plural."""
    word = plain(str(text)).rstrip(".?!")
    for stem in (word, re.sub("['’]?s$", "", word), word.removesuffix("es")):
        if stem in _RANK_WORDS:
            return _RANK_WORDS[stem]
    if rank := meaning("rank", word) or meaning("ranks", word):
        return rank
    raise Unreadable("“{text}” is not a rank. Try A, 2 to 10, J, Q or K.", text=text)


def read_suit(text: str) -> str:
    if suit := _SUIT_WORDS.get(plain(text)) or meaning("suit", plain(text)):
        return suit
    raise Unreadable("“{text}” is not a suit. Try spades, hearts, diamonds or clubs.", text=text)


def read_card(text: str) -> CardPattern:
    """A card, whose suit may be left out. Here '7s' is the 7 of spades."""
    word = _SPELLED_SUIT.sub("", plain(text))
    if word in _RANK_WORDS:
        return _RANK_WORDS[word], None
    # "kings" is a plural, and must not be taken for the king of spades.
    if (card := _CARD.fullmatch(word)) and not (card[2] == "s" and len(card[1]) > 2):
        return _RANK_WORDS[card[1]], _SUIT_WORDS[card[2]]
    name, *rest = re.findall(r"\w+|\S", word) or [""]
    if rank := _RANK_WORDS.get(name) or meaning("rank", name):
        match rest[1:] if rest[1:] and meaning("link", rest[0]) == "of" else rest:
            case []:
                return rank, None
            case [it] if suit := it if it in SUITS else meaning("suit", it):
                return rank, suit
    raise Unreadable("“{text}” is not one card. Write cards like 7, K, 10H or Q♠.", text=text)


def words(text: CardText) -> list[str]:
    """The items of a list, whether it was typed with spaces, commas or semicolons."""
    if not isinstance(text, Iterable):
        raise Unreadable.as_is(
            f"{text!r} is not a list. Write the ranks or cards out, like “A K Q”."
        )
    if isinstance(text, Card):
        return [str(text)]
    if not isinstance(text, str):
        return [str(item) for item in text]
    joined = _SPELLED_SUIT.sub("", plain(_TWO_LETTERS.sub(_as_meant, text)))
    items: list[str] = []
    for word in filter(None, re.split(r"[\s,;|/]+", joined.replace(REST, f" {REST} "))):
        if word == REST or word in _RANK_WORDS or _CARD.fullmatch(word):
            items.append(word)
        elif items and _goes_on(items[-1], word):
            items[-1] += f" {word}"
        elif meaning("link", word) != "and":
            items.append(word)
    return items


def card_sign(text: str) -> str:
    """'Q♥', or 'Q' where no suit is given."""
    return "".join(filter(None, read_card(text)))


def portable(text: str, sign: Callable[[str], str]) -> str:
    """A typed list as a link holds it: "jota y reina" is "J Q". One with a mistake stays as typed.

    A static site's reader has only their own catalogue, and so only their own names for cards.
    """
    if language() == ENGLISH or not _NO_SIGN.search(text):
        return text
    try:
        return " ".join(it if it == REST else sign(it) for it in words(text))
    except Unreadable:
        return text


def _as_meant(word: re.Match[str]) -> str:
    """To a reader of Spanish, "as" is any Ace. "AS" is still the Ace of spades."""
    return typed_words()["rank"].get(word[0].lower(), word[0])


def _goes_on(item: str, word: str) -> bool:
    """Is this word more of the same card, as in "reina de corazones"?"""
    return meaning("link", word) == "of" or bool(
        meaning("suit", word) or meaning("joker", f"{item} {word}")
    )
