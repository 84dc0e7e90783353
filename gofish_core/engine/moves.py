"""What a player can do."""

from collections.abc import Sequence
from typing import NamedTuple

from .cards import Cards
from .errors import Refusal
from .rule_names import Rule

# For each seat, something that is true if it has cards: its hand, or just the size of it.
HasCards = Sequence[Cards] | Sequence[int]


class Ask(NamedTuple):
    """Ask the player in seat `target` for `wanted`: a rank or, in some variants, one card."""

    target: int
    wanted: str


class Claim(NamedTuple):
    """In Literature: name the seat that holds each card of a set, in the set's order."""

    book: str
    holders: tuple[int, ...]


class Pass(NamedTuple):
    """In Literature: with no cards left, choose who takes the turn."""

    target: int


Move = Ask | Claim | Pass


class IllegalMove(Refusal):
    """A move that breaks `rule`."""

    def __init__(self, message: str, /, rule: Rule = Rule.ASK, **facts: object) -> None:
        super().__init__(message, **facts)
        self.rule = rule


def targets(seat: int, has_cards: HasCards, teams: bool = False) -> list[int]:
    """Opponents who have cards or, if none has, all of them. In Literature asking then stops."""
    with_cards = []
    for other, has in enumerate(has_cards):
        if has and other != seat and not (teams and allies(seat, other)):
            with_cards.append(other)
    if with_cards or teams:
        return with_cards
    return [*range(seat), *range(seat + 1, len(has_cards))]


def allies(seat: int, other: int) -> bool:
    """Two teams sit alternately."""
    return seat % 2 == other % 2


def successors(seat: int, has_cards: HasCards) -> list[int]:
    """Whom a player with no cards may pass to: a teammate with cards, or else an opponent."""
    with_cards = [other for other, has in enumerate(has_cards) if has]
    return [other for other in with_cards if allies(seat, other)] or with_cards
