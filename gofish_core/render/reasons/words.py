"""The small phrases that every reason is built from."""

from collections.abc import Sequence
from dataclasses import dataclass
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
        family, rank = self.narrator.family, self.why.rank
        names = family.facts(rank) | {"wanted": family.many(rank)}
        return self.narrator.say(key, self.why.player, None, **{**names, **facts})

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
        key = "booked_apart" if len(books) > 1 else "booked_one" if cards == 1 else "booked"
        return self.say(f"place.{key}", count=number(cards))

    def _holds(self, player: int, count: int) -> str:
        said = number(count) if count else self.say("place.none")
        return self.narrator.say("place.holds", player, count=said)

    def _hand(self, held: Sequence[Holding]) -> str:
        return listed(
            [self._cited(self._cards(part.cards, part.rank), part.moves) for part in held]
        )

    def _cited(self, text: str, moves: Sequence[int]) -> str:
        return self.say("place.cited", text=text, moves=self._moves(moves)) if moves else text

    def _moves(self, moves: Sequence[int]) -> str:
        key = "place.move" if len(moves) == 1 else "place.moves"
        return self.say(key, moves=listed([*map(str, moves)]))

    def _when(self, move: int) -> str:
        return self.say("place.on" if move else "place.at_the_deal", move=move)
