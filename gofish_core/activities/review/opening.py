"""How a table opens a review of its game, and hands the page over until it is closed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from ...engine import Refusal
from ..activity import Download
from ..audience import Audience
from ..board.board import Board
from .review import Review, review

EXITS = ("retry", "leave_review")


@dataclass(frozen=True, kw_only=True, repr=False)
class Reviewable(Board):
    """A subclass answers `retry`, and draws the review in place of itself."""

    review: Review | None = None

    @property
    def people(self) -> list[int]:
        raise NotImplementedError

    @property
    def moves_before_retry(self) -> int:
        if self.review is None or self.review.current is None:
            raise Refusal("Choose an ask in the review first.")
        return self.review.current.move - 1

    def act(self, action: Mapping[str, object]) -> Self | Download:
        if self.review is None or action.get("do") in EXITS:
            return super().act(action)
        after = self.review.act(action)
        return after if isinstance(after, Download) else replace(self, review=after)

    def chore(self) -> Callable[[], None] | None:
        return self.review.chore() if self.review else super().chore()

    def audience(self) -> Audience:
        return self.review.audience() if self.review else super().audience()

    def on_review(self) -> Self:
        return replace(self, review=self._new_review())

    def on_leave_review(self) -> Self:
        return replace(self, review=None)

    def review_bookmark(self) -> dict[str, Any]:
        return {"review": self.review.bookmark()} if self.review else {}

    def resume_review(self, data: Mapping[str, object]) -> Self:
        opened = self._new_review().resume(data["review"]) if "review" in data else None
        return replace(self, review=opened)

    def _new_review(self) -> Review:
        game, names, wording = self.line.game, self.narrator.names, self.narrator.wording
        seats = tuple(self.people or range(game.players))
        seat = seats[0] if self.seat is None else self.seat
        opened = review(game, names, self.faces, seat, seats=seats, wording=wording, exits=True)
        return replace(opened, match=self.match)
