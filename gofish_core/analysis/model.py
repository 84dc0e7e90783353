"""A compact model of the games in which you ask for a rank, and of how `memory` plays them.

The engine has the rules. This is much quicker, for playing out and for training, and the
tests hold it to the engine move by move. Ranks and seats are numbers, and a set of them is a mask
of bits. Training compiles `Model` with numba, so its methods keep to loops and arithmetic.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import floor
from random import Random
from typing import NamedTuple

from ..bots.recall import recall
from ..engine import Rules, View

OVER = -1  # in place of the seat on turn


class House(NamedTuple):
    """The rules, as numbers."""

    book_size: int
    books: int
    refill: int  # how many cards an empty hand draws
    refills_at_once: bool
    shows_lucky_draw: bool
    miss_passes_to_asked: bool
    ends_at_empty_hand: bool
    ends_at_empty_ocean: bool

    @classmethod
    def of(cls, rules: Rules, players: int) -> "House":
        return cls(
            rules.book_size,
            rules.total_books,
            rules.cards_each(players) if rules.refill == "fresh hand" else 1,
            rules.empty_hand == "at once",
            rules.lucky_draw == "shown",
            rules.after_miss == "asked",
            rules.ends == "first empty",
            rules.ends == "first empty" and rules.deal != "all",
        )


@lru_cache(maxsize=2**14)
def members(mask: int) -> tuple[int, ...]:
    return tuple(number for number in range(mask.bit_length()) if mask >> number & 1)


def shuffled(cards: list[int], rng: Random) -> list[int]:
    """Nearly twice as quick as `Random.shuffle`."""
    roll = rng.random
    return sorted(cards, key=lambda _: roll())


class Model:
    """One game with every card placed. It changes as it is played. The lists are by seat."""

    def __init__(
        self,
        house: House,
        ones: list[int],
        twos: list[int],
        threes: list[int],
        holds: list[int],
        lacks: list[int],
        scores: list[int],
        ocean: list[int],
        turn: int,
    ) -> None:
        self.house = house
        self.ones, self.twos, self.threes = ones, twos, threes  # ranks held at least so often
        self.holds, self.lacks = holds, lacks  # as `memory` recalls them
        self.scores = scores
        self.books_left = house.books - sum(scores)
        self.ocean, self.to_draw = ocean, len(ocean)  # drawn from the end, and never changed
        self.turn = turn
        self.with_cards = 0
        for seat in range(len(ones)):
            if ones[seat]:
                self.with_cards |= 1 << seat

    def copy(self) -> "Model":
        hands = self.ones[:], self.twos[:], self.threes[:]
        known = self.holds[:], self.lacks[:], self.scores[:]
        return Model(self.house, *hands, *known, self.ocean[: self.to_draw], self.turn)

    def deal(self, cards: int) -> None:
        """So many cards in all, round a table of empty hands. Seat 0 is first."""
        players = len(self.ones)
        for dealt in range(cards):
            self._take(dealt % players, 1 << self.ocean[self.to_draw - 1 - dealt])
        self.to_draw -= cards
        for seat in range(players):
            self._drew_unseen(seat)
            if self.house.refills_at_once:
                self._refill(seat)
        self._give_turn(0)

    def count(self, seat: int, rank: int) -> int:
        once, twice, thrice = self.ones[seat], self.twos[seat], self.threes[seat]
        return (once >> rank & 1) + (twice >> rank & 1) + (thrice >> rank & 1)

    def targets(self) -> tuple[int, ...]:
        others = self.with_cards & ~(1 << self.turn)
        return members(others or (1 << len(self.ones)) - 1 - (1 << self.turn))

    def random_ask(self, roll: float) -> tuple[int, int]:
        """A target and a rank. Rolls from 0 up to 1 are shared evenly among the legal asks."""
        targets, ranks = self.targets(), members(self.ones[self.turn])
        choices = len(ranks)
        pick = floor(roll * (len(targets) * choices))
        return targets[pick // choices], ranks[pick % choices]

    def memory_ask(self, roll: float) -> tuple[int, int]:
        """Likewise, among the asks that `memory` likes best."""
        seat, targets = self.turn, self.targets()
        hand, heard, flip, ranks = self.ones[seat], self.holds, 0, 0
        for target in targets:
            ranks |= heard[target]
        if not ranks & hand:  # no sure catch, so anything that isn't known to fail
            heard, flip, ranks = self.lacks, -1, 0
            for target in targets:
                ranks |= ~heard[target]
        ranks &= hand
        hopeless = not ranks
        if hopeless:
            ranks, flip = hand, 0
        ranks = ranks & self.threes[seat] or ranks & self.twos[seat] or ranks
        if len(targets) == 1:
            tied = members(ranks)
            return targets[0], tied[floor(roll * len(tied))]
        ties = 0
        for target in targets:
            ties += len(members(ranks & (heard[target] ^ flip)))
        pick = floor(roll * ties)
        for target in targets:
            tied = members(ranks & (heard[target] ^ flip))
            if pick < len(tied):
                break
            pick -= len(tied)
        return target, tied[pick]

    def ask(self, target: int, rank: int) -> None:
        """The seat on turn asks, and all follows up to the next ask. Legality isn't checked."""
        seat, bit, house = self.turn, 1 << rank, self.house
        ones, holds, lacks = self.ones, self.holds, self.lacks
        holds[seat] |= bit
        lacks[seat] &= ~bit
        lacks[target] |= bit
        again = False
        if ones[target] & bit:
            again = True
            if self.twos[target] & bit:
                if self.threes[target] & bit:
                    self._take(seat, bit)
                self._take(seat, bit)
            self._take(seat, bit)
            self._part_with(target, bit)
        elif self.to_draw:
            self.to_draw -= 1
            drawn = 1 << self.ocean[self.to_draw]
            if not ones[seat] & drawn:  # as `_take` would, without the call
                ones[seat] |= drawn
                lacks[seat] = 0
            else:
                again = drawn == bit and house.shows_lucky_draw
                if not self._take(seat, drawn) and not again:
                    lacks[seat] = 0
        if house.refills_at_once:
            self._refill(target)
            self._refill(seat)
        if not again:
            seat = target if house.miss_passes_to_asked else (seat + 1) % len(holds)
        if ones[seat] and not house.ends_at_empty_hand:
            self.turn = seat
        else:
            self._give_turn(seat)

    def _take(self, seat: int, bit: int) -> bool:
        """Add one card to a hand. Did it make a book?"""
        if not self.ones[seat] & bit:
            self.ones[seat] |= bit
            return False
        if not self.twos[seat] & bit:
            if self.house.book_size > 2:
                self.twos[seat] |= bit
                return False
        elif not self.threes[seat] & bit:
            self.threes[seat] |= bit
            return False
        self._part_with(seat, bit)
        self.lacks[seat] |= bit
        self.scores[seat] += 1
        self.books_left -= 1
        return True

    def _give_turn(self, seat: int) -> None:
        """To this seat, or to the next that can play, unless the game is over."""
        house, players = self.house, len(self.ones)
        if (house.ends_at_empty_hand and self.with_cards != (1 << players) - 1) or (
            house.ends_at_empty_ocean and not self.to_draw
        ):
            self.turn = OVER
            return
        self._refill(seat)
        while self.with_cards and not self.ones[seat]:
            seat = (seat + 1) % players
        self.turn = seat if self.with_cards else OVER

    def _refill(self, seat: int) -> None:
        while self.to_draw and not self.ones[seat]:
            for _ in range(min(self.house.refill, self.to_draw)):
                self.to_draw -= 1
                self._take(seat, 1 << self.ocean[self.to_draw])
            self._drew_unseen(seat)

    def _drew_unseen(self, seat: int) -> None:
        self.lacks[seat] = 0
        if self.ones[seat]:
            self.with_cards |= 1 << seat

    def _part_with(self, seat: int, bit: int) -> None:
        rest = ~bit
        self.ones[seat] &= rest
        self.twos[seat] &= rest
        self.threes[seat] &= rest
        self.holds[seat] &= rest
        if not self.ones[seat]:
            self.with_cards &= ~(1 << seat)


