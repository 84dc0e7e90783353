"""How a game begins: the order of the deck, and how many cards each player gets."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from .card_names import card_name
from .cards import Card, Cards
from .errors import ImpossibleGame
from .notation import REST, CardPattern, CardText
from .rules import Rules

Seed = int | str | None


@dataclass(frozen=True, slots=True)
class Deal:
    deck: Cards  # top card first
    hand_sizes: tuple[int, ...]
    first: int = 0  # gets the first card and the first turn

    def check_seats(self, rules: Rules) -> None:
        rules.check_players(len(self.hand_sizes))
        if type(self.first) is not int or not 0 <= self.first < len(self.hand_sizes):
            raise ImpossibleGame("There is no seat {seat} to go first.", seat=repr(self.first))

    def check(self, rules: Rules) -> None:
        self.check_seats(rules)
        if any(type(size) is not int or size < 0 for size in self.hand_sizes):
            raise ImpossibleGame("A hand must hold a whole number of cards.")
        if sum(self.hand_sizes) > len(rules.deck):
            raise ImpossibleGame(
                "The hands need {needed} cards, but the deck has only {count}. Use a smaller "
                "hand size, fewer players or more ranks.",
                needed=sum(self.hand_sizes),
                count=len(rules.deck),
            )
        ocean = len(rules.deck) - sum(self.hand_sizes)
        if ocean and rules.deal == "all":
            raise ImpossibleGame(
                "This game has no ocean, but {count} cards are in no hand.", count=ocean
            )
        if not ocean and rules.deal != "all" and rules.ends == "first empty":
            raise ImpossibleGame("The deal leaves no ocean, so this game would end at once.")
        if len(self.deck) != len(rules.deck) or set(self.deck) != set(rules.deck):
            raise ImpossibleGame("The deck must hold each of its cards exactly once.")


def dealing_order(hand_sizes: Sequence[int], first: int = 0) -> list[int]:
    """Who gets each card: one at a time, round to the left."""
    players = len(hand_sizes)
    seats = [(first + step) % players for step in range(players)]
    return [seat for lap in range(max(hand_sizes)) for seat in seats if lap < hand_sizes[seat]]


def shuffled(cards: Sequence[Card], seed: Seed) -> Cards:
    # Python promises the same numbers from random() in every version, but not the same shuffle().
    rng = random.Random(seed)
    return tuple(sorted(cards, key=lambda _: rng.random()))


def arranged(
    rules: Rules,
    hands: Sequence[CardText],
    ocean: CardText | None,
    books: Sequence[CardText],
    first: int,
    seed: Seed,
) -> Deal:
    """The deal that leads to a position written as text."""
    if isinstance(hands, str | dict):
        raise ImpossibleGame.as_is('Give one text for each hand, like ["A A", "Q K"].')
    if isinstance(books, str):
        raise ImpossibleGame.as_is('Give one text for each player\'s books, like ["A 2", ""].')
    rules.check_players(len(hands))
    if len(books) > len(hands):
        raise ImpossibleGame.as_is(
            f"There are books for {len(books)} players but {len(hands)} hands."
        )
    pack = rules.pack
    piles = [[pack.read_card(word) for word in pack.split(hand)] for hand in hands]
    laid = [[it for word in pack.split(own) for it in _book(rules, word)] for own in books]
    top = [REST] if ocean is None else pack.split(ocean)
    open_ended = top[-1:] == [REST]
    piles.append([pack.read_card(word) for word in (top[:-1] if open_ended else top)])

    # Books go down lowest suits first, so they are given those.
    chosen = _choose_suits(rules, laid + piles)
    *held, listed = chosen[len(laid) :]
    for hand, cards in zip(held, chosen[: len(laid)], strict=False):
        hand += cards
    rest = [card for card in rules.deck if not any(card in pile for pile in (*held, listed))]
    if rest and not open_ended:
        raise ImpossibleGame(
            "These cards are nowhere: {cards}. List them, or end the ocean with “{dots}” to "
            "shuffle them in underneath.",
            cards=" ".join(map(card_name, rest)),
            dots=REST,
        )
    rest = list(shuffled(rest, seed))
    while rest and rules.deal == "all":
        min(held, key=len).append(rest.pop())
    sizes = tuple(map(len, held))
    Deal(rules.deck, sizes, first).check(rules)
    dealt = [held[seat].pop(0) for seat in dealing_order(sizes, first)]
    return Deal((*dealt, *listed, *rest), sizes, first)


def _book(rules: Rules, name: str) -> list[CardPattern]:
    if rules.teams:
        raise ImpossibleGame("Sets have to be claimed. Put their cards in hands, and claim them.")
    book = rules.pack.read_book(name)
    ranks = list({card.rank: None for card in rules.pack.groups.get(book, ())}) or [book]
    return [(rank, None) for rank in ranks for _ in range(rules.book_size // len(ranks))]


def _choose_suits(rules: Rules, piles: list[list[CardPattern]]) -> list[list[Card]]:
    patterns = [pattern for pile in piles for pattern in pile]
    copies = Counter(card.rank for card in rules.deck)
    for rank, count in Counter(rank for rank, _ in patterns).items():
        many = rules.pack.many(rank)
        if not copies[rank]:
            raise ImpossibleGame("This deck has no {cards}.", cards=many)
        if count > copies[rank]:
            raise ImpossibleGame(
                "That makes {count} {cards}. A deck has {copies}.",
                count=count,
                cards=many,
                copies=copies[rank],
            )
    named = Counter(Card(rank, suit) for rank, suit in patterns if suit)
    if twice := [card for card, count in named.items() if count > 1]:
        raise ImpossibleGame(
            "{card} is there twice. A deck has only one.", card=card_name(twice[0])
        )
    spare = {
        rank: [card.suit for card in rules.deck if card.rank == rank and card not in named]
        for rank in copies
    }
    return [[Card(rank, suit or spare[rank].pop(0)) for rank, suit in pile] for pile in piles]
