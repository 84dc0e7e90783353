"""Which hands the class may see, and whether it may see the grid's answers."""

from dataclasses import dataclass, replace
from typing import Self

from ..activity import Part, one_of


@dataclass(frozen=True)
class Revealed(Part):
    hands: frozenset[int] = frozenset()
    grid: bool = False

    def on_hand(self, players: int, /, seat: int) -> Self:
        return replace(self, hands=self.hands ^ {one_of(seat, range(players), "player")})

    def on_hands(self, players: int, /) -> Self:
        seats = () if len(self.hands) == players else range(players)
        return replace(self, hands=frozenset(seats))
