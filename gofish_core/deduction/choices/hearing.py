"""Goes through a view's events again, and weighs each ask against those that weren't made."""

from math import prod

from ...engine import View
from ...engine import events as ev
from ..ranks.ledger import Hand, Ledger
from ..ranks.sampling import Weights
from .hand import Untaken, WatchedHand
from .styles import ALIKE, LATE, Style, appeals
from .talk import Talk


class Hearing(Ledger):
    """`weights` is empty unless somebody with hidden cards has made a choice."""

    def __init__(self, view: View) -> None:
        self.watched: list[WatchedHand] = []
        self._talk = Talk(view)
        self._scripted, self._players = view.scripted, view.players
        super().__init__(view)
        self.weights: Weights = {}
        choosers = [hand for hand in self.watched if hand.has_chosen]
        for hand in choosers:
            hand.settle()
        for player, hand in enumerate(self.watched):
            if hand.has_chosen and hand.hidden:
                beliefs = _beliefs(hand, choosers)
                if hand.just_drawn:
                    hand.draw()
                self.weights |= {(player, rank): hand.weights(rank, beliefs) for rank in self.ranks}

    def _new_hand(self, seat: int) -> Hand:
        self.watched.append(WatchedHand(self, self._players))
        return self.watched[seat]

    def _watch(self, event: ev.Event) -> None:
        was_chosen = self._move >= self._scripted
        if type(event) is ev.Asked and was_chosen and self.watched[event.player].hidden:
            self.watched[event.player].settle()
            super()._watch(event)
            self._weigh(event)
        else:
            super()._watch(event)
        self._talk.hear(event)

    def _weigh(self, ask: ev.Asked) -> None:
        hand, talk = self.watched[ask.player], self._talk
        targets = {seat: n for seat, n in enumerate(self._sizes) if n and seat != ask.player}
        ranks = [rank for rank in self.ranks if hand.known[rank] or hand.may_hide(rank)]
        targets = targets or {ask.target: 0}  # nobody else has cards
        heard = {rank: talk.about(rank, targets) for rank in ranks}
        chosen = heard[ask.wanted][list(targets).index(ask.target)]
        shown, late = talk.in_sight[ask.player], talk.ocean_size <= LATE
        last = talk.last_ask.get(ask.player)
        holding = {rank: (hand.known[rank], rank in shown, late, rank == last) for rank in ranks}
        for style, hunch in hand.hunches.items():
            hunch.see_choice(
                ask.wanted,
                appeals(style, (chosen,), *holding[ask.wanted]),
                {rank: appeals(style, heard[rank], *holding[rank]) for rank in ranks},
            )
        hand.has_chosen = True
        for rank in ranks:
            if not hand.known[rank]:
                hand.unasked[rank].append(self._move)
                holders = [seat for seat in targets if rank in talk.in_sight[seat]]
                if holders and not chosen.cards:
                    hand.untaken[rank].append(Untaken(self._move, holders[0]))


def _beliefs(hand: WatchedHand, table: list[WatchedHand]) -> dict[Style, float]:
    """How likely each style is for this player, given that a table may all play alike."""
    beliefs = {}
    for style, hunch in hand.hunches.items():
        support = prod([it.belief_in(style) / style.prior for it in table if it is not hand])
        beliefs[style] = hunch.belief * (1 - ALIKE + ALIKE * support)
    return beliefs
