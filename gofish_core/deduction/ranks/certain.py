"""What a ledger proves, read off the ways to place its unseen cards."""

from ...engine import View
from ..certain import Certainties, Spans, Suspects
from .ledger import Ledger, members
from .placing import Placing


def extras_and_certainties(ledger: Ledger, placing: Placing) -> tuple[list[Spans], Certainties]:
    """What each hand could hold beyond its known cards, and so in all."""
    extras = [placing.extras(player) for player in range(len(ledger.hands))]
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
    return extras, Certainties(ledger.rules, hands, placing.ocean(), unseen)


def certainties_in(ledger: Ledger) -> Certainties:
    return extras_and_certainties(ledger, Placing(ledger))[1]


def suspects_in(ledger: Ledger, view: View, player: int, rank: str) -> Suspects:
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
