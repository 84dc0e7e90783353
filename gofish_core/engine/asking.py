"""What an ask names, who may make it, and what it and its answer prove to the whole table."""

import re
from collections.abc import Iterable

from .card_names import card_name
from .cards import Card, Cards
from .decks import Deck, Tens, of_rank
from .errors import Refusal, Unreadable
from .moves import Ask, HasCards, IllegalMove, allies, targets
from .rule_names import Rule

MOST_SEATS = 8


class ForRank:
    """Ask for a rank that you hold, and get all of it."""

    teams = False
    gives_all = True  # so whoever is asked is left with none, whatever the answer
    lays_books = True  # at once, so nobody is holding one

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.asks = dict.fromkeys(self._wishes())  # all that an ask can name, in order
        # Listing the legal asks is much of the work of a simulation. So each is made only once,
        # and listed by plain loops, which are quicker than comprehensions for so few.
        self._asks_to = [{it: Ask(seat, it) for it in self.asks} for seat in range(MOST_SEATS)]

    def _wishes(self) -> Iterable[str]:
        return self.deck.ranks

    def choices(self, hand: Cards) -> Iterable[str]:
        """What this hand may ask for."""
        ranks: dict[str, None] = {}
        for card in hand:
            ranks[card.rank] = None
        return ranks

    def given(self, hand: Cards, wanted: str) -> Cards:
        """What this hand must give up."""
        return of_rank(hand, wanted)

    def shown_by(self, wanted: str) -> tuple[str, ...]:
        """Whoever asks for this holds at least one of these. Empty if the ask shows nothing."""
        return (wanted,)

    def asker_lacks(self, wanted: str) -> bool:
        """Does asking for this prove that the asker has none of it?"""
        return False

    def called(self, card: Card) -> str:
        """What an ask calls this card."""
        return card.rank

    def read(self, text: str) -> str:
        return self.deck.read_rank(text)

    def read_in_deck(self, text: str) -> str:
        """Like `read`, but refuses what this deck doesn't have."""
        wanted = text if type(text) is str and text in self.asks else self.read(text)
        if wanted not in self.asks:
            raise Refusal("This deck has no {wanted}.", wanted=self._absent(wanted))
        return wanted

    def _absent(self, wanted: str) -> str:
        return self.deck.many(wanted)

    def name(self, wanted: str) -> str:
        """As in 'asks for 7s'."""
        return self.deck.many(wanted)

    def _check_wanted(self, hand: Cards, wanted: str) -> None:
        for card in hand:
            if card.rank == wanted:
                return
        raise IllegalMove(
            "You have no {wanted}. Ask for a rank that you hold.",
            Rule.HOLD_THE_RANK,
            wanted=self.name(wanted),
        )

    def legal_asks(self, seat: int, hand: Cards, has_cards: HasCards) -> list[Ask]:
        choices, legal = self.choices(hand), []
        for target in targets(seat, has_cards, self.teams):
            asks = self._asks_to[target]
            for wanted in choices:
                legal.append(asks[wanted])
        return legal

    def check(self, ask: Ask, seat: int, hand: Cards, has_cards: HasCards) -> None:
        target = ask.target
        if type(target) is not int or not 0 <= target < len(has_cards):
            raise IllegalMove(
                "There is no player {target}. Ask one of the seats 0 to {last}.",
                Rule.ASK_A_PLAYER,
                target=repr(target),
                last=len(has_cards) - 1,
            )
        if target == seat:
            raise IllegalMove("You can't ask yourself. Ask another player.", Rule.ASK_ANOTHER)
        if self.teams and allies(seat, target):
            raise IllegalMove("That is your teammate. Ask an opponent.", Rule.ASK_AN_OPPONENT)
        self._check_wanted(hand, ask.wanted)
        if not has_cards[target] and target not in targets(seat, has_cards, self.teams):
            raise IllegalMove(
                "That player has no cards. Ask someone who has some.", Rule.ASK_WHO_HAS_CARDS
            )


