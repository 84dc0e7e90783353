"""The deductions that a person could make at the table, each with its reason. Quick and sound."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ...engine import Card, View
from ..certain import Contradiction
from .ledger import Ledger

OCEAN = -1  # a place, like a seat


class Clue(NamedTuple):
    """`player` holds at least one of these cards, as the ask on this move showed."""

    player: int
    cards: frozenset[Card]
    move: int


class Because(Enum):
    SEEN = auto()  # the card was seen to go into a hand
    LACKED = auto()  # the player asked for it, or said no
    OWN_HAND = auto()  # the seat can see that it isn't there
    HAND_FULL = auto()  # every card of that hand is accounted for
    NO_BOOK = auto()  # it would make a book
    NOWHERE_ELSE = auto()
    LAST_OF_CLUE = auto()  # the only card left that the player could have asked with
    FILLS_HAND = auto()  # only just enough cards could be in that hand


class Inference(NamedTuple):
    because: Because
    place: int
    cards: tuple[Card, ...] = ()  # the other cards that it rests on
    clues: tuple[Clue, ...] = ()


class Inferences:
    def __init__(self, view: View) -> None:
        self.view, self.ledger = view, Ledger(view)
        self.places: dict[Card, set[int]] = {}  # for each card still in play
        self.placed: dict[Card, Inference] = {}
        self.ruled_out: dict[tuple[int, Card], Inference] = {}
        for card in view.rules.deck:
            if card not in self.ledger.gone:
                self._start(card)
        self._asked_with = [
            Clue(it.player, it.cards.difference(self.ledger.seen), it.move)
            for it in self.ledger.conditions
            # Once one of them has come out of that hand, the ask is explained.
            if it.at_least_one
            and all(self.ledger.came_by.get(card, (None,))[0] != it.player for card in it.cards)
        ]
        progress = None
        while progress != (progress := len(self.placed) + len(self.ruled_out)):
            self._follow_clues()
            self._count_hands()
            self._forbid_books()

    def clues(self) -> list[Clue]:
        """What the asks still say, with the cards that have been ruled out left off."""
        latest = {}
        for clue in self._asked_with:
            cards = self._candidates(clue)
            if not cards & self.placed.keys():
                latest[clue.player, cards] = clue._replace(cards=cards)
        return list(latest.values())

    def _candidates(self, clue: Clue) -> frozenset[Card]:
        return frozenset(it for it in clue.cards if clue.player in self.places.get(it, ()))

    def _start(self, card: Card) -> None:
        ledger, view = self.ledger, self.view
        self.places[card] = {*range(view.players), *([OCEAN] if view.ocean_size else [])}
        if card in ledger.holder:
            self._place(card, Inference(Because.SEEN, ledger.holder[card]))
            return
        for player in range(view.players):
            if player == view.seat:
                self._rule_out(card, Inference(Because.OWN_HAND, player))
            elif not ledger.window(card, player):
                lacked = (player, card) in ledger.lacked
                self._rule_out(
                    card, Inference(Because.LACKED if lacked else Because.HAND_FULL, player)
                )

    def _place(self, card: Card, why: Inference) -> None:
        if card not in self.placed:
            self.placed[card], self.places[card] = why, {why.place}

    def _rule_out(self, card: Card, why: Inference) -> None:
        places = self.places[card]
        if why.place in places:
            places.remove(why.place)
            self.ruled_out[why.place, card] = why
            if not places:
                raise Contradiction.as_is(f"That leaves no place for {self.ledger.pack.the(card)}.")
            if len(places) == 1:
                self._place(card, Inference(Because.NOWHERE_ELSE, min(places)))

    def _follow_clues(self) -> None:
        for clue in self._asked_with:
            cards = self._candidates(clue)
            if not cards:
                raise Contradiction.as_is(
                    f"The player had nothing to ask with on move {clue.move}."
                )
            if len(cards) == 1:
                self._place(min(cards), Inference(Because.LAST_OF_CLUE, clue.player, clues=(clue,)))

    def _count_hands(self) -> None:
        group_of, clues = self.ledger.pack.group_of, self.clues()
        for place, size in (*enumerate(self.view.hand_sizes), (OCEAN, self.view.ocean_size)):
            could = [card for card, places in self.places.items() if place in places]
            held = tuple(card for card in could if card in self.placed)
            maybe = [card for card in could if card not in self.placed]
            # Clues about different books need a card each.
            needs = {
                group_of[min(clue.cards)]: clue
                for clue in sorted(clues, key=lambda clue: -len(clue.cards))
                if clue.player == place and not clue.cards & {*held}
            }
            if not len(held) + len(needs) <= size <= len(could):
                raise Contradiction.as_is("The cards that fit a hand don't add up to its size.")
            if len(could) == size:
                for card in maybe:
                    self._place(card, Inference(Because.FILLS_HAND, place, tuple(could)))
            elif len(held) + len(needs) == size:
                for card in maybe:
                    if not any(card in clue.cards for clue in needs.values()):
                        self._rule_out(
                            card, Inference(Because.HAND_FULL, place, held, (*needs.values(),))
                        )

    def _forbid_books(self) -> None:
        for it in self.ledger.conditions:
            is_current = it.slots == len(self.ledger.slots[it.player])
            if not it.at_least_one and is_current and not it.cards & self.ledger.seen.keys():
                rest = [card for card in it.cards if self.places[card] != {it.player}]
                book = self.ledger.pack.groups[self.ledger.pack.group_of[min(it.cards)]]
                others = tuple(card for card in book if card not in rest)
                if len(rest) == 1 and all(self.places[card] == {it.player} for card in others):
                    self._rule_out(rest[0], Inference(Because.NO_BOOK, it.player, others))


@lru_cache(maxsize=32)
def infer(view: View) -> Inferences:
    return Inferences(view)


def owners(view: View) -> dict[Card, set[int]]:
    """The seats that may hold each card still in play. Where there is an ocean, `OCEAN` is one."""
    return {card: set(places) for card, places in infer(view).places.items()}


def clues(view: View) -> list[Clue]:
    """Each "holds at least one of these" that `owners` doesn't already say."""
    return infer(view).clues()
