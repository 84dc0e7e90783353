"""The small phrases that every reason is built from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from ...deduction.ranks.trail import TrailMark
from ...deduction.reasons import Holding, Reason
from ...engine.card_names import number
from ...engine.cards import SUITS
from ...engine.decks import Deck
from ...locale.direction import joined
from ..narration import Narrator, listed

LAID_DOWN = -2  # stands for a player: the books on the table


class Bound(NamedTuple):
    """What a sentence settles: this place holds from `least` to `most` of a rank or a card."""

    place: int  # a seat, or `LAID_DOWN`
    wanted: str
    least: int = 0
    most: int = len(SUITS)
    after: int = 0  # if it was true only then, the move after which it was


class ProofStep(NamedTuple):
    """One sentence of a reason."""

    text: str
    moves: tuple[int, ...] = ()  # those that it cites, counted from 1 as in the log
    settles: tuple[Bound, ...] = ()
    parts: tuple["ProofStep", ...] = ()  # if it lists several clues, a sentence for each

    @classmethod
    def of(cls, steps: Sequence["ProofStep"]) -> Self:
        moves = in_order(move for step in steps for move in step.moves)
        settles = tuple(bound for step in steps for bound in step.settles)
        return cls(joined(" ", (step.text for step in steps)), moves, settles)

    def settling(self, *bounds: Bound) -> Self:
        return self._replace(settles=(*self.settles, *bounds))


class Explanation(NamedTuple):
    text: str
    moves: tuple[int, ...]


class Proof(Explanation):
    """An explanation that can also be shown one step at a time."""

    steps: tuple[ProofStep, ...]  # in order, with the conclusion last

    @classmethod
    def of(cls, steps: Sequence[ProofStep]) -> Self:
        whole = ProofStep.of(steps)
        proof = cls(whole.text, whole.moves)
        proof.steps = tuple(steps)
        return proof


def in_order(moves: Iterable[int]) -> tuple[int, ...]:
    """The deal, which is move 0, is never cited."""
    return tuple(sorted(set(moves) - {0}))


def moves_of(facts: Iterable[Holding | Reason]) -> tuple[int, ...]:
    return in_order(move for fact in facts for move in fact.moves)


def at_least(facts: Iterable[Holding]) -> list[Bound]:
    return [Bound(it.player, it.rank, it.cards) for it in facts]


def at_most(ceilings: Iterable[Reason]) -> list[Bound]:
    return [Bound(it.player, it.rank, 0, it.most) for it in ceilings]


def proved(why: Reason) -> Bound:
    return Bound(why.player, why.rank, why.least, why.most)


def ending(steps: Sequence[ProofStep], *bounds: Bound) -> list[ProofStep]:
    """The same steps, of which the last settles these too."""
    return [*steps[:-1], *(last.settling(*bounds) for last in steps[-1:])]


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

    def step(self, key: str, cites: Iterable[int] = (), /, **facts: object) -> ProofStep:
        return ProofStep(self.say(key, **facts), in_order(cites))

    def _about(self, player: int, key: str, **facts: object) -> str:
        return self.narrator.say(key, player, None, **{**self._names, **facts})

    @cached_property
    def _names(self) -> dict[str, str]:
        family, rank = self.narrator.family, self.why.rank
        return family.facts(rank) | {
            "wanted": family.many(rank),
            "all": family.counted(len(SUITS), rank),
        }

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

    def _census(self, key: str, but: int | None = None) -> ProofStep:
        """Where the known copies of the rank are."""
        books, held = self.why.books, [it for it in self.why.held if it.player != but]
        laid = in_order(book.move for book in books)
        places = [self._cited(self._booked(books), laid)] if books else []
        places += (self._cited(self._holds(it.player, it.cards), it.moves) for it in held)
        step = self.step(key, (*laid, *moves_of(held)), places=listed(places))
        booked = Bound(LAID_DOWN, self.why.rank, sum(book.cards for book in books))
        return step.settling(*at_least(held), *([booked] if books else []))

    def _booked(self, books: Sequence[TrailMark]) -> str:
        cards = sum(book.cards for book in books)
        return self._counting("place.booked_apart" if len(books) > 1 else "place.booked", cards)

    def _holds(self, player: int, count: int) -> str:
        return self._about(player, "place.holds", number=self._number(count))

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
