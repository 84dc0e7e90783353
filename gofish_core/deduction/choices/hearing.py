"""Goes through a view's events again, and weighs each ask against those that weren't made."""

from collections.abc import Container
from typing import NamedTuple

from ...engine import View
from ...engine import events as ev
from ...engine.cards import SUITS
from ..ranks.ledger import Hand, Ledger
from ..ranks.sampling import Weights
from .hunch import Copies, Hunch
from .styles import DENIED, GUESS, JUST_DENIED, JUST_SHOWN, RECENT, SHOWN, STYLES, SURE

WHOLE = 2**16  # the count takes whole numbers, so the greatest weight is scaled up to this


class Untaken(NamedTuple):
    """A player guessed, while someone else was known to hold the rank."""

    move: int  # counted from 1
    holder: int


class HeardHand(Hand):
    """A hand of the ledger that passes on all it learns to a hunch for each style."""

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger.rules.pack)
        self._unplaced = ledger.unplaced_now
        self.hidden = 0  # cards that are not known
        self.hunches = {name: Hunch(ledger.ranks, style.prior) for name, style in STYLES.items()}
        self.baseline = Hunch(ledger.ranks, 1)  # never hears of a choice
        self._all = [self.baseline, *self.hunches.values()]
        self.has_chosen = False
        # The moves on which the table heard that it has a rank, or has none.
        self.shown: dict[str, int] = {}
        self.denied: dict[str, int] = {}
        # For each rank, the moves on which it may have been held, but something else was asked for.
        self.unasked: dict[str, list[int]] = {rank: [] for rank in ledger.ranks}
        self.untaken: dict[str, list[Untaken]] = {rank: [] for rank in ledger.ranks}

    def copies(self) -> Copies:
        return {rank: self._unplaced(rank) for rank in self.known}

    def add_slot(self, move: int, is_not: Container[str] = ()) -> None:
        super().add_slot(move, is_not)
        self.draw(is_not)

    def draw(self, is_not: Container[str] = ()) -> None:
        copies = self.copies()
        possible = {rank: n for rank, n in copies.items() if rank not in is_not}
        for hunch in self._all:
            hunch.fit(copies, self.hidden)
            hunch.draw(possible)
        self.hidden += 1

    def has_at_least(self, rank: str, cards: int) -> None:
        for found in range(cards - self.known[rank]):
            for hunch in self._all:
                hunch.see_one(rank, self._unplaced(rank) - found)
            self.hidden -= 1
        super().has_at_least(rank, cards)

    def has_exactly(self, rank: str, cards: int) -> None:
        copies, extras = self._unplaced(rank), cards - self.known[rank]
        super().has_exactly(rank, cards)
        for hunch in self._all:
            hunch.see_exactly(rank, copies, extras)
        self.hidden -= extras
        self.unasked[rank], self.untaken[rank] = [], []

    def heard(self, rank: str, move: int) -> int:
        """What an asker on this move has heard about the rank in this hand."""
        if rank in self.shown:
            return JUST_SHOWN if move - self.shown[rank] <= RECENT else SHOWN
        if rank in self.denied:
            return JUST_DENIED if move - self.denied[rank] <= RECENT else DENIED
        return GUESS

    def settle(self, copies: Copies) -> None:
        total = sum(hunch.belief for hunch in self.hunches.values())
        for hunch in self._all:
            hunch.fit(copies, self.hidden)
            hunch.belief /= total

    def weights(self, rank: str, copies: int) -> list[int]:
        """For each number of extra cards, how much likelier the player's choices make it."""
        ratios, hunches = [], self.hunches.values()
        for extras in range(len(SUITS) + 1):
            usual = self.baseline.chance_of(rank, copies, extras)
            now = sum(it.belief * it.chance_of(rank, copies, extras) for it in hunches)
            ratios.append(now / usual if usual else 1)
        return [max(1, round(WHOLE * ratio / max(ratios))) for ratio in ratios]


class Hearing(Ledger):
    """`weights` is empty unless somebody with hidden cards has made a choice."""

    def __init__(self, view: View) -> None:
        self.heard: list[HeardHand] = []
        self._scripted = view.scripted
        super().__init__(view)
        self.weights: Weights = {}
        for player, hand in enumerate(self.heard):
            if hand.just_drawn:
                hand.draw()
            if hand.has_chosen and hand.hidden:
                hand.settle(self.unplaced)
                for rank, copies in self.unplaced.items():
                    self.weights[player, rank] = hand.weights(rank, copies)

    def _new_hand(self, seat: int) -> Hand:
        self.heard.append(HeardHand(self))
        return self.heard[seat]

    def _watch(self, event: ev.Event) -> None:
        if type(event) is ev.Asked and self._move >= self._scripted:
            self._weigh(event)
        super()._watch(event)
        if type(event) is ev.Asked:
            self.heard[event.player].shown[event.wanted] = self._move
            self.heard[event.target].shown.pop(event.wanted, None)
            self.heard[event.target].denied[event.wanted] = self._move
        elif type(event) is ev.Booked:
            self.heard[event.player].shown.pop(event.book, None)
        elif type(event) is ev.Drew:
            self.heard[event.player].denied.clear()

    def _weigh(self, ask: ev.Asked) -> None:
        hand, move = self.heard[ask.player], self._move + 1
        if not hand.slots:  # this seat's own hand
            return
        copies = hand.copies()
        hand.settle(copies)
        targets = [seat for seat, size in enumerate(self._sizes) if size and seat != ask.player]
        held = [rank for rank in self.ranks if hand.known[rank] or rank == ask.wanted]
        secret = [
            rank
            for rank in self.ranks
            if rank not in held and copies[rank] > 0 and hand.baseline.chance[rank]
        ]
        heard = {
            rank: [self.heard[seat].heard(rank, move) for seat in targets] for rank in held + secret
        }
        chosen = self.heard[ask.target].heard(ask.wanted, move)
        for name, style in STYLES.items():
            appeal = {
                rank: sum([style.appeal(news, hand.known[rank]) for news in by_target])
                for rank, by_target in heard.items()
            }
            hand.hunches[name].see_choice(
                style.appeal(chosen, hand.known[ask.wanted]),
                sum([appeal[rank] for rank in held]),
                {rank: appeal[rank] for rank in secret},
                copies,
            )
        hand.has_chosen = True
        for rank in secret:
            hand.unasked[rank].append(move)
            holders = [seat for seat in targets if rank in self.heard[seat].shown]
            if holders and chosen not in SURE:
                hand.untaken[rank].append(Untaken(move, holders[0]))
