"""Decks: which cards there are, which of them make a book, and what they are called."""

import re
from collections.abc import Iterable

from ..locale import N_, gettext, npgettext, pgettext
from . import notation
from .card_names import a_card, card_name, number, plural, rank_name
from .cards import FACE_DOWN, RANKS, SUITS, Card, Cards
from .errors import ImpossibleGame, Unreadable
from .notation import CardPattern, CardText, plain
from .typed_words import meaning
from .word_lists import read_words

FAMILIES = (
    *("Goldfish", "Seahorse", "Snail", "Turtle", "Starfish", "Crab"),
    *("Jellyfish", "Octopus", "Pufferfish", "Squid", "Dolphin"),
)
MEMBERS = ("Mum", "Dad", "Gran", "Baby")
JOKERS = (Card("Joker", "Red"), Card("Joker", "Black"))
LOW, HIGH = RANKS[1:7], (*RANKS[8:], "A")


class Deck:
    """Playing cards, where a book is cards of one rank."""

    all_ranks: tuple[str, ...] = RANKS
    suits: tuple[str, ...] = SUITS

    def __init__(self, ranks: str | Iterable[str | int] | None, book_size: int | None) -> None:
        self.ranks = self._choose_ranks(ranks)
        self.book_size = self._size_of_a_book(book_size)
        self.cards = self._new_deck()
        self.group_of = {card: self._group(card) for card in self.cards}
        # The cards that go together, under the name of their book.
        self.groups = {
            name: tuple(card for card in self.cards if self.group_of[card] == name)
            for name in self.group_of.values()
        }
        heard = (*(Card(rank, "") for rank in self.ranks), FACE_DOWN)
        self.places = {card: place for place, card in enumerate((*self.cards, *heard))}

    def _choose_ranks(self, typed: str | Iterable[str | int] | None) -> tuple[str, ...]:
        if typed is None:
            return self.all_ranks
        chosen = [self.read_rank(word) for word in self.split(typed)]
        if strangers := [rank for rank in chosen if rank not in self.all_ranks]:
            raise ImpossibleGame("This game has no {cards}.", cards=plural(strangers[0]))
        if twice := [rank for rank in self.all_ranks if chosen.count(rank) > 1]:
            raise ImpossibleGame("The rank {rank} is listed twice.", rank=twice[0])
        if len(chosen) < 2:
            raise ImpossibleGame("A deck needs at least 2 ranks.")
        return tuple(rank for rank in self.all_ranks if rank in chosen)

    def _size_of_a_book(self, wished: int | None) -> int:
        if wished is None:
            return 4
        if type(wished) is not int or wished not in (2, 4):
            raise ImpossibleGame("A book must be 2 or 4 cards, or some would be left over.")
        return wished

    def _new_deck(self) -> Cards:
        return tuple(Card(rank, suit) for rank in self.ranks for suit in self.suits)

    def _group(self, card: Card) -> str:
        return card.rank

    def book_in(self, hand: Cards, rank: str) -> Cards:
        """A book in the hand that has this rank in it, or no cards."""
        if len(hand) < self.book_size:
            return ()
        cards = of_rank(hand, rank)
        return cards[: self.book_size] if len(cards) >= self.book_size else ()

    def book_of(self, card: Card) -> str:
        return self._group(card)

    # Reading what people type

    def split(self, text: CardText) -> list[str]:
        return notation.words(text)

    def read_rank(self, text: str | int) -> str:
        return notation.read_rank(text)

    def read_card(self, text: str) -> CardPattern:
        return notation.read_card(text)

    def read_book(self, text: str) -> str:
        return self.read_rank(text)

    # Naming things in a sentence

    def many(self, rank: str) -> str:
        """'7s'."""
        return plural(rank)

    def one(self, rank: str) -> str:
        """'a 7'."""
        return a_card(rank)

    def several(self, count: int, rank: str) -> str:
        """'two 7s'."""
        return self.counted(count, rank)

    def counted(self, count: int, rank: str) -> str:
        """The same, where the number is said even if it is one."""
        facts = {"number": number(count), "card": rank_name(rank), "cards": plural(rank)}
        return npgettext("cards of a rank", "one {card}", "{number} {cards}", count, **facts)

    def the(self, card: Card) -> str:
        """'the 7♥'."""
        if not card.suit:
            return pgettext("a card whose suit is unknown", "the {card}", card=card_name(card))
        return pgettext("one exact card", "the {card}", card=card_name(card))

    def book_name(self, book: str) -> str:
        """'7s', as in 'a book of 7s'."""
        return self.many(book)


