"""How a card or a book is drawn under the rules in force."""

import re
from dataclasses import dataclass
from math import isqrt
from typing import NamedTuple

from ..engine import Card, Rules
from ..engine.cards import RANKS
from ..engine.decks import FAMILIES


class Print(NamedTuple):
    """What is printed on a card."""

    style: str  # CSS classes
    corner: str = ""
    suit: str = ""
    word: str = ""
    ten_frame: str = ""
    letters: int = 0  # the longest stretch of the word that shouldn't be broken


@dataclass(frozen=True)
class Look:
    rules: Rules
    young: bool = False

    def card(self, card: Card) -> Print:
        red = " gf-red" if card.suit in ("♥", "♦", "Red") else ""
        if self.rules.cards == "words":
            # Joined emoji are many code points, but one picture.
            text = re.sub("\u200d.|[\ufe0f\U0001f3fb-\U0001f3ff]", "", card.rank) or card.rank
            letters = max(*map(len, text.split()), isqrt(len(text) * 2), 2)
            tint = self.rules.ranks.index(card.rank) % 6
            return Print(f"gf-word gf-tint-{tint}", word=card.rank, letters=min(letters, 11))
        if self.rules.cards == "families":
            return Print(f"gf-member gf-{card.suit.lower()} {self._art(card.rank)}", card.suit)
        if number := self._number(card.rank):
            dots = "●" * number + "○" * (10 - number)
            return Print("gf-numeral", str(number), ten_frame=f"{dots[:5]}\n{dots[5:]}")
        if card.rank == "Joker":
            return Print(f"gf-art-book{red}", "Jo", card.suit[0])
        return Print(self._art(card.rank) + red, card.rank, card.suit)

    def chip(self, card: Card) -> str:
        """A card in a line of text."""
        if self.rules.cards == "words":
            return card.rank
        return str(self._number(card.rank) or card)

    def wanted(self, wanted: str) -> str:
        return str(self._number(wanted) or wanted)

    def book(self, book: str) -> Print:
        if self.rules.cards == "families":
            return Print(self._art(book))
        if self.rules.teams:
            half, *_, suit = book.split()
            red = " gf-red" if suit in ("♥", "♦") else ""
            return Print(f"gf-plain gf-half{red}", half, suit if len(suit) == 1 else "Jo")
        if self.rules.cards == "tens":
            return Print("gf-plain", book.replace("+", " +"))
        if self.rules.cards == "words":
            return Print(f"gf-plain gf-tint-{self.rules.ranks.index(book) % 6}", word=book)
        return Print(self._art(book), book)

    def _number(self, rank: str) -> int:
        """The number on a card for counting with, or 0 if it isn't one."""
        counting = self.rules.cards == "tens" or (self.young and self.rules.ask_for == "rank")
        plain = self.rules.cards in ("cards", "tens") and rank in RANKS[:10]
        return RANKS.index(rank) + 1 if counting and plain else 0

    def _art(self, rank: str) -> str:
        return f"gf-art-rank-{RANKS[FAMILIES.index(rank)] if rank in FAMILIES else rank}"
