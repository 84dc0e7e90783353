"""Does a reason's list of moves prove it? Written apart from the product's own bookkeeping.

Evidence counts only if its move is cited. Claims that nothing has happened since are checked
against the whole log.
"""

from itertools import combinations

from gofish_core import Rule, events


class Citations:
    def __init__(self, view, moves):
        self.view, self.events = view, view.events
        self.cited, self.asks, move, ask = [], [], 0, None
        for event in view.events:
            if isinstance(event, events.Asked):
                move, ask = move + 1, event
            self.cited.append(move in moves)
            self.asks.append(ask)
        self.dealing = [ask is None for ask in self.asks]
        self.counted = {}  # (player, rank): cards, once that is proved

    def prove(self, why):
        if why.step:
            if not self.prove(why.step):
                return False
            self.counted[why.step.player, why.step.rank] = why.step.least
        limit = why.limit and why.limit.kind.value
        proved = getattr(self, why.kind.value)(why.player, why.rank, why.least)
        if limit in (None, "whole_count"):
            return proved
        self.counted.clear()
        return proved and getattr(self, limit)(why.player, why.rank, why.least)

    def own_hand(self, player, rank, count):
        return player == self.view.seat and self._held(player, rank) == count

    def empty_hand(self, player, rank, count):
        losses = self._where(events.HandedOver | events.Booked, player)
        cited = not losses or self.cited[losses[-1]] or self.dealing[losses[-1]]
        return cited and self.view.hand_sizes[player] == count == 0

    def booked(self, player, rank, count):
        return count == 0 and self._booked(rank) == 4

    def asked(self, player, rank, count):
        return self._held(player, rank) == count == 1

    def was_given(self, player, rank, count):
        return self._held(player, rank) == count and not self._lucky(player, rank) and count > 1

    def lucky_draw(self, player, rank, count):
        return self._held(player, rank) == count and self._lucky(player, rank)

    def refused(self, player, rank, count):
        return count == 0 and self._still_none(player, rank, events.ToldToFish)

    def gave_away(self, player, rank, count):
        return count == 0 and self._still_none(player, rank, events.HandedOver)

    def paired(self, player, rank, count):
        return count == 0 and self._still_none(player, rank, events.Booked)

    def rank_accounted(self, player, rank, count):
        others = sum(self._held(seat, rank) for seat in self._others(player))
        return self._booked(rank) + others + count == 4

    def hand_accounted(self, player, rank, count):
        others = sum(self._held(player, other) for other in self._other_ranks(rank))
        return others + count == self.view.hand_sizes[player]

    def one_short(self, player, rank, count):
        gaining = self._gaining(player)
        laying = self.events[-1].rule in (Rule.DEAL, Rule.DEALT_BOOK)
        return count + 1 == self.view.rules.book_size and not gaining and not laying

    def one_draw(self, player, rank, count):
        none = self._last_none(player, rank)
        draws = self._secret_draws(player, rank, none)
        gained = self._gains(player, rank)
        return self._is_cited(none, *draws) and len(draws) + sum(gained) == count

    def nowhere_else(self, player, rank, count):
        held = {seat: self._held(seat, rank) for seat in self._others(player)}
        capped = all(
            not self.view.hand_sizes[seat]
            or self.own_hand(seat, rank, cards)
            or self._still_none(seat, rank, events.Event)
            or self.hand_accounted(seat, rank, cards)
            or self.one_short(seat, rank, cards)
            for seat, cards in held.items()
        )
        placed = self._booked(rank) + sum(held.values())
        return capped and not self.view.ocean_size and placed + count == 4

    def only_rank_left(self, player, rank, count):
        return self.hand_accounted(player, rank, count) and all(
            self._gone(other) + sum(self._held(seat, other) for seat in range(self.view.players))
            == 4
            for other in self._other_ranks(rank)
        )

    def left_over(self, player, rank, count):
        return self.least_left_over(player, rank) >= count

    def least_left_over(self, player, rank):
        others = [other for other in self._other_ranks(rank) if self._room(player, other)]
        drawn = {other: self._draws_since_none(player, other) for other in others}
        bounded = [other for other in others if drawn[other] is not None]
        rooms = (
            len({at for other in some for at in drawn[other]})
            + sum(sum(self._gains(player, other)) for other in some)
            + sum(self._room(player, other) for other in others if other not in some)
            for size in range(len(bounded) + 1)
            for some in combinations(bounded, size)
        )
        return self.view.hand_sizes[player] - min(rooms)

    def draw_left(self, player, rank, count):
        lost = max(self._where(events.HandedOver | events.Booked, player), default=-1)
        return count == 1 and any(
            all(self._is_not(player, other, at) for other in self._other_ranks(rank))
            for at in self._where(events.Drew, player)
            if at > lost and self.cited[at] and not self._shown_as(at)
        )

    def _is_not(self, player, rank, draw):
        none = self._last_none(player, rank)
        before = self._held_before(player, rank, draw)
        return (
            draw not in self._secret_draws(player, rank, -1)
            or (none > draw and self.cited[none])
            or self.one_short(player, rank, before)
            or not self._room(player, rank)
        )

    def _held_before(self, player, rank, draw):
        earlier = type(self)(self.view, ())
        earlier.cited = [cited and at < draw for at, cited in enumerate(self.cited)]
        return earlier._held(player, rank)

    def _room(self, player, rank):
        """The most of a rank that a hand can hold, its draws aside."""
        if self._gone(rank) == 4 or self._still_none(player, rank, events.Event):
            return 0
        if player == self.view.seat or not self.view.hand_sizes[player]:
            return self._held(player, rank)
        room = 4 - self._booked(rank) - sum(self._held(seat, rank) for seat in self._others(player))
        short = self.view.rules.book_size - 1
        return min(room, short) if self.one_short(player, rank, short) else room

    def _draws_since_none(self, player, rank):
        none = self._last_none(player, rank)
        draws = self._secret_draws(player, rank, none)
        everything = type(self)(self.view, range(len(self.events)))
        told = list(self._gains(player, rank)) == list(everything._gains(player, rank))
        unseen = any(
            at > none and not self._shown_as(at) for at in self._where(events.Drew, player)
        )
        if not unseen and not any(self._gains(player, rank)):
            return None  # which is `_still_none`, and needs the shown draws too
        return draws if told and self._is_cited(none, *draws) else None

    def _gaining(self, player):
        last = self.events[-1]
        taker = last.asker if isinstance(last, events.HandedOver) else getattr(last, "player", None)
        return taker == player and isinstance(last, events.Drew | events.Showed | events.HandedOver)

    def draw_known(self, player, rank, count):
        none = self._last_none(player, rank)
        draws = self._secret_draws(player, rank, none)
        if count or len(draws) != 1 or not self._is_cited(none, *draws):
            return False
        return any(self._must_be(player, other, draws[0]) for other in self._other_ranks(rank))

    def _must_be(self, player, rank, draw):
        none = self._last_none(player, rank, before=draw)
        for at in (*self._asks_with(player, rank), *self._where(events.HandedOver, player, rank)):
            if at > draw and self._is_cited(none, at):
                between = [other for other in self._where(events.Drew, player) if none < other < at]
                if all(
                    other == draw or self._shown_as(other) not in (None, rank) for other in between
                ):
                    return True
        return False

    def _asks_with(self, player, rank):
        return self._where(events.Asked, player, rank)

    def _held(self, player, rank):
        """The fewest that the cited moves allow."""
        if player == self.view.seat:
            return sum(card.rank == rank for card in self.view.hand)
        none = self._last_none(player, rank)
        asked = any(at > none and self.cited[at] for at in self._where(events.Asked, player, rank))
        return max(asked + sum(self._gains(player, rank)), self.counted.get((player, rank), 0))

    def _gains(self, player, rank):
        for at in range(self._last_none(player, rank) + 1, len(self.events)):
            event, ask = self.events[at], self.asks[at]
            gain = isinstance(event, events.HandedOver | events.Showed)
            if gain and self.cited[at] and (ask.player, ask.wanted) == (player, rank):
                yield len(event.cards) if isinstance(event, events.HandedOver) else 1

    def _lucky(self, player, rank):
        none = self._last_none(player, rank)
        return any(at > none and self.cited[at] for at in self._where(events.Showed, player, rank))

    def _gone(self, rank):
        books = (self.events[at] for at in self._where(events.Booked))
        return sum(card.rank == rank for book in books for card in book.cards)

    def _booked(self, rank):
        books = self._where(events.Booked, rank=rank)
        return sum(len(self.events[at].cards) for at in books if self.cited[at] or self.dealing[at])

    def _still_none(self, player, rank, how):
        none = self._last_none(player, rank)
        draws = [at for at in self._where(events.Drew, player) if at > none]
        shown = all(self._shown_as(at) not in (None, rank) for at in draws)
        return self._is_cited(none, *draws) and isinstance(self.events[none], how) and shown

    def _last_none(self, player, rank, before=None):
        places = self._where(events.ToldToFish | events.HandedOver | events.Booked, player, rank)
        emptying = (at for at in places if self.events[at].rule is not Rule.DEALT_BOOK)
        return max((at for at in emptying if before is None or at < before), default=-1)

    def _secret_draws(self, player, rank, after):
        def missed(at):
            fished = self.events[at].rule is Rule.GO_FISH and self.asks[at].wanted == rank
            shown = self.view.rules.lucky_draw == "shown"
            return fished and shown and self.cited[at] and at + 1 < len(self.events)

        draws = (at for at in self._where(events.Drew, player) if at > after)
        return [at for at in draws if not self._shown_as(at) and not missed(at)]

    def _shown_as(self, draw):
        following = self.events[draw + 1 : draw + 2]
        fished = self.events[draw].rule is Rule.GO_FISH
        if fished and following and isinstance(following[0], events.Showed | events.Booked):
            return _rank_of(following[0])
        return None

    def _is_cited(self, *places):
        return all(at >= 0 and self.cited[at] for at in places)

    def _where(self, kinds, player=None, rank=None):
        return [
            at
            for at, event in enumerate(self.events)
            if isinstance(event, kinds)
            and player in (None, event.player)
            and (rank is None or _rank_of(event) == rank)
        ]

    def _others(self, player):
        return [seat for seat in range(self.view.players) if seat != player]

    def _other_ranks(self, rank):
        return [other for other in self.view.rules.ranks if other != rank]


