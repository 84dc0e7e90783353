"""Goes through a view's events again, and weighs each ask against those that weren't made."""

from ...engine import View
from ...engine import events as ev
from ..ranks.ledger import Hand, Ledger
from ..ranks.sampling import Weights
from .hand import Untaken, WatchedHand
from .styles import LATE, appeals
from .talk import Talk


class Hearing(Ledger):
    """`weights` is empty unless somebody with hidden cards has made a choice."""

    def __init__(self, view: View) -> None:
        self.watched: list[WatchedHand] = []
        self._talk = Talk(view)
        self._scripted, self._players = view.scripted, view.players
        super().__init__(view)
        self.weights: Weights = {}
        for player, hand in enumerate(self.watched):
            if hand.has_chosen and hand.hidden:
                hand.settle()
                if hand.just_drawn:
                    hand.draw()
                self.weights |= {(player, rank): hand.weights(rank) for rank in self.ranks}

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
        heard = {rank: talk.about(rank, targets) for rank in ranks}
        chosen = heard[ask.wanted][list(targets).index(ask.target)]
        shown, late = talk.in_sight[ask.player], talk.ocean_size <= LATE
        holding = {rank: (hand.known[rank], rank in shown, late) for rank in ranks}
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