class _Named(Deck):
    """Ranks that are words, and so are listed with commas between them."""

    def split(self, text: CardText) -> list[str]:
        if isinstance(text, str):
            items = re.split(r"[,;\n]", re.sub(r"(\.{3}|…)\s*$", f",{notation.REST}", text))
        else:
            items = notation.words(text)
        return [item.strip() for item in items if item.strip()]


class Families(_Named):
    all_ranks = FAMILIES
    suits = MEMBERS

    def read_rank(self, text: str | int) -> str:
        if text in FAMILIES:
            return str(text)
        if family := meaning("family", plain(str(text)).rstrip(".?!")):
            return family
        raise Unreadable(
            "“{text}” is not a family. They are {families}.",
            text=text,
            families=", ".join(map(rank_name, FAMILIES)),
        )

    def read_card(self, text: str) -> CardPattern:
        first, _, rest = " ".join(plain(text).split()).partition(" ")
        member = meaning("member", first)
        return (self.read_rank(rest), member) if member else (self.read_rank(text), None)

    def the(self, card: Card) -> str:
        return card_name(card)


class WordPack(_Named):
    """Four cards of each of a teacher's words. A word is never inflected."""

    def _choose_ranks(self, typed: str | Iterable[str | int] | None) -> tuple[str, ...]:
        return read_words(() if typed is None else typed)

    def read_rank(self, text: str | int) -> str:
        for word in self.ranks:
            if plain(word) == plain(str(text)):
                return word
        raise Unreadable("“{text}” is not one of this deck's words.", text=text)

    def read_card(self, text: str) -> CardPattern:
        if text[-1:] in SUITS and text[:-1] in self.ranks:
            return text[:-1], text[-1]
        return self.read_rank(text), None

    def many(self, rank: str) -> str:
        return pgettext("a word of the deck", "“{word}”", word=rank)

    def one(self, rank: str) -> str:
        return self.many(rank)

    def counted(self, count: int, rank: str) -> str:
        facts = {"number": number(count), "word": self.many(rank)}
        return npgettext("word cards", "one {word} card", "{number} {word} cards", count, **facts)

    def the(self, card: Card) -> str:
        return self.many(card.rank)


class Tens(Deck):
    """Ace (1) to 9. A book is two cards that add up to ten."""

    all_ranks = RANKS[:9]

    def number(self, rank: str) -> int:
        return RANKS.index(rank) + 1

    def partner(self, rank: str) -> str:
        return RANKS[9 - self.number(rank)]

    def _size_of_a_book(self, wished: int | None) -> int:
        if lonely := [rank for rank in self.ranks if self.partner(rank) not in self.ranks]:
            raise ImpossibleGame(
                "The {cards} have nothing to make ten with.", cards=self.many(lonely[0])
            )
        return _fixed_size(wished, 2, N_("In make-ten a book is {size} cards, not {wished}."))

    def _group(self, card: Card) -> str:
        number = self.number(card.rank)
        return f"{min(number, 10 - number)}+{max(number, 10 - number)}"

    def book_in(self, hand: Cards, rank: str) -> Cards:
        pair = of_rank(hand, rank)[:1]
        pair += tuple(card for card in of_rank(hand, self.partner(rank)) if card not in pair)[:1]
        return tuple(sorted(pair, key=self.places.__getitem__)) if len(pair) == 2 else ()

    def split(self, text: CardText) -> list[str]:
        return notation.words(re.sub(r"\s*\+\s*", "+", text) if isinstance(text, str) else text)

    def read_book(self, text: str) -> str:
        """'3+7', or either of its numbers."""
        first, *others = map(self.read_rank, text.split("+"))
        if first not in self.all_ranks or others not in ([], [self.partner(first)]):
            raise Unreadable("“{text}” does not make ten. Write a book like 3+7.", text=text)
        return self._group(Card(first, ""))

    def many(self, rank: str) -> str:
        return super().many(_numeral(rank))

    def one(self, rank: str) -> str:
        return super().one(_numeral(rank))

    def several(self, count: int, rank: str) -> str:
        return self.one(rank) if count == 1 else self.counted(count, rank)

    def counted(self, count: int, rank: str) -> str:
        return super().counted(count, _numeral(rank))

    def the(self, card: Card) -> str:
        return self.one(card.rank)

    def book_name(self, book: str) -> str:
        return f"{book.replace('+', ' + ')} = 10"