class TensCitations(Citations):
    """In make-ten an ask shows the partner, and a hand may keep cards of a rank that it gives."""

    def has_partner(self, player, rank, count):
        held = self._held(player, self._partner(rank))
        return not count and not self._gaining(player) and held > 0

    def gave_partner(self, player, rank, count):
        return self.gave_away(player, rank, count)

    def was_given(self, player, rank, count):
        return self._held(player, rank) == count and isinstance(self.events[-1], events.HandedOver)

    def one_short(self, player, rank, count):
        return rank == "5" and super().one_short(player, rank, count)

    def _still_none(self, player, rank, how):
        partnered = how is events.Event and rank != "5" and self.has_partner(player, rank, 0)
        return partnered or (
            super()._still_none(player, rank, how) and not self._held(player, rank)
        )

    def _partner(self, rank):
        return self.view.rules.pack.partner(rank)

    def _asks_with(self, player, rank):
        return self._where(events.Asked, player, self._partner(rank))

    def _losses(self, player, rank):
        places = self._where(events.HandedOver | events.Booked, player)
        return [at for at in places if rank in [card.rank for card in self.events[at].cards]]

    def _held(self, player, rank):
        if player == self.view.seat:
            return super()._held(player, rank)
        lost = max(self._losses(player, rank), default=-1)
        asked = any(at > lost and self.cited[at] for at in self._asks_with(player, rank))
        return max(asked + sum(self._gains(player, rank)), self.counted.get((player, rank), 0))

    def _booked(self, rank):
        books = (at for at in self._where(events.Booked) if self.cited[at] or self.dealing[at])
        return sum(card.rank == rank for at in books for card in self.events[at].cards)

    def _last_none(self, player, rank, before=None):
        places = self._where(events.ToldToFish, player, rank)
        places += self._where(events.HandedOver, player, self._partner(rank))
        places += [
            at
            for at in self._losses(player, rank)
            if self.events[at].rule is Rule.BOOK and rank in ("5", self.asks[at].wanted)
        ]
        return max((at for at in places if before is None or at < before), default=-1)


def _rank_of(event):
    if isinstance(event, events.Asked | events.ToldToFish):
        return event.wanted
    return event.card.rank if isinstance(event, events.Showed) else event.cards[0].rank
