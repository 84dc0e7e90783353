"""What anyone at the table has heard so far, with no counting of cards."""

from ...engine import View
from ...engine import events as ev
from .styles import DENIED, GUESS, JUST_DENIED, JUST_SHOWN, LONG_SHOT, RECENT, SHOWN, Heard


class Talk:
    def __init__(self, view: View) -> None:
        seats, self._ranks = range(view.players), view.rules.ranks
        self.move, self.ocean_size = 0, len(view.rules.deck)
        # By seat and rank: the cards that everyone knows to be there...
        self.in_sight: list[dict[str, int]] = [{} for _ in seats]
        # ...the last move on which it asked or was asked for them...
        self._said_on: list[dict[str, int]] = [{} for _ in seats]
        # ...and the unseen cards that it has taken since it last had none.
        self._suspects = [dict.fromkeys(self._ranks, 0) for _ in seats]
        self.last_ask: dict[int, str] = {}  # the rank, by seat
        self._drawer: int | None = None  # has drawn a card, which may yet be seen

    def hear(self, event: ev.Event) -> None:
        if self._drawer is not None and type(event) not in (ev.Showed, ev.Booked):
            self._took_unseen(self._drawer)
        self._drawer = None
        if type(event) is ev.Asked:
            self.move += 1
            asker, target, rank = event.player, event.target, event.wanted
            self._said_on[asker][rank] = self._said_on[target][rank] = self.move
            self.last_ask[asker] = rank
            self.in_sight[asker].setdefault(rank, 1)
            self._has_none(target, rank)
        elif type(event) is ev.HandedOver:
            self.in_sight[event.asker][event.cards[0].rank] += len(event.cards)
        elif type(event) is ev.Showed:
            self.in_sight[event.player][event.card.rank] += 1
        elif type(event) is ev.Booked:
            self._has_none(event.player, event.book)
        elif type(event) is ev.Dealt:
            self.ocean_size -= 1
            self._took_unseen(event.player)
        elif type(event) is ev.Drew:
            self.ocean_size -= 1
            self._drawer = event.player

    def about(self, rank: str, sizes: dict[int, int]) -> tuple[Heard, ...]:
        """What the next asker has heard of the rank in each of these seats' hands."""
        suspects = {
            seat: min(self._suspects[seat][rank], size - sum(self.in_sight[seat].values()))
            for seat, size in sizes.items()
        }
        most = max(suspects.values())
        return tuple([self._heard(seat, rank, cards < most) for seat, cards in suspects.items()])

    def _heard(self, seat: int, rank: str, long_shot: bool) -> Heard:
        fresh = self.move - self._said_on[seat].get(rank, 0) < RECENT
        if cards := self.in_sight[seat].get(rank):
            return Heard(JUST_SHOWN if fresh else SHOWN, cards)
        if not self._suspects[seat][rank]:
            return Heard(JUST_DENIED if fresh else DENIED)
        return Heard(LONG_SHOT if long_shot else GUESS)

    def _has_none(self, seat: int, rank: str) -> None:
        self.in_sight[seat].pop(rank, None)
        self._suspects[seat][rank] = 0

    def _took_unseen(self, seat: int) -> None:
        for rank in self._ranks:
            self._suspects[seat][rank] += 1
