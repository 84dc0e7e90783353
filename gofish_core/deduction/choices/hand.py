"""One hand of the ledger, with a hunch about it for each style that its player may have."""

from collections.abc import Container
from typing import NamedTuple

from ...engine.cards import SUITS
from ..ranks.ledger import Hand, Ledger
from .hunch import Hunch
from .styles import Style, styles_for

RULED_OUT = 1e-4  # a style is dropped below this belief, which saves time
WHOLE = 2**16  # the count takes whole numbers, so the greatest weight is scaled up to this


class Untaken(NamedTuple):
    """A player guessed, while someone else was known to hold the rank."""

    move: int  # counted from 1
    holder: int


class WatchedHand(Hand):
    """Passes on to its hunches all that the ledger learns."""

    def __init__(self, ledger: Ledger, players: int) -> None:
        super().__init__(ledger.rules.pack)
        self._unplaced, self._book_size = ledger.unplaced_now, ledger.rules.book_size
        self._copies = dict.fromkeys(ledger.ranks, len(SUITS))  # as the hunches last heard
        self.hidden = 0  # cards that are not known
        self.hunches = {style: Hunch(self._copies, style.prior) for style in styles_for(players)}
        self._baseline = Hunch(self._copies, 1)  # never hears of a choice
        self.has_chosen = False
        # For each rank, the moves on which it may have been held, but something else was asked for.
        self.unasked: dict[str, list[int]] = {rank: [] for rank in ledger.ranks}
        self.untaken: dict[str, list[Untaken]] = {rank: [] for rank in ledger.ranks}

    @property
    def _all(self) -> list[Hunch]:
        return [self._baseline, *self.hunches.values()]

    def may_hide(self, rank: str) -> bool:
        return len(self._baseline.spreads[rank]) > 1

    def add_slot(self, move: int, is_not: Container[str] = ()) -> None:
        super().add_slot(move, is_not)
        self.draw(is_not)

    def draw(self, is_not: Container[str] = ()) -> None:
        for rank in self.known:
            self._catch_up(rank)
        possible = {rank: n for rank, n in self._copies.items() if n and rank not in is_not}
        for hunch in self._all:
            hunch.fit(self.hidden)  # first, or a rank that only the new card can be leans too
            hunch.draw(possible)
        self.hidden += 1

    def has_at_least(self, rank: str, cards: int) -> None:
        self._catch_up(rank)
        for _ in range(cards - self.known[rank]):
            for hunch in self._all:
                hunch.see_one(rank)
            self.hidden -= 1
        super().has_at_least(rank, cards)
        self._copies[rank] = self._unplaced(rank)

    def has_exactly(self, rank: str, cards: int) -> None:
        self._catch_up(rank)
        extras = cards - self.known[rank]
        super().has_exactly(rank, cards)
        for hunch in self._all:
            hunch.see_exactly(rank, extras)
        self.hidden -= extras
        self.unasked[rank], self.untaken[rank] = [], []

    def _catch_up(self, rank: str) -> None:
        """Tell the hunches of the copies that have turned up elsewhere."""
        now = max(self._unplaced(rank), 0)
        if self.may_hide(rank):
            for copies in range(self._copies[rank], now, -1):
                for hunch in self._all:
                    hunch.see_elsewhere(rank, copies)
        self._copies[rank] = now

    def settle(self) -> None:
        """Bring the hunches up to date, and drop the styles that are out of the question."""
        total = sum(hunch.belief for hunch in self.hunches.values())
        for hunch in self.hunches.values():
            hunch.belief /= total
        self.hunches = {style: it for style, it in self.hunches.items() if it.belief > RULED_OUT}
        for rank, known in self.known.items():
            self._catch_up(rank)
            room = max(min(self._book_size - 1 - known, self.hidden), 0)
            if len(self._baseline.spreads[rank]) > room + 1:
                for hunch in self._all:
                    hunch.see_at_most(rank, room)
        for hunch in self._all:
            hunch.fit(self.hidden)

    def belief_in(self, style: Style) -> float:
        return self.hunches[style].belief if style in self.hunches else RULED_OUT

    def weights(self, rank: str, beliefs: dict[Style, float]) -> list[int]:
        """For each number of extra cards, how much likelier the player's choices make it."""
        usual = self._baseline.spreads[rank]
        ratios = [0.0] * len(usual)
        for style, hunch in self.hunches.items():
            for extras, (now, before) in enumerate(zip(hunch.spreads[rank], usual, strict=False)):
                ratios[extras] += beliefs[style] * (now / before if before else 1)
        return whole(ratios)


def whole(ratios: list[float]) -> list[int]:
    """Weights in these proportions, for every number of cards, and none of them 0."""
    ratios = ratios + ratios[-1:] * (len(SUITS) + 1 - len(ratios))
    return [max(1, round(WHOLE * ratio / max(ratios))) for ratio in ratios]