class HalfSuits(Deck):
    """2 to 7 and 9 to Ace of each suit. If the 8s are in, they make a set with two jokers."""

    all_ranks = (*LOW, "8", *HIGH)

    def _size_of_a_book(self, wished: int | None) -> int:
        sizes = {sum(rank in self.ranks for rank in half) for half in (LOW, HIGH)} - {0}
        sizes |= {6} if "8" in self.ranks else set()
        if len(sizes) > 1 or min(sizes) < 2:
            raise ImpossibleGame("Every half-suit must have the same number of cards, 2 or more.")
        return _fixed_size(
            wished, min(sizes), N_("With half-suits a book is {size} cards, not {wished}.")
        )

    def _new_deck(self) -> Cards:
        halves = (Card(rank, suit) for suit in SUITS for rank in self.ranks if rank != "8")
        ninth = (*(Card("8", suit) for suit in SUITS), *JOKERS) if "8" in self.ranks else ()
        return (*halves, *ninth)

    def _group(self, card: Card) -> str:
        if card.rank in ("8", "Joker"):
            return "8s and jokers"
        return f"{'low' if card.rank in LOW else 'high'} {card.suit}"

    def book_in(self, hand: Cards, rank: str) -> Cards:
        return ()  # They have to be claimed.

    def split(self, text: CardText) -> list[str]:
        joined = (
            re.sub(r"(?i)(red|black|low|high)\s+", r"\1-", text) if isinstance(text, str) else text
        )
        return notation.words(joined)

    def read_card(self, text: str) -> CardPattern:
        if colour := meaning("joker", plain(text).replace("-", " ")):
            return Card("Joker", colour)
        return super().read_card(text)

    def read_book(self, text: str) -> str:
        if half := re.fullmatch(r"(low|high)[\s-]*(.+)", plain(text)):
            return f"{half[1]} {notation.read_suit(half[2])}"
        if re.fullmatch(r"(8s?|eights?)( (and|&) jokers)?|jokers", " ".join(plain(text).split())):
            return self._group(JOKERS[0])
        if meaning("ninth", plain(text)):
            return self._group(JOKERS[0])
        words = re.findall(r"\w+|[^\s-]", plain(text))
        for side, suit in (words, words[::-1]) if len(words) == 2 else ():
            if which := meaning("half", side):
                return f"{which} {notation.read_suit(suit)}"
        raise Unreadable(
            "“{text}” is not a set. Write it like “low ♠” or “high hearts”.", text=text
        )

    def book_name(self, book: str) -> str:
        match book.split():
            case "low", suit:
                return pgettext("half-suit", "low {suit}", suit=suit)
            case "high", suit:
                return pgettext("half-suit", "high {suit}", suit=suit)
        return pgettext("half-suit", "8s and jokers")


def _numeral(rank: str) -> str:
    return "1" if rank == "A" else rank


def of_rank(hand: Cards, rank: str) -> Cards:
    cards: Cards = ()
    for card in hand:
        if card.rank == rank:
            cards += (card,)
    return cards


def _fixed_size(wished: int | None, size: int, refusal: str) -> int:
    if wished is not None and (type(wished) is not int or wished != size):
        raise ImpossibleGame.as_is(gettext(refusal, size=size, wished=repr(wished)))
    return size
