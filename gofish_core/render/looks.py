"""How each kind of deck is drawn. Pages learn how decks differ only from here."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from math import isqrt
from typing import ClassVar, NamedTuple

from ..engine import Card, Rules, decks
from ..engine.asking import ForCard
from ..engine.card_names import card_name, member_name, rank_name
from ..engine.cards import RANKS
from ..engine.errors import UnknownFamily
from ..locale import pgettext
from .families import family_of


class Print(NamedTuple):
    """What is printed on a card."""

    style: str  # CSS classes
    corner: str = ""
    suit: str = ""
    word: str = ""
    ten_frame: str = ""
    letters: int = 0  # the room that a line of the word needs


@dataclass(frozen=True)
class Look:
    """Playing cards. Every other deck overrides what differs from them."""

    rules: Rules
    young: bool = False

    phrases: ClassVar[tuple[str, ...]] = ()  # its tables in variants.toml
    named: ClassVar[bool] = False  # its ranks are words
    home_made: ClassVar[bool] = False  # its ranks are typed in, not chosen from a list
    creatures: ClassVar[bool] = True  # on numerals, where the ten-frame would be
    shows_sum: ClassVar[bool] = False  # a book's name is worth showing as it goes down

    @cached_property
    def numerals(self) -> bool:
        """Whether Ace to 10 are drawn as numbers to count with, and without their suits."""
        return self.young and family_of(self.rules).subject == "rank"

    @property
    def ranks_down(self) -> bool:
        """Words need more room than a grid's column has, and eight players more than its rows."""
        return self.named or bool(family_of(self.rules).shelves())

    def card(self, card: Card) -> Print:
        if number := self._number(card.rank):
            dots = "●" * number + "○" * (10 - number)
            art = f" gf-creature gf-art-rank-{card.rank}" if self.creatures else ""
            return Print(f"gf-numeral{art}", str(number), ten_frame=f"{dots[:5]}\n{dots[5:]}")
        if card.rank == "Joker":
            colour = pgettext("red", "R") if _red(card.suit) else pgettext("black", "B")
            return Print(f"gf-art-book{_red(card.suit)}", pgettext("joker", "Jo"), colour)
        return Print(f"gf-art-rank-{card.rank}{_red(card.suit)}", card.rank, card.suit)

    def is_red(self, card: Card) -> bool:
        return bool(_red(card.suit)) and not (self.named or self._number(card.rank))

    def chip(self, card: Card) -> str:
        """A card in a line of text."""
        return str(self._number(card.rank) or card_name(card))

    def wanted(self, wanted: str) -> str:
        """What an ask names, as a label."""
        if isinstance(asking := self.rules.asking, ForCard) and wanted in asking.cards:
            return card_name(asking.cards[wanted])
        return str(self._number(wanted) or wanted)

    def label(self, book: str) -> str:
        """A book, on a button."""
        return book

    def book(self, book: str) -> Print:
        return Print(f"gf-art-rank-{book}", book)

    def keys(self, hand_key: str) -> str:
        """The keys of the keyboard that tap these cards."""
        if self.named or hand_key not in RANKS:
            return ""
        return {"10": "0 t", "A": "a 1"}.get(hand_key, hand_key.lower())

    def _number(self, rank: str) -> int:
        """The number on a card for counting with, or 0 if it isn't one."""
        return RANKS.index(rank) + 1 if self.numerals and rank in RANKS[:10] else 0


class FamiliesLook(Look):
    phrases = ("families",)
    named = True
    numerals = False

    def card(self, card: Card) -> Print:
        style = f"gf-member gf-{card.suit.lower()} {self.book(card.rank).style}"
        return Print(style, member_name(card.suit, short=True))

    def wanted(self, wanted: str) -> str:
        return rank_name(wanted) if wanted in decks.FAMILIES else super().wanted(wanted)

    def label(self, book: str) -> str:
        return rank_name(book)

    def book(self, book: str) -> Print:
        return Print(f"gf-art-rank-{RANKS[decks.FAMILIES.index(book)]}")


class WordsLook(Look):
    phrases = ("words",)
    named = home_made = True
    numerals = False

    def card(self, card: Card) -> Print:
        return Print(f"gf-word {self._tint(card.rank)}", word=card.rank, letters=letters(card.rank))

    def chip(self, card: Card) -> str:
        return card.rank

    def wanted(self, wanted: str) -> str:
        return wanted

    def book(self, book: str) -> Print:
        return Print(f"gf-plain gf-tag {self._tint(book)}", book, word=book)

    def _tint(self, word: str) -> str:
        return f"gf-tint-{self.rules.ranks.index(word) % 6}"


class TensLook(Look):
    numerals = shows_sum = True
    creatures = False

    def book(self, book: str) -> Print:
        return Print("gf-plain", book.replace("+", " +"))


class HalfSuitsLook(Look):
    def book(self, book: str) -> Print:
        match book.split():
            case "low", suit:
                half = pgettext("on a half-suit", "low")
            case "high", suit:
                half = pgettext("on a half-suit", "high")
            case _:
                half, suit = pgettext("on a half-suit", "8s"), pgettext("joker", "Jo")
        return Print(f"gf-plain gf-half{_red(suit)}", half, suit)

    def label(self, book: str) -> str:
        return self.rules.pack.book_name(book)


LOOKS = {
    decks.Deck: Look,
    decks.Families: FamiliesLook,
    decks.WordPack: WordsLook,
    decks.Tens: TensLook,
    decks.HalfSuits: HalfSuitsLook,
}


def look_of(rules: Rules, young: bool = False) -> Look:
    """Refuses a deck that isn't in the table."""
    if type(rules.pack) not in LOOKS:
        raise UnknownFamily.as_is(f"There are no pictures yet for a deck of “{rules.cards}”.")
    return LOOKS[type(rules.pack)](rules, young)


def _red(suit: str) -> str:
    return " gf-red" if suit in ("♥", "♦", "Red") else ""


def letters(text: str) -> int:
    """How many letters' room a line needs, to break no word and to keep the text squarish."""
    # Joined emoji are many code points, but one picture.
    text = re.sub("\u200d.|[\ufe0f\U0001f3fb-\U0001f3ff]", "", text) or text
    # A line may break after any wide sign, as in Chinese.
    narrow = "".join(" " if unicodedata.east_asian_width(it) == "W" else it for it in text)
    room = len(text) + narrow.count(" ") - text.count(" ")
    return max(*map(len, narrow.split()), isqrt(room * 2), min(room, 4), 2)
