"""The kinds of puzzle: what each asks, which answers are right, and how hard it is."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from ...deduction.percent import chance
from ...engine import Ask
from ...engine import events as ev
from ...engine.card_names import plural
from ...engine.notation import read_rank
from ...locale.late import late, late_text
from ...render.narration import NAMES
from ...render.reasons import Explanation, worded
from .puzzle import Puzzle

NOBODY = late_text("puzzle", "Can't be sure of anyone")


class AskPuzzle(Puzzle):
    """The answer is one of seat 0's legal asks."""

    def label(self, ask: Ask) -> str:
        return late(partial(self._about, ask, "puzzle.ask"))

    @cached_property
    def asks(self) -> dict[str, Ask]:
        return {self.label(ask): ask for ask in self.view.legal_asks()}

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(self.asks)

    @cached_property
    def right(self) -> tuple[str, ...]:
        return tuple(label for label, ask in self.asks.items() if self._is_right(ask))

    @cached_property
    def choices(self) -> tuple[str, ...]:
        said = [event for event in self.view.events if type(event) is ev.Asked]

        def temptation(label: str) -> int:
            player, rank = self.asks[label]
            return sum(1 + (player in (it.player, it.target)) for it in said if it.wanted == rank)

        wrong = sorted((it for it in self.asks if it not in self.right), key=temptation)
        offered = [self.right[0]]
        for label in *reversed(wrong), *self.right[1:]:
            longer = [it for it in self.asks if it in offered or it == label]
            if self._has_room(longer, self.right[0]):
                offered = longer
        return tuple(offered)

    @cached_property
    def level(self) -> int:
        return self._level_of_certainty([self.asks[label] for label in self.right])

    def why(self, answer: str) -> Explanation:
        return self._why_certain(self.asks[answer])

    def _is_right(self, ask: Ask) -> bool:
        return self._certain(ask)

    def claim(self, answer: str) -> Ask:
        return self.asks[answer]

    def _check(self) -> None:
        if not self.asks:
            raise self._flaw(f"needs it to be your turn, but it is {NAMES[self.view.turn or 0]}'s")
        if not self.right:
            raise self._flaw(f"has no right answer to “{self.text}” Change its cards or moves")


class SureAsk(AskPuzzle):
    """Make an ask that is sure to succeed."""

    kind = "sure"


class HopelessAsk(AskPuzzle):
    """Which ask cannot succeed?"""

    kind = "hopeless"
    hopes_for_a_card = False


class LikeliestAsk(AskPuzzle):
    """Which ask is likeliest to succeed?"""

    kind = "likeliest"

    @cached_property
    def chances(self) -> dict[Ask, Fraction]:
        return {ask: Fraction(self._odds.holds(*ask)) for ask in self.asks.values()}

    @cached_property
    def level(self) -> int:
        """Hard if counting the cards in sight, and ignoring the moves, can lead astray."""
        fresh = {ask: self._fresh_chance(ask) for ask in self.chances}
        favourites = [ask for ask in fresh if fresh[ask] == max(fresh.values())]
        return 2 if all(map(self._is_right, favourites)) else 3

    def why(self, answer: str) -> Explanation:
        ask = self.asks[answer]
        name = "right" if answer in self.right else "wrong"
        why = self._explained(ask, name, chance=chance(self.chances[ask]))
        return self._with_ways(ask, why)

    @property
    def counted(self) -> Ask:
        return self.asks[self.right[0]]

    def _is_right(self, ask: Ask) -> bool:
        return self.chances[ask] == max(self.chances.values())


@dataclass(frozen=True, repr=False, kw_only=True)
class RankPuzzle(Puzzle):
    """The question names a rank."""

    rank: str

    @property
    def about(self) -> dict[str, Any]:
        return {"rank": self.rank}

    def _check(self) -> None:
        object.__setattr__(self, "rank", read_rank(self.rank))
        if self.rank not in self.view.rules.ranks:
            raise self._flaw(f"asks about {plural(self.rank)}, and its deck has none")


