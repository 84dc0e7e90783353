"""How likely each holding is: its share of the deck orders that fit what a seat has seen."""

from dataclasses import dataclass
from fractions import Fraction

from ..engine import Refusal
from .certain import Certainties, checked_seat
from .percent import Chance, chance


@dataclass(frozen=True, repr=False)
class Odds:
    """Fractions if `exact`, or else floats. Either way, only a certainty is exactly 0 or 1."""

    exact: bool
    certain: Certainties
    _hands: tuple[dict[str, dict[int, Chance]], ...]  # the chance of each possible count
    _ocean: dict[str, Chance]

    def least(self, player: int, rank: str) -> int:
        return self.certain.least(player, rank)

    def most(self, player: int, rank: str) -> int:
        return self.certain.most(player, rank)

    def holds(self, player: int, rank: str) -> Chance:
        """The chance that the player has at least one card of the rank."""
        return 1 - self.count(player, rank, 0)

    def count(self, player: int, rank: str, cards: int) -> Chance:
        """The chance that the player has exactly this many."""
        if type(cards) is not int:
            raise Refusal.as_is(f"A number of cards is a whole number, not {cards!r}.")
        return self._counts(player, rank).get(cards, Fraction(0) if self.exact else 0.0)

    def expected(self, player: int, rank: str) -> Chance:
        """How many the player has, on average."""
        return mean(self._counts(player, rank))

    def next_card(self, rank: str) -> Chance:
        """The chance that the ocean's top card is this rank: 0 once the ocean is empty."""
        return self._ocean[self.certain.rules.asking.read_in_deck(rank)]

    def _counts(self, player: int, rank: str) -> dict[int, Chance]:
        hand = self._hands[checked_seat(player, self.certain.players)]
        return hand[self.certain.rules.asking.read_in_deck(rank)]

    def __repr__(self) -> str:
        ranks = self.certain.ranks
        rows = {"": list(ranks)}
        for player in range(self.certain.players):
            rows[f"seat {player}"] = [self._cell(player, rank) for rank in ranks]
        rows["next card"] = [_percent(self._ocean[rank]) for rank in ranks]
        title = f"Chance of holding each rank ({'exact' if self.exact else 'about'})"
        widths = [max(5, len(rank) + 1) for rank in ranks]
        lines = [f"{name:9}" + "".join(map(str.rjust, row, widths)) for name, row in rows.items()]
        return "\n".join([title, *lines])

    def _cell(self, player: int, rank: str) -> str:
        least, most = self.least(player, rank), self.most(player, rank)
        return f"{least}{'+' * (most > least)}" if least else _percent(self.holds(player, rank))


def mean(counts: dict[int, Chance]) -> Chance:
    return sum(cards * share for cards, share in counts.items())


def _percent(share: Chance) -> str:
    return chance(share) if share else "-"