class ForTen(ForRank):
    """Ask for the number that makes ten with one of your cards, and get one card."""

    deck: Tens
    gives_all = False

    def choices(self, hand: Cards) -> Iterable[str]:
        return {self.deck.partner(card.rank): None for card in hand}

    def given(self, hand: Cards, wanted: str) -> Cards:
        return of_rank(hand, wanted)[:1]

    def shown_by(self, wanted: str) -> tuple[str, ...]:
        return (self.deck.partner(wanted),)

    def asker_lacks(self, wanted: str) -> bool:
        return self.deck.partner(wanted) != wanted  # the two would have made a book

    def name(self, wanted: str) -> str:
        return self.deck.one(wanted)

    def _check_wanted(self, hand: Cards, wanted: str) -> None:
        if wanted not in self.choices(hand):
            raise IllegalMove(
                "None of your cards makes ten with {wanted}. Ask for one that does.",
                Rule.HOLD_THE_RANK,
                wanted=self.name(wanted),
            )


class ForCard(ForRank):
    """Ask for one card that you lack, while holding another of its book."""

    def __init__(self, deck: Deck) -> None:
        self.cards = {repr(card): card for card in deck.cards}
        self._rest_of_book = {
            repr(card): tuple(repr(other) for other in book if other != card)
            for book in deck.groups.values()
            for card in book
        }
        super().__init__(deck)

    def _wishes(self) -> Iterable[str]:
        return self.cards

    def choices(self, hand: Cards) -> Iterable[str]:
        books = {self.deck.group_of[card]: None for card in hand}
        return [repr(it) for book in books for it in self.deck.groups[book] if it not in hand]

    def given(self, hand: Cards, wanted: str) -> Cards:
        return (self.cards[wanted],) if self.cards[wanted] in hand else ()

    def shown_by(self, wanted: str) -> tuple[str, ...]:
        return self._rest_of_book[wanted]

    def asker_lacks(self, wanted: str) -> bool:
        return True

    def called(self, card: Card) -> str:
        return repr(card)

    def read(self, text: str) -> str:
        rank, suit = self.deck.read_card(re.sub(r"(?i)^\s*the\s|[.?!]\s*$", "", str(text)))
        if suit is None:
            example = card_name(self.deck.cards[0])
            raise Unreadable(
                "In this game you ask for one exact card, like {example}.", example=example
            )
        return repr(Card(rank, suit))

    def _absent(self, wanted: str) -> str:
        return wanted

    def name(self, wanted: str) -> str:
        return self.deck.the(self.cards[wanted])

    def _check_wanted(self, hand: Cards, wanted: str) -> None:
        if (card := self.cards.get(wanted)) is None:
            raise IllegalMove("This deck has no {wanted}.", Rule.HOLD_THE_RANK, wanted=wanted)
        if card in hand:
            raise IllegalMove(
                "You have {wanted} already. Ask for one that you lack.",
                Rule.LACK_THE_CARD,
                wanted=self.name(wanted),
            )
        if wanted not in self.choices(hand):
            book = self.deck.book_name(self.deck.group_of[card])
            raise IllegalMove(
                "You have no {book}. Ask for a card that goes with one you hold.",
                Rule.HOLD_THE_RANK,
                book=book,
            )


class ForCardInTeams(ForCard):
    """Ask an opponent for one card, as in Literature. Books stay in hands until claimed."""

    teams = True
    lays_books = False


# The way of asking for each choice of `ask_for`, with each kind of deck that it suits.
# Each class is a family of games: see `Rules.entry_in`.
WAYS: dict[str, dict[str, type[ForRank]]] = {
    "rank": {"cards": ForRank, "families": ForRank, "words": ForRank, "tens": ForTen},
    "card": {"cards": ForCard, "families": ForCard, "half-suits": ForCardInTeams},
}