class Layout:
    """All that a view fixes of a model, between two moves. `model` places the hidden cards."""

    def __init__(self, view: View) -> None:
        rules = view.rules
        self.number = {rank: number for number, rank in enumerate(rules.ranks)}
        self._house = House.of(rules, view.players)
        self._holds, self._lacks = ([*map(self._mask, heard)] for heard in recall(view))
        self._scores = list(view.scores)
        self._turn = OVER if view.turn is None else view.turn
        self._in_play = [self.number[card.rank] for card in rules.deck]
        for books in view.books:
            for rank in books * rules.book_size:
                self._in_play.remove(self.number[rank])

    def _mask(self, ranks: Iterable[str]) -> int:
        return sum(1 << self.number[rank] for rank in ranks)

    def ocean_beside(self, hands: Sequence[Sequence[str]]) -> list[int]:
        """The cards that these hands leave over, in order of rank."""
        ocean = self._in_play[:]
        for hand in hands:
            for rank in hand:
                ocean.remove(self.number[rank])
        return ocean

    def model(self, hands: Sequence[Sequence[str]], ocean: list[int]) -> Model:
        """Hands are the ranks of their cards. The ocean's top card is its last."""
        ones, twos, threes = [], [], []
        for hand in hands:
            once = twice = thrice = 0
            for rank in hand:
                bit = 1 << self.number[rank]
                thrice |= twice & bit
                twice |= once & bit
                once |= bit
            ones.append(once)
            twos.append(twice)
            threes.append(thrice)
        known = self._holds[:], self._lacks[:], self._scores[:]
        return Model(self._house, ones, twos, threes, *known, ocean, self._turn)
