"""What must be so and what can't be. These answers are exact in every position.

In make-ten they are sound, but a range may be wider than it need be.
"""

from dataclasses import dataclass
from typing import NamedTuple

from ..engine import Refusal, Rules
from ..engine.notation import checked_seat as checked_seat

Spans = dict[str, range]  # for each rank, how many of it there could be


class Contradiction(Refusal):
    """No order of the deck could have led to these events."""


@dataclass(frozen=True, repr=False)
class Certainties:
    """The fewest and the most cards of each rank that each player could be holding."""

    rules: Rules
    _hands: tuple[Spans, ...]
    _ocean: Spans
    _unseen: dict[str, int]

    @property
    def players(self) -> int:
        return len(self._hands)

    @property
    def ranks(self) -> tuple[str, ...]:
        return tuple(self._ocean)

    def possible(self, player: int, rank: str) -> range:
        """Every number of this rank that the player could be holding."""
        return self._hands[checked_seat(player, self.players)][self.rules.asking.read_in_deck(rank)]

    def least(self, player: int, rank: str) -> int:
        return self.possible(player, rank)[0]

    def most(self, player: int, rank: str) -> int:
        return self.possible(player, rank)[-1]

    def in_ocean(self, rank: str) -> range:
        """Every number of this rank that the ocean could be holding."""
        return self._ocean[self.rules.asking.read_in_deck(rank)]

    def unseen(self, rank: str) -> int:
        """The copies that are neither in a book nor certain to be in one particular hand."""
        return self._unseen[self.rules.asking.read_in_deck(rank)]

    def __repr__(self) -> str:
        return f"<Certainties: {self.players} players, {len(self.ranks)} ranks>"


class Suspects(NamedTuple):
    """The hidden cards of one hand that could be a rank, beyond any that it has shown."""

    cards: int  # at most this many of the cards that it holds now
    dealt: int  # at most this many of them come from the deal
    drawn: tuple[int, ...]  # the move, counted from 1, of each draw that could be it
