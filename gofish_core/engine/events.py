"""One small record for each thing that happens at the table, with the rule behind it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from .cards import Card, Cards
from .display import Displayable
from .rule_names import Rule
from .rules import STANDARD, Rules


@dataclass(frozen=True, slots=True)
class _UnderRules(Displayable):
    # Lets an event be printed on its own in its game's words.
    rules: Rules = field(default=STANDARD, kw_only=True, compare=False, repr=False)


class Event(_UnderRules):
    __slots__ = ()

    rule: Rule

    def seen_by(self, seat: int | None) -> "Event":
        """This event as one seat, or a spectator, witnesses it. Most happen in the open."""
        return self


@lru_cache(maxsize=8)
def maker(rules: Rules) -> Callable[..., Event]:
    """Makes the events of games under these rules: `maker(rules)(Asked, 0, 1, "K")`.

    The same few thousand events keep happening, and finding one is quicker than making it.
    """

    @lru_cache(maxsize=2**14)
    def make(kind: Callable[..., Event], *facts: object) -> Event:
        return kind(*facts, rules=rules)

    return make


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    player: int
    card: Card | None  # None to everyone else
    rule: Rule = Rule.DEAL

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.player else maker(self.rules)(Dealt, self.player, None)


@dataclass(frozen=True, slots=True)
class Drew(Event):
    player: int
    card: Card | None  # None to everyone else
    rule: Rule = Rule.GO_FISH

    def seen_by(self, seat: int | None) -> Event:
        if seat == self.player:
            return self
        return maker(self.rules)(Drew, self.player, None, self.rule)


class Moved(Event):
    """The first event of a move: what the player chose to do."""

    __slots__ = ()

    player: int


@dataclass(frozen=True, slots=True)
class Asked(Moved):
    player: int
    target: int
    wanted: str
    rule: Rule = Rule.ASK


@dataclass(frozen=True, slots=True)
class HandedOver(Event):
    player: int
    asker: int
    cards: Cards
    rule: Rule = Rule.HAND_OVER


@dataclass(frozen=True, slots=True)
class ToldToFish(Event):
    """`player` has none of what `asker` wanted."""

    player: int
    asker: int
    wanted: str
    rule: Rule = Rule.GO_FISH


@dataclass(frozen=True, slots=True)
class Showed(Event):
    player: int
    card: Card
    rule: Rule = Rule.LUCKY_DRAW


@dataclass(frozen=True, slots=True)
class FoundOceanEmpty(Event):
    player: int
    rule: Rule = Rule.EMPTY_OCEAN


@dataclass(frozen=True, slots=True)
class Booked(Event):
    player: int
    book: str
    cards: Cards
    rule: Rule = Rule.BOOK


@dataclass(frozen=True, slots=True)
class Claimed(Moved):
    player: int
    book: str
    holders: tuple[int, ...]  # as the player named them
    rule: Rule = Rule.CLAIM


@dataclass(frozen=True, slots=True)
class Settled(Event):
    """The cards that `player` claimed are shown, and leave play."""

    player: int
    book: str
    cards: Cards
    holders: tuple[int, ...]  # who really had each
    scorer: int | None
    rule: Rule


@dataclass(frozen=True, slots=True)
class Passed(Moved):
    player: int
    target: int
    rule: Rule = Rule.CHOOSE_PLAYER


@dataclass(frozen=True, slots=True)
class SatOut(Event):
    player: int
    rule: Rule = Rule.SIT_OUT


@dataclass(frozen=True, slots=True)
class TookTurn(Event):
    """`player` asks next. The rule says why: first turn, going again, or the turn passing."""

    player: int
    rule: Rule


@dataclass(frozen=True, slots=True)
class Ended(Event):
    winners: tuple[int, ...]
    rule: Rule = Rule.END
