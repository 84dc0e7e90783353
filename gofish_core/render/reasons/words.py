"""The small phrases that every reason is built from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...deduction.ranks.trail import Clue
from ...deduction.reasons import Holding, Reason
from ...engine.card_names import number
from ...engine.decks import Deck
from ..narration import Narrator, listed


class Explanation(NamedTuple):
    text: str
    moves: tuple[int, ...]  # counted from 1, as in the log


@dataclass(frozen=True)
class Words:
    why: Reason
    narrator: Narrator

    @property
    def pack(self) -> Deck:
        return self.narrator.rules.pack

    def say(self, key: str, **facts: object) -> str:
        """A phrase about this cell's player and rank, in its form for these rules if it has one."""
        return self._about(self.why.player, key, **facts)

    def _about(self, player: int, key: str, **facts: object) -> str:
        return self.narrator.say(key, player, None, **{**self._names, **facts})

    @cached_property
    def _names(self) -> dict[str, str]:
        family, rank = self.narrator.family, self.why.rank
        return family.facts(rank) | {"wanted": family.many(rank)}

    def _counting(self, key: str, count: int, **facts: object) -> str:
        """A phrase in its form for this number, which it may spell."""
        return self.say(key, count=count, number=number(count), **facts)

    def _number(self, count: int) -> str:
        """'one', for cards of this rank."""
        return self._counting("place.number", count)

    def _several(self, count: int, rank: str) -> str:
        return self.narrator.family.counted(count, rank)

    def _cards(self, count: int, rank: str) -> str:
        return self.pack.one(rank) if count == 1 else self.pack.several(count, rank)

    def _places(self, why: Reason, but: int | None = None) -> list[str]:
        """Where the known copies of the rank are."""
        held = (holding for holding in why.held if holding.player != but)
        return self._books(why) + [
            self._cited(self._holds(holding.player, holding.cards), holding.moves)
            for holding in held
        ]

    def _books(self, why: Reason) -> list[str]:
        moves = sorted({book.move for book in why.books} - {0})
        return [self._cited(self._booked(why.books), moves)] if why.books else []

    def _booked(self, books: Sequence[Clue]) -> str:
        cards = sum(book.cards for book in books)
        return self._counting("place.booked_apart" if len(books) > 1 else "place.booked", cards)

    def _holds(self, player: int, count: int) -> str:
        key = "place.holds" if count else "place.holds_none"
        return self._about(player, key, number=self._number(count))

    def _hand(self, held: Sequence[Holding]) -> str:
        return listed(
            [self._cited(self._cards(part.cards, part.rank), part.moves) for part in held]
        )

    def _cited(self, text: str, moves: Sequence[int]) -> str:
        return self._moves(moves, "place.cited", text=text) if moves else text

    def _moves(self, moves: Sequence[int], key: str = "place.moves", **facts: object) -> str:
        return self.say(key, count=len(moves), moves=listed([*map(str, moves)]), **facts)

    def _when(self, move: int) -> str:
        return self.say("place.on" if move else "place.at_the_deal", move=move)
