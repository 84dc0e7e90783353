"""Cards."""

from typing import NamedTuple

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("♠", "♥", "♦", "♣")


class Card(NamedTuple):
    rank: str
    suit: str

    def __repr__(self) -> str:
        return self.rank + self.suit if len(self.suit) < 2 else f"{self.suit} {self.rank}"


Cards = tuple[Card, ...]

# In a game followed by ear, a card has no suit, and no rank until that comes to light.
FACE_DOWN = Card("?", "")
