"""The rules that a table has agreed on, and the name of each rule."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from .cards import FACE_DOWN, RANKS, SUITS, Card, Cards
from .errors import ImpossibleGame
from .notation import read_rank, words

MIN_PLAYERS, MAX_PLAYERS = 2, 6


class Rule(Enum):
    """Every event, and every refused move, names one of these."""

    DEAL = "deal"
    DEALT_BOOK = "dealt_book"
    FIRST_TURN = "first_turn"
    ASK = "ask"
    NOBODY_TO_ASK = "nobody_to_ask"
    HAND_OVER = "hand_over"
    GO_AGAIN = "go_again"
    GO_FISH = "go_fish"
    LUCKY_DRAW = "lucky_draw"
    EMPTY_OCEAN = "empty_ocean"
    PASS_TURN = "pass_turn"
    BOOK = "book"
    EMPTY_HAND = "empty_hand"
    SIT_OUT = "sit_out"
    END = "end"
    TIE = "tie"
    HOLD_THE_RANK = "hold_the_rank"
    ASK_ANOTHER = "ask_another"
    ASK_A_PLAYER = "ask_a_player"
    ASK_WHO_HAS_CARDS = "ask_who_has_cards"

    __hash__ = object.__hash__  # quicker than Enum's, and every event hashes its rule

    def __repr__(self) -> str:
        return f"Rule.{self.name}"


@dataclass(frozen=True, init=False)
class Rules:
    """`Rules()` is the standard game. `Rules(ranks="A K Q", hand_size=3)` is a short one."""

    ranks: tuple[str, ...]
    book_size: int
    hand_size: int | None

    def __init__(
        self,
        ranks: str | Iterable[str | int] = RANKS,
        book_size: int = 4,
        hand_size: int | None = None,
    ) -> None:
        chosen = [read_rank(word) for word in words(ranks)]
        if twice := [rank for rank in RANKS if chosen.count(rank) > 1]:
            raise ImpossibleGame(f"The rank {twice[0]} is listed twice.")
        if len(chosen) < 2:
            raise ImpossibleGame("A deck needs at least 2 ranks.")
        if type(book_size) is not int or book_size not in (2, 4):
            raise ImpossibleGame("A book must be 2 or 4 cards, or some would be left over.")
        if hand_size is not None and (type(hand_size) is not int or hand_size < 1):
            raise ImpossibleGame("The hand size must be a whole number, 1 or more.")
        object.__setattr__(self, "ranks", tuple(rank for rank in RANKS if rank in chosen))
        object.__setattr__(self, "book_size", book_size)
        object.__setattr__(self, "hand_size", hand_size)

    @cached_property
    def deck(self) -> Cards:
        """Every card, in the order of a new deck."""
        return tuple(Card(rank, suit) for rank in self.ranks for suit in SUITS)

    @cached_property
    def _places(self) -> dict[Card, int]:
        heard = (*(Card(rank, "") for rank in self.ranks), FACE_DOWN)
        return {card: place for place, card in enumerate((*self.deck, *heard))}

    @cached_property
    def total_books(self) -> int:
        return len(self.deck) // self.book_size

    def sort(self, cards: Iterable[Card]) -> Cards:
        """Hands are always sorted, so that their order can't tell when a card arrived."""
        return tuple(sorted(cards, key=self._places.__getitem__))

    def cards_each(self, players: int) -> int:
        return self.hand_size or (7 if players <= 3 else 5)

    def check_players(self, players: int) -> None:
        if type(players) is not int or not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise ImpossibleGame(
                f"Go Fish needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players!r}."
            )

    def changes(self) -> dict[str, object]:
        """What differs from the standard game: `Rules(**rules.changes()) == rules`."""
        return {
            name: getattr(self, name)
            for name in self.__dataclass_fields__
            if getattr(self, name) != getattr(STANDARD, name)
        }

    def __repr__(self) -> str:
        changes = ", ".join(f"{name}={value!r}" for name, value in self.changes().items())
        return f"Rules({changes})"


STANDARD = Rules()
