"""The rules that a table has agreed on. A variant is nothing more than a choice of these.

Rules that make no sense together raise `ImpossibleGame` with the reason. Each of these options is
listed with what it can't be combined with:

- `deal="all"`: a `hand_size`, or any change to `lucky_draw`, `empty_hand` or `refill`
- `ends="first empty"`: any change to `empty_hand` or `refill`; hands so big that they leave no
  ocean
- `ask_for="card"`: words, make-ten and pairs
- half-suits: anything but Literature's `ask_for`, `deal`, `after_miss` and `ends`; sets of unequal
  size
- any other deck: `muddled_claim="opponents"`
"""

import re
import unicodedata
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, TypeVar

from ..locale import N_, either, gettext
from . import decks
from .asking import WAYS, ForRank
from .cards import Card, Cards
from .errors import ImpossibleGame, UnknownFamily
from .moves import allies
from .notation import plain
from .rule_names import Rule

__all__ = ["CHOICES", "MAX_PLAYERS", "MIN_PLAYERS", "STANDARD", "VARIANTS", "Rule", "Rules"]

Entry = TypeVar("Entry")

MIN_PLAYERS, MAX_PLAYERS = 2, 6  # without teams
MAX_QUESTION, BLANK = 80, "…"

_DECKS = {
    "cards": decks.Deck,
    "families": decks.Families,
    "words": decks.WordPack,
    "tens": decks.Tens,
    "half-suits": decks.HalfSuits,
}
# What each option may be. The first is the standard game's.
CHOICES: dict[str, Collection[str]] = {
    "cards": tuple(_DECKS),
    "ask_for": WAYS.keys(),
    "deal": ("hands", "all"),
    "after_miss": ("left", "asked"),
    "lucky_draw": ("shown", "secret"),
    "empty_hand": ("when due", "at once"),
    "refill": ("one card", "fresh hand"),
    "ends": ("last book", "first empty"),
    "muddled_claim": ("nobody", "opponents"),
}
_AUTHORS = {"ask_for": "card", "deal": "all"}
_LITERATURE = {**_AUTHORS, "cards": "half-suits", "after_miss": "asked"}
VARIANTS: dict[str, dict[str, Any]] = {
    "standard": {},
    "pairs": {"book_size": 2},
    "suits": {"ask_for": "card"},
    "authors": _AUTHORS,
    "happy-families": {**_AUTHORS, "cards": "families", "after_miss": "asked"},
    "literature": {**_LITERATURE, "ranks": (*decks.LOW, *decks.HIGH)},
    "literature-54": {**_LITERATURE, "muddled_claim": "opponents"},
    "make-ten": {"cards": "tens", "hand_size": 5},
}
_OTHER_NAMES = {
    "go-fish": "standard",
    "go-fish-with-suits": "suits",
    "canadian-fish": "literature",
    "make-10": "make-ten",
}


