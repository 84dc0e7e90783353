"""A solved position as a tree, whose branches are worked out when they are opened."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

from ..engine import Ask, Refusal
from .positions import NO_RANK, Outcomes, Sight, SolverPosition
from .solver import Solver


class Kind(StrEnum):
    CHOICE = "choice"
    CHANCE = "chance"
    LEAF = "leaf"


class Ending(StrEnum):
    """Why there is no need to look further."""

    LEAD = "lead"  # it can't be caught, or the game is over
    EMPTY_OCEAN = "empty_ocean"  # the player on turn takes every book that is left
    FORCED = "forced"  # right play is sure to win, or nothing can


class Seen(NamedTuple):
    """What you see of one ask or, if nothing is `asked`, of a draw to an empty hand."""

    yours: bool
    asked: str | None
    caught: int  # the cards handed over
    drew: tuple[str, ...]  # any one of these; none if there is no draw, or it is their secret
    lucky: bool
    book: str | None


@dataclass(frozen=True)
class Branch:
    """One of your choices, which has an `ask`, or one of the things that may happen."""

    node: "Node"
    ask: Ask | None = None
    best: bool = False
    chance: Fraction = Fraction(1)
    seen: tuple[Seen, ...] = ()  # what the chance is of, and then whatever must follow

    @property
    def wins(self) -> Fraction:
        return self.node.wins

    @property
    def share(self) -> Fraction:
        """The shares of a chance's branches add up to its `wins`."""
        return self.chance * self.wins


@dataclass(frozen=True)
class Node:
    _solver: Solver = field(repr=False, compare=False)
    _position: SolverPosition = field(repr=False)
    ask: Ask | None = None  # yours, whose answer is awaited
    _is_root: bool = field(default=False, repr=False)  # so it opens even if its result is forced

    @cached_property
    def wins(self) -> Fraction:
        if self.ask is None:
            return self._solver.wins(self._position)
        return self._solver.wins_by_asking(self._position, self._place(self.ask))

    @cached_property
    def ending(self) -> Ending | None:
        duel, position = self._solver.duel, self._position
        if self._is_root and self.ask is None:
            return None
        if duel.final_lead(position) is None:
            return Ending.FORCED if self.wins in (0, 1) and not self._is_root else None
        by_lead = duel.ends_early or abs(position.lead) > position.books_left
        return Ending.LEAD if by_lead or not position.books_left else Ending.EMPTY_OCEAN

    @property
    def kind(self) -> Kind:
        if self.ending:
            return Kind.LEAF
        return Kind.CHANCE if self._outcomes else Kind.CHOICE

    @cached_property
    def branches(self) -> tuple[Branch, ...]:
        if self.ending:
            return ()
        if self._outcomes:
            return _merged(self._chances(self._outcomes))
        asks = (replace(self, ask=ask) for ask in self._asks())
        return tuple(Branch(node, node.ask, node.wins == self.wins) for node in asks)

    @property
    def out_of(self) -> int:
        """The common denominator of the branches' chances."""
        return lcm(*(branch.chance.denominator for branch in self.branches))

    def at(self, path: Iterable[int]) -> "Node":
        """The node at the end of these branches, each counted from 0."""
        node = self
        for index in path:
            if type(index) is not int or not 0 <= index < len(node.branches):
                raise Refusal.as_is("The tree has no such branch.")
            node = node.branches[index].node
        return node

    @property
    def yours(self) -> bool:
        """Is it your turn?"""
        return self._position.yours

    @property
    def hand(self) -> tuple[str, ...]:
        """The rank of each of your cards. After "any one of these", it has the first of them."""
        duel = self._solver.duel
        held = duel.counts(self._position.mine)
        return tuple(duel.names[rank] for rank, count in held for _ in range(count))

    @property
    def their_cards(self) -> int:
        return sum(count for _, count in self._solver.duel.counts(self._position.hands[0][0]))

    @property
    def ocean_size(self) -> int:
        return self._position.ocean

    @property
    def books(self) -> tuple[int, int]:
        """How many you have laid down, and how many they have."""
        position = self._position
        down = self._solver.duel.view.rules.total_books - position.books_left
        return (down + position.lead) // 2, (down - position.lead) // 2

    @cached_property
    def _outcomes(self) -> Outcomes | None:
        duel = self._solver.duel
        if self.ask is None:
            return duel.unchosen(self._position)
        return duel.your_ask(self._position, self._place(self.ask))

    def _place(self, ask: Ask) -> int:
        return self._solver.duel.places[ask.wanted]

    def _asks(self) -> list[Ask]:
        (them,) = self._solver.duel.view.opponents
        return [Ask(them, rank) for rank in dict.fromkeys(self.hand)]

    def _chances(self, outcomes: Outcomes) -> Iterable[Branch]:
        total = sum(sum(hands.values()) for hands in outcomes.values())
        for sight in sorted(outcomes, key=_catches_first):
            node, seen = self._after(sight, outcomes[sight]), [self._seen(sight)]
            while not node.ending and node._outcomes and len(node._outcomes) == 1:
                ((sure, hands),) = node._outcomes.items()
                node = node._after(sure, hands)
                seen.append(self._seen(sure))
            chance = Fraction(sum(outcomes[sight].values()), total)
            yield Branch(node, chance=chance, seen=tuple(seen))

    def _after(self, sight: Sight, hands: dict[int, int]) -> "Node":
        """With only one rank to ask for, you have no choice to be shown."""
        node = Node(self._solver, self._solver.duel.after(self._position, sight, hands))
        if node.kind is Kind.CHOICE and len(asks := node._asks()) == 1:
            return replace(node, ask=asks[0])
        return node

    def _seen(self, sight: Sight) -> Seen:
        duel, (yours, asked, caught, drew, booked) = self._solver.duel, sight
        return Seen(
            yours,
            duel.names.get(asked),
            caught,
            () if drew == NO_RANK else (duel.names[drew],),
            duel.is_lucky(asked, drew),
            duel.names[asked if caught else drew] if booked else None,
        )


def _catches_first(sight: Sight) -> tuple[int, bool, int, bool, int, bool]:
    _, asked, caught, drew, booked = sight
    return asked, not caught, caught, drew != asked, drew, booked


def _merged(branches: Iterable[Branch]) -> tuple[Branch, ...]:
    """Draws that differ only in their rank, and end the same way there and then, are one branch."""
    alike: dict[object, Branch] = {}
    for branch in branches:
        (seen, *sequel), node = branch.seen, branch.node
        ends_here = node.ending and seen.drew and not sequel
        look = (seen._replace(drew=()), node.ending, node.wins) if ends_here else branch.seen
        if first := alike.get(look):
            either = seen._replace(drew=first.seen[0].drew + seen.drew)
            branch = replace(first, chance=first.chance + branch.chance, seen=(either,))
        alike[look] = branch
    return tuple(alike.values())
