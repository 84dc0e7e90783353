"""A table that gives way to a review of its finished game, and comes back afterwards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..activity import Child
from ..board.board import Board
from .review import Review, review

_EXITS = ("retry", "leave_review")  # what the table behind a review still answers


@dataclass(frozen=True, kw_only=True, repr=False)
class Reviewable(Board):
    review: Review | None = None

    @property
    def front(self) -> Board:
        return self.review or self

    def children(self) -> Iterator[Child]:
        if self.review:
            yield Child(self.review, lambda review: replace(self, review=review))
        else:
            yield from self.table_children()

    def table_children(self) -> Iterator[Child]:
        return super().children()

    def answers(self, name: str) -> bool:
        return name in _EXITS if self.review else super().answers(name)

    def review_for(self, people: Sequence[int], retries: bool = True) -> Review:
        """Of these players' asks, or of everyone's if there are none."""
        game, names, wording = self.line.game, self.narrator.names, self.narrator.wording
        seats = tuple(people or range(game.players))
        seat = seats[0] if self.seat is None else self.seat
        opened = replace(review(game, names, seat, seats), known_as=self.narrator.known_as)
        return replace(opened, match=self.match, wording=wording, exits=True, retries=retries)

    def on_leave_review(self) -> Self:
        return replace(self, review=None)
