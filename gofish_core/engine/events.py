"""One small record for each thing that happens at the table, with the rule behind it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from .cards import Card, Cards
from .display import Displayable
from .rule_names import Rule
from .rules import STANDARD, Rules


class _Reused(type):
    """The same few thousand events keep happening, and finding one is quicker than making it."""

    __call__ = lru_cache(maxsize=2**14)(type.__call__)


@dataclass(frozen=True, slots=True)
class _UnderRules(Displayable):
    # Lets an event be printed on its own in its game's words.
    rules: Rules = field(default=STANDARD, kw_only=True, compare=False, repr=False)


class Event(_UnderRules, metaclass=_Reused):
    __slots__ = ()

    rule: Rule

    def seen_by(self, seat: int | None) -> "Event":
        """This event as one seat, or a spectator, witnesses it. Most happen in the open."""
        return self


def under(rules: Rules, events: Iterable[Event]) -> tuple[Event, ...]:
    """These events, marked as having happened under these rules."""
    if rules is STANDARD or rules == STANDARD:
        return tuple(events)
    return tuple([_marked(event, rules) for event in events])


@lru_cache(maxsize=2**14)
def _marked(event: Event, rules: Rules) -> Event:
    return replace(event, rules=rules)


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    player: int
    card: Card | None  # None to everyone else
    rule: Rule = Rule.DEAL

    def seen_by(self, seat: int | None) -> Event:
        if seat == self.player:
            return self
        unseen = Dealt(self.player, None)
        return unseen if self.rules is STANDARD else _marked(unseen, self.rules)


@dataclass(frozen=True, slots=True)
class Drew(Event):
    player: int
    card: Card | None  # None to everyone else
    rule: Rule = Rule.GO_FISH

    def seen_by(self, seat: int | None) -> Event:
        if seat == self.player:
            return self
        unseen = Drew(self.player, None, self.rule)
        return unseen if self.rules is STANDARD else _marked(unseen, self.rules)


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