@dataclass(frozen=True, init=False)
class Rules:
    """`Rules()` is the standard game. `Rules(ranks="A K Q", hand_size=3)` is a short one."""

    ranks: tuple[str, ...]
    book_size: int
    hand_size: int | None
    cards: str
    ask_for: str
    deal: str  # "all" leaves no ocean
    after_miss: str  # who takes the turn
    lucky_draw: str
    empty_hand: str  # when it draws
    refill: str  # and how much
    ends: str
    muddled_claim: str  # who scores a set that a team holds, but misplaces
    question: str  # how a word is asked for

    def __init__(
        self,
        ranks: str | Iterable[str | int] | None = None,
        book_size: int | None = None,
        hand_size: int | None = None,
        *,
        question: str = "",
        **options: str,
    ) -> None:
        if unknown := sorted(options.keys() - CHOICES.keys()):
            raise ImpossibleGame("There is no rule called “{name}”.", name=unknown[0][:30])
        if hand_size is not None and (type(hand_size) is not int or hand_size < 1):
            raise ImpossibleGame("The hand size must be a whole number, 1 or more.")
        usual = {name: next(iter(choices)) for name, choices in CHOICES.items()}
        chosen = {name: _one_of(name, typed) for name, typed in (usual | options).items()}
        pack = _DECKS[chosen["cards"]](ranks, book_size)
        vars(self).update(
            chosen,
            ranks=pack.ranks,
            book_size=pack.book_size,
            hand_size=hand_size,
            question=_with_blank(question),
        )
        self._check_sense()

    @classmethod
    def named(cls, name: str, **changes: Any) -> "Rules":
        """A variant, with any house rules: `Rules.named("authors", after_miss="asked")`."""
        key = _hyphenated(str(name))
        key = _OTHER_NAMES.get(key, key)
        if key == "saudi-fish":
            raise ImpossibleGame(
                "We found no published rules for Saudi Fish. If you know them, set them as "
                "house rules."
            )
        if key not in VARIANTS:
            raise ImpossibleGame(
                "There are no rules for “{name}”. Try {variants}.",
                name=str(name)[:30],
                variants=", ".join(VARIANTS),
            )
        return cls(**VARIANTS[key] | changes)

    def but(self, **changes: Any) -> "Rules":
        return Rules(**self.changes() | changes)

    def _check_sense(self) -> None:
        own_refill = (self.empty_hand, self.refill) != ("when due", "one card")
        clashes = {
            N_("When every card is dealt there is no hand size to choose."): (
                self.deal == "all" and self.hand_size
            ),
            N_("When every card is dealt there is no ocean, so no rule about drawing applies."): (
                self.deal == "all" and (own_refill or self.lucky_draw != "shown")
            ),
            N_("A game that ends at the first empty hand never refills one."): (
                self.ends == "first empty" and own_refill
            ),
            N_("Words and make-ten have no suits, so there is no exact card to ask for."): (
                self.exact and self.cards in ("words", "tens")
            ),
            N_("With pairs any card of the rank will do, so there is no exact card to ask for."): (
                self.exact and self.book_size == 2 and not self.teams
            ),
            N_(
                "Half-suits are played as in Literature: every card is dealt, you ask for an "
                "exact card, a miss gives the turn to the player asked, and every set is played "
                "for."
            ): (
                self.teams
                and (self.ask_for, self.deal, self.after_miss, self.ends)
                != ("card", "all", "asked", "last book")
            ),
            N_("Only Literature has claims."): self.muddled_claim != "nobody" and not self.teams,
            N_("Only a deck of words has its own question."): self.question
            and self.cards != "words",
            N_("That way of asking doesn't suit this deck."): self.cards not in WAYS[self.ask_for],
        }
        for reason, clashing in clashes.items():
            if clashing:
                raise ImpossibleGame.as_is(gettext(reason))

    @cached_property
    def pack(self) -> decks.Deck:
        """The cards, how they group into books and what they are called."""
        return _DECKS[self.cards](self.ranks, self.book_size)

    @cached_property
    def asking(self) -> ForRank:
        return WAYS[self.ask_for][self.cards](self.pack)

    def entry_in(self, table: Mapping[type[ForRank], Entry], what: str) -> Entry:
        """What a layer's table has for this family of games. `what` names it, in a refusal.

        A way of asking never stands in for its subclass, whose asks may prove something else.
        """
        if (way := type(self.asking)) not in table:
            raise UnknownFamily.as_is(
                f"There is no {what} yet for a game in which you ask for “{self.ask_for}”."
            )
        return table[way]

    @cached_property
    def deck(self) -> Cards:
        """Every card, in the order of a new deck."""
        return self.pack.cards

    @cached_property
    def teams(self) -> bool:
        return self.cards == "half-suits"

    @cached_property
    def exact(self) -> bool:
        return self.ask_for == "card"

    @cached_property
    def total_books(self) -> int:
        return len(self.deck) // self.book_size

    @cached_property
    def variant(self) -> str:
        """The name of the variant that these rules are, or are nearest to."""

        def distance(name: str) -> tuple[bool, bool, int]:
            other = Rules.named(name)
            apart = (getattr(self, it.name) != getattr(other, it.name) for it in fields(self))
            jokers_differ = self.teams and ("8" in self.ranks) != ("8" in other.ranks)
            return self.cards != other.cards, jokers_differ, sum(apart)

        return min(VARIANTS, key=distance)

    @property
    def player_counts(self) -> Sequence[int]:
        if self.teams:
            return (6,) if "8" in self.ranks else (6, 8)
        return range(3 if self.deal == "all" else MIN_PLAYERS, MAX_PLAYERS + 1)

    @property
    def dealable_counts(self) -> Sequence[int]:
        """The player counts for which the deck has cards enough."""
        ocean = self.ends == "first empty" and self.deal != "all"  # or it would end at once
        counts = self.player_counts
        return [it for it in counts if sum(self.hand_sizes(it)) + ocean <= len(self.deck)]

    @property
    def scores_every_book(self) -> bool:
        return self.ends == "last book" and not (self.teams and self.muddled_claim == "nobody")

    def can_tie(self, players: int) -> bool:
        """Not if two sides share out an odd number of books."""
        two_sides = self.teams or players == 2
        return not (two_sides and self.scores_every_book and self.total_books % 2)

    def check_players(self, players: int) -> None:
        if type(players) is not int or players not in self.player_counts:
            counts = self.player_counts
            span = either(counts)
            if len(counts) > 2:
                span = gettext("{first} to {last}", first=counts[0], last=counts[-1])
            if self.deal == "all":
                raise ImpossibleGame(
                    "This game needs {span} players, not {players}.",
                    span=span,
                    players=repr(players),
                )
            raise ImpossibleGame(
                "Go Fish needs {span} players, not {players}.", span=span, players=repr(players)
            )

    def cards_each(self, players: int) -> int:
        return self.hand_size or (7 if players <= 3 else 5)

    def hand_sizes(self, players: int, first: int = 0) -> tuple[int, ...]:
        if self.deal != "all":
            return (self.cards_each(players),) * players
        each, spare = divmod(len(self.deck), players)
        return tuple(each + ((seat - first) % players < spare) for seat in range(players))

    def sort(self, cards: Iterable[Card]) -> Cards:
        """Hands are always sorted, so that their order can't tell when a card arrived."""
        return tuple(sorted(cards, key=self.pack.places.__getitem__))

    def sides(self, players: int) -> tuple[tuple[int, ...], ...]:
        """The seats that win together."""
        seats = tuple(range(players))
        return (seats[::2], seats[1::2]) if self.teams else tuple((seat,) for seat in seats)

    def scores(self, books: Sequence[Sequence[str]]) -> tuple[int, ...]:
        """Each seat's books or, with teams, its team's."""
        if not self.teams:
            return tuple(map(len, books))
        seats = range(len(books))
        return tuple(sum(len(books[it]) for it in seats if allies(seat, it)) for seat in seats)

    def changes(self) -> dict[str, Any]:
        """What differs from the standard game: `Rules(**rules.changes()) == rules`."""
        usual = {**vars(STANDARD), "ranks": self.pack.all_ranks if self.cards != "words" else ()}
        if self.cards in ("tens", "half-suits"):
            usual["book_size"] = self.book_size
        names = (it.name for it in fields(self))
        return {name: vars(self)[name] for name in names if vars(self)[name] != usual[name]}

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, since every move asks for it. Unlike hash(), it holds in another process."""
        return zlib.crc32(ascii([vars(self)[it.name] for it in fields(self)]).encode())

    def __repr__(self) -> str:
        changes = ", ".join(f"{name}={value!r}" for name, value in self.changes().items())
        return f"Rules({changes})"


def _hyphenated(text: str) -> str:
    return "-".join(re.split(r"[\s_\u2010-\u2015-]+", plain(text)))


def _one_of(option: str, typed: object) -> str:
    for choice in CHOICES[option]:
        if isinstance(typed, str) and _hyphenated(typed) == _hyphenated(choice):
            return choice
    choices = either(map(repr, CHOICES[option]))
    raise ImpossibleGame(
        "{option} can be {choices}, not {typed}.",
        option=option,
        choices=choices,
        typed=repr(str(typed)[:30]),
    )


def _with_blank(question: str) -> str:
    if not isinstance(question, str) or len(question) > MAX_QUESTION:
        raise ImpossibleGame(
            "The question must be text of at most {limit} characters.", limit=MAX_QUESTION
        )
    tidy = re.sub(r"…+|\.{3,}|_{2,}", BLANK, " ".join(question.split()))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        raise ImpossibleGame("The question has a character that can't be shown. Type it again.")
    if tidy and tidy.count(BLANK) != 1:
        raise ImpossibleGame("Put three dots in the question, once, where the word goes.")
    return tidy


STANDARD = Rules()
