"""How likely each holding is: its share of the deck orders that fit what a seat has seen."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from ..engine import Refusal, View
from .cards import tables, whereabouts
from .certain import Certainties, certainties, checked_rank, checked_seat
from .percent import Chance, chance
from .position import Position

FAINT = 1e-9  # what an estimate gives to something possible that it never came across

Outcome = TypeVar("Outcome")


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
            raise Refusal(f"A number of cards is a whole number, not {cards!r}.")
        return self._counts(player, rank).get(cards, Fraction(0) if self.exact else 0.0)

    def expected(self, player: int, rank: str) -> Chance:
        """How many the player has, on average."""
        return _mean(self._counts(player, rank))

    def next_card(self, rank: str) -> Chance:
        """The chance that the ocean's top card is this rank: 0 once the ocean is empty."""
        return self._ocean[checked_rank(rank, self.certain.rules)]

    def _counts(self, player: int, rank: str) -> dict[int, Chance]:
        hand = self._hands[checked_seat(player, self.certain.players)]
        return hand[checked_rank(rank, self.certain.rules)]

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


@lru_cache(maxsize=64)
def deduce(view: View) -> Odds:
    """The odds for a seat or a spectator, at any event of a game."""
    if view.rules.exact:
        return Odds(whereabouts(view).exact, certainties(view), *tables.odds(view))
    position = Position(view)
    ledger, certain = position.ledger, position.certain
    chances, exact = position.chances()
    one: Chance = Fraction(1) if exact else 1.0
    hands = tuple({rank: {n: one} for rank, n in hand.known.items()} for hand in ledger.hands)
    in_ocean: dict[str, Chance] = {rank: n * one for rank, n in ledger.unplaced.items()}
    for index, player in enumerate(position.hidden):
        for place, rank in enumerate(position.ranks):
            known, by_extras = ledger.hands[player].known[rank], chances[index][place]
            counts = {n: by_extras[n - known] for n in certain.possible(player, rank)}
            hands[player][rank] = counts if exact else _never_sure(counts)
            in_ocean[rank] -= _mean(hands[player][rank]) - known
    ocean: dict[str, Chance]
    if not view.ocean_size:
        ocean = dict.fromkeys(in_ocean, 0 * one)
    elif exact:
        ocean = {rank: copies / view.ocean_size for rank, copies in in_ocean.items()}
    else:
        possible = {rank: n for rank, n in in_ocean.items() if certain.in_ocean(rank)[-1]}
        ocean = dict.fromkeys(in_ocean, 0 * one) | _never_sure(possible)
    return Odds(exact, certain, hands, ocean)


def _never_sure(weights: dict[Outcome, Chance]) -> dict[Outcome, Chance]:
    """Estimates for all the possible outcomes, made to add up to 1 with none at 0."""
    raised = {outcome: max(float(weight), FAINT) for outcome, weight in weights.items()}
    total = sum(raised.values())
    return {outcome: weight / total for outcome, weight in raised.items()}


def _mean(counts: dict[int, Chance]) -> Chance:
    return sum(cards * share for cards, share in counts.items())


def _percent(share: Chance) -> str:
    return chance(share) if share else "-"
