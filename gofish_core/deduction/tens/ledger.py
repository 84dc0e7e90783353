"""The ledger for make-ten, where a hand may hold many of a number but never its partner too.

It keeps what a flow can use, and leaves out "one of these two, but not which". So all that it
proves is true, but it may miss something, and its placings can't be counted to give odds.
"""

from ...engine import Rule, View
from ...engine import events as ev
from ...engine.cards import SUITS
from ..ranks.ledger import Hand, Ledger, RankSlots, may_lay_a_book
from ..ranks.placing import Placing


def partners(view: View) -> dict[str, str]:
    """What makes ten with each rank, which is what an ask for it shows."""
    return {rank: view.rules.asking.shown_by(rank)[0] for rank in view.rules.ranks}


class TensLedger(Ledger):
    def __init__(self, view: View) -> None:
        self._partner = partners(view)
        super().__init__(view)
        settled = [p for p in range(view.players) if not may_lay_a_book(view, p)]
        while self._rule_out_partners(settled):
            pass

    def _rule_out_partners(self, players: list[int]) -> bool:
        """A rank that the count forces into a hand keeps its partner out. Was that news?"""
        placing, news = Placing(self), False
        for player in players:
            extras, tallies = placing.extras(player), self.hands[player].open
            for rank, partner in self._partner.items():
                if partner != rank and extras[rank][0] and extras[partner][-1]:
                    tallies[partner], news = tallies[partner]._replace(extras=0), True
        return news

    def _fished(self, hand: Hand, following: ev.Event) -> None:
        if type(following) is ev.Showed:
            hand.known[following.card.rank] += 1
        elif type(following) is ev.Booked:  # either card of it may be the one drawn
            hand.add_slot(self._move, is_not=set(self.ranks) - {it.rank for it in following.cards})
        else:
            hand.add_slot(self._move, is_not=[self._partner[r] for r, n in hand.known.items() if n])

    def _booked(self, event: ev.Booked) -> None:
        hand, (low, high) = self.hands[event.player], (card.rank for card in event.cards)
        if low == high and event.rule is Rule.BOOK:
            hand.has_exactly(low, 2)
        for rank in (low, high):
            _has_one(hand, rank)
            hand.known[rank] -= 1
            self.booked[rank] += 1

    def _holds(self, hand: Hand, rank: str) -> None:
        if self._partner[rank] == rank:
            hand.has_exactly(rank, 1)
        else:
            _has_one(hand, rank)
            hand.has_exactly(self._partner[rank], 0)

    def _most_without_a_book(self, rank: str) -> int:
        return 1 if self._partner[rank] == rank else len(SUITS)


def _has_one(hand: Hand, rank: str) -> None:
    """Each card that is shown was a further slot of the window as it stood then."""
    if not hand.known[rank]:
        hand.closed.append(RankSlots(rank, hand.tally(rank, 0).window, extras=1))
        hand.known[rank] = 1
