"""What must be so and what can't be. These answers are exact in every position.

In make-ten they are sound, but a range may be wider than it need be.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..engine import Refusal, Rules, View
from .cards import tables
from .ledger import Ledger, members
from .placing import Placing, Spans
from .tens import TensLedger, partners


@dataclass(frozen=True, repr=False)
class Certainties:
    """The fewest and the most cards of each rank that each player could be holding."""

    rules: Rules
    _hands: tuple[Spans, ...]
    _ocean: Spans
    _unseen: dict[str, int]

    @classmethod
    def of(cls, ledger: Ledger, extras: list[Spans], ocean: Spans) -> "Certainties":
        hands = tuple(
            {
                rank: range(known + spans[rank].start, known + spans[rank].stop)
                for rank, known in hand.known.items()
            }
            for hand, spans in zip(ledger.hands, extras, strict=True)
        )
        unseen = {
            rank: copies - sum(spans[rank].start for spans in extras)
            for rank, copies in ledger.unplaced.items()
        }
        return cls(ledger.rules, hands, ocean, unseen)

    @property
    def players(self) -> int:
        return len(self._hands)

    @property
    def ranks(self) -> tuple[str, ...]:
        return tuple(self._ocean)

    def possible(self, player: int, rank: str) -> range:
        """Every number of this rank that the player could be holding."""
        return self._hands[checked_seat(player, self.players)][checked_rank(rank, self.rules)]

    def least(self, player: int, rank: str) -> int:
        return self.possible(player, rank)[0]

    def most(self, player: int, rank: str) -> int:
        return self.possible(player, rank)[-1]

    def in_ocean(self, rank: str) -> range:
        """Every number of this rank that the ocean could be holding."""
        return self._ocean[checked_rank(rank, self.rules)]

    def unseen(self, rank: str) -> int:
        """The copies that are neither in a book nor certain to be in one particular hand."""
        return self._unseen[checked_rank(rank, self.rules)]

    def __repr__(self) -> str:
        return f"<Certainties: {self.players} players, {len(self.ranks)} ranks>"


@lru_cache(maxsize=32)
def certainties(view: View) -> Certainties:
    """What the view proves. Raises `Contradiction` if its events can't all have happened."""
    if view.rules.exact:
        return Certainties(view.rules, *tables.spans(view))
    ledger = _ledger(view)
    placing = Placing(ledger)
    extras = [placing.extras(player) for player in range(view.players)]
    return Certainties.of(ledger, extras, placing.ocean())


def _ledger(view: View) -> Ledger:
    return TensLedger(view) if partners(view) else Ledger(view)


class Suspects(NamedTuple):
    """The hidden cards of one hand that could be a rank, beyond any that it has shown."""

    cards: int  # at most this many of the cards that it holds now
    dealt: int  # at most this many of them come from the deal
    drawn: tuple[int, ...]  # the move, counted from 1, of each draw that could be it


def suspects(view: View, player: int, rank: str) -> Suspects:
    player, rank = checked_seat(player, view.players), checked_rank(rank, view.rules)
    ledger = _ledger(view)
    placing, hand = Placing(ledger), ledger.hands[player]
    window = members(hand.open[rank].window | hand.just_drawn)
    moves = [hand.slots[slot] for slot in window if placing.could_be_extra(player, slot, rank)]
    drawn = tuple(move for move in moves if move)
    named = sum(
        demand.extras for demand in hand.demands() if not demand.window >> hand.slots.count(0)
    )
    unnamed = view.hand_sizes[player] - sum(hand.known.values())
    dealt = min(moves.count(0), hand.slots.count(0) - named, unnamed)
    return Suspects(min(dealt + len(drawn), unnamed), dealt, drawn)


def checked_seat(player: int, players: int) -> int:
    if type(player) is not int or not 0 <= player < players:
        raise Refusal(f"There is no seat {player!r}. The seats are 0 to {players - 1}.")
    return player


def checked_rank(typed: str, rules: Rules) -> str:
    if rules.exact:
        if (card := rules.asking.read(typed)) not in rules.asking.asks:
            raise Refusal(f"This deck has no {card}.")
        return card
    if typed in rules.ranks:
        return typed
    if (rank := rules.pack.read_rank(typed)) not in rules.ranks:
        raise Refusal(f"This deck has no {rules.pack.many(rank)}.")
    return rank
