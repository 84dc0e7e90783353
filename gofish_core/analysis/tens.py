"""The chance of a catch in make-ten, for which `deduce` has no odds.

Each hidden hand is followed through the game as the sets of ranks that it may have taken face
down. The hands are then joined, since they share one deck. If there are too many ways to join
them, they are sampled, and the chance is a float.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product, repeat
from math import factorial, perm, prod
from operator import getitem
from random import Random

from ..deduction import Chance, certainties
from ..deduction.ranks.odds import FAINT
from ..deduction.tens.ledger import partners
from ..engine import Ask, View
from ..engine import events as ev

BITS = 4  # a set of cards is one number, with this many bits for each rank's count
FIELD = (1 << BITS) - 1
MAX_PAIRS = 60_000  # of sets, in all the joins
TRADES, TRADES_A_SAMPLE = 100_000, 8
DOUBLE_TRADE = 0.3  # some deals are no single trade apart

Ways = dict[int, int]  # for each set of cards, the orders in which its ranks could have come


def catches(view: View, ask: Ask) -> Chance:
    certain = certainties(view)
    if certain.least(*ask) or not certain.most(*ask):
        return Fraction(certain.least(*ask) > 0)
    return _holdings(view)[ask.target][ask.wanted]


@lru_cache(maxsize=32)
def _holdings(view: View) -> dict[int, dict[str, Chance]]:
    """For each other seat, the chance that it holds each rank."""
    unseen = Counter(card.rank for card in view.rules.deck)
    for event in view.events:
        if isinstance(event, ev.Showed) and event.player == view.seat:
            continue  # this seat saw it when it was drawn
        if isinstance(event, ev.Dealt | ev.Drew | ev.Showed) and event.card:
            unseen[event.card.rank] -= 1
    seats = (seat for seat in range(view.players) if seat != view.seat)
    hands = {seat: _Hand(view, seat, unseen) for seat in seats}
    for hand in hands.values():
        unseen -= hand.set_aside_sure_cards()
    deck = _Deck([unseen[rank] for rank in view.rules.ranks], [it.ways for it in hands.values()])
    counted = deck.counted()
    return {
        seat: hands[seat].chances(weights, exact=bool(counted))
        for seat, weights in zip(hands, counted or deck.sampled(), strict=True)
    }


class _Hand:
    def __init__(self, view: View, seat: int, unseen: Counter[str]) -> None:
        self._places = {rank: BITS * at for at, rank in enumerate(view.rules.ranks)}
        self._partners = [pair for pair in partners(view).items() if pair[0] <= pair[1]]
        self._beyond = dict.fromkeys(self._places, 0)  # its cards, less those counted in `ways`
        self.ways: Ways = {0: 1}
        changed = False
        for event, following in zip(view.events, (*view.events[1:], None), strict=True):
            if changed and isinstance(event, ev.Asked | ev.TookTurn):
                self._holds_no_book()
                changed = False
            if isinstance(event, ev.HandedOver) and event.asker == seat:
                self._beyond[event.cards[0].rank] += 1
                changed = True
            elif getattr(event, "player", None) != seat:
                continue
            elif isinstance(event, ev.Dealt | ev.Drew):
                if isinstance(following, ev.Showed):
                    self._beyond[following.card.rank] += 1
                else:
                    self._takes_a_card(unseen)
                changed = True
            elif isinstance(event, ev.Asked):
                self._holds(view.rules.asking.shown_by(event.wanted)[0], True)
            elif isinstance(event, ev.ToldToFish):
                self._holds(event.wanted, False)
            elif isinstance(event, ev.HandedOver | ev.Booked):
                for card in event.cards:
                    self._holds(card.rank, True)
                    self._beyond[card.rank] -= 1
        self._holds_no_book()

    def _count(self, taken: int, rank: str) -> int:
        return (taken >> self._places[rank] & FIELD) + self._beyond[rank]

    def _takes_a_card(self, unseen: Counter[str]) -> None:
        after: Ways = defaultdict(int)
        for rank, place in self._places.items():
            for taken, ways in self.ways.items():
                if taken >> place & FIELD < unseen[rank]:
                    after[taken + (1 << place)] += ways
        self.ways = after

    def _holds(self, rank: str, held: bool) -> None:
        self.ways = {it: n for it, n in self.ways.items() if bool(self._count(it, rank)) == held}

    def _holds_no_book(self) -> None:
        for low, high in self._partners:
            self.ways = {
                taken: ways
                for taken, ways in self.ways.items()
                if not self._count(taken, low) or self._count(taken, high) <= (low == high)
            }

    def set_aside_sure_cards(self) -> Counter[str]:
        """Those that it has taken in every case, which no other hand can have."""
        sure = {r: min(it >> at & FIELD for it in self.ways) for r, at in self._places.items()}
        packed = sum(count << self._places[rank] for rank, count in sure.items())
        self.ways = {taken - packed: ways for taken, ways in self.ways.items()}
        self._beyond = {rank: self._beyond[rank] + count for rank, count in sure.items()}
        return Counter(sure)

    def chances(self, weights: Ways, exact: bool) -> dict[str, Chance]:
        total, chances = sum(weights.values()), dict[str, Chance]()
        for rank in self._places:
            share = Fraction(sum(n for it, n in weights.items() if self._count(it, rank)), total)
            chances[rank] = share if exact else min(max(float(share), FAINT), 1 - FAINT)
        return chances


class _Deck:
    """Shares out the unseen cards. It gives numbers in proportion to each hand's chances."""

    def __init__(self, copies: list[int], hands: list[Ways]) -> None:
        self._copies, self._hands = copies, hands
        self._suits = cache(lambda taken: prod(map(perm, copies, self._counts(taken))))

    def _counts(self, taken: int) -> list[int]:
        return [taken >> BITS * at & FIELD for at in range(len(self._copies))]

    def counted(self) -> list[Ways] | None:
        weights, pairs = [], 0
        for index, hand in enumerate(self._hands):
            joined = {0: 1}
            for other in sorted(self._hands[:index] + self._hands[index + 1 :], key=len):
                if (pairs := pairs + len(joined) * len(other)) > MAX_PAIRS:
                    return None
                together: Ways = defaultdict(int)
                for (taken, ways), (more, more_ways) in product(joined.items(), other.items()):
                    together[taken + more] += ways * more_ways
                joined = {taken: ways for taken, ways in together.items() if self._suits(taken)}
            if (pairs := pairs + len(joined) * len(hand)) > MAX_PAIRS:
                return None
            weights.append(
                {
                    taken: ways * sum(n * self._suits(taken + more) for more, n in joined.items())
                    for taken, ways in hand.items()
                }
            )
        return weights

    def sampled(self) -> list[Ways]:
        """Cards are traded at random, and a trade is kept as often as its hands are likely."""
        random, sets = Random(0).random, self._example()
        sets.append(sum(n << BITS * at for at, n in enumerate(self._copies)) - sum(sets))
        dealt = [(who, it) for who, taken in enumerate(sets) for it in self._cards(taken)]
        holders, cards = [who for who, _ in dealt], [card for _, card in dealt]
        ocean, in_hands = len(self._hands), len(dealt) - len(self._cards(sets[-1]))
        # In how many orders a set of real cards would have fitted.
        orders = [
            {taken: n * prod(map(factorial, self._counts(taken))) for taken, n in hand.items()}
            for hand in self._hands
        ]
        seen: list[Ways] = [defaultdict(int) for _ in self._hands]
        for trade in range(TRADES):
            new_sets, new_cards = sets[:], cards[:]
            for _ in range(1 + (random() < DOUBLE_TRADE)):
                one, other = int(random() * in_hands), int(random() * len(cards))
                change = new_cards[other] - new_cards[one]
                new_sets[holders[one]] += change
                new_sets[holders[other]] -= change
                new_cards[one], new_cards[other] = new_cards[other], new_cards[one]
            likelier = prod(map(dict.get, orders, new_sets, repeat(0)))
            if likelier and likelier >= random() * prod(map(getitem, orders, sets)):
                sets, cards = new_sets, new_cards
            if trade % TRADES_A_SAMPLE == 0:
                for who in range(ocean):
                    seen[who][sets[who]] += 1
        return seen

    def _cards(self, taken: int) -> list[int]:
        return [1 << BITS * at for at, n in enumerate(self._counts(taken)) for _ in range(n)]

    def _example(self) -> list[int]:
        @cache
        def rest(index: int, taken: int) -> tuple[int, ...] | None:
            if index == len(self._hands):
                return ()
            for more in self._hands[index]:
                if (
                    self._suits(taken + more)
                    and (sets := rest(index + 1, taken + more)) is not None
                ):
                    return more, *sets
            return None

        return list(rest(0, 0) or ())