class WhoPuzzle(RankPuzzle):
    """The answer is another player, or that nothing is certain."""

    @cached_property
    def _claims(self) -> dict[str, Ask]:
        return {NAMES[seat]: Ask(seat, self.rank) for seat in range(1, self.view.players)}

    @property
    def answers(self) -> tuple[str, ...]:
        return (*self._claims, NOBODY)

    @cached_property
    def right(self) -> tuple[str, ...]:
        return tuple(name for name, it in self._claims.items() if self._certain(it)) or (NOBODY,)

    @cached_property
    def level(self) -> int:
        if NOBODY in self.right:
            return 2
        return self._level_of_certainty([self._claims[name] for name in self.right])

    def why(self, answer: str) -> Explanation:
        if answer != NOBODY:
            return self._why_certain(self._claims[answer])
        if NOBODY not in self.right:
            return Explanation(self._say("somebody"), ())
        grounds = [worded(self._grounds(claim), self.narrator) for claim in self._claims.values()]
        # The player with the most history is the one who looked certain.
        text, moves = max(grounds, key=lambda it: len(it.moves))
        return Explanation(f"{self._say('nobody')} {text}", moves)

    def claim(self, answer: str) -> Ask | None:
        return self._claims.get(answer)


class WhoMustHold(WhoPuzzle):
    """Who must hold this rank?"""

    kind = "must"


class WhoCannotHold(WhoPuzzle):
    """Who can't hold this rank?"""

    kind = "cannot"
    hopes_for_a_card = False


@dataclass(frozen=True, repr=False, kw_only=True)
class WhatChance(RankPuzzle):
    """What is the chance that this player holds this rank? Each wrong choice is a known slip."""

    kind = "chance"

    player: int

    @property
    def about(self) -> dict[str, Any]:
        return {"player": self.player, "rank": self.rank}

    @property
    def counted(self) -> Ask:
        return Ask(self.player, self.rank)

    @cached_property
    def value(self) -> Fraction:
        return Fraction(self._odds.holds(self.player, self.rank))

    @cached_property
    def _slips(self) -> dict[str, str]:
        """Each choice, smallest first, and the thinking that leads to it."""
        thinking = {
            "right": self.value,
            "fresh": self._fresh_chance(self.counted),
            "one_card": self._fresh_chance(self.counted, cards=1),
            "even": Fraction(1, 2),
            "reversed": 1 - self.value,
            "never": Fraction(0),
            "always": Fraction(1),
        }
        offered: dict[Fraction, str] = {}
        for name, value in thinking.items():
            # Nobody can be asked to choose between two near neighbours.
            is_apart = all(abs(value - it) > 0.03 for it in offered)
            if is_apart and self._has_room(sorted([*offered, value]), self.value):
                offered[value] = name
        return {self._spelled(value): offered[value] for value in sorted(offered)}

    def _spelled(self, value: Fraction) -> str:
        """If the answer has no handy fraction then no choice shows one, or it would stand out."""
        has_fraction = spelled(self.value) != chance(self.value)
        return late(partial(spelled if has_fraction else chance, value), spelled(value))

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(self._slips)

    @property
    def right(self) -> tuple[str, ...]:
        return (self._spelled(self.value),)

    @cached_property
    def level(self) -> int:
        """Hard if the moves have changed the chance."""
        return 2 if self.value == self._fresh_chance(self.counted) else 3

    def why(self, answer: str) -> Explanation:
        if answer in self.right:
            why = self._explained(self.counted, "right", chance=answer)
            return self._with_ways(self.counted, why)
        return Explanation(self._say(self._slips[answer], chance=answer), ())

    def claim(self, answer: str) -> Ask | None:
        return self.counted if answer in self.right else None

    def _check(self) -> None:
        super()._check()
        if type(self.player) is not int or not 0 < self.player < self.view.players:
            raise self._flaw(f"must ask about a seat from 1 to {self.view.players - 1}")
        if not 0 < self.value < 1:
            raise self._flaw("asks for the chance of something that is certain either way")


def spelled(value: Fraction) -> str:
    """'6/13 (46%)', or the percentage alone where the fraction would not help."""
    percent = chance(value)
    return f"{value} ({percent})" if 1 < value.denominator < 1000 else percent
