"""The kinds of puzzle: which question each poses, its short list, and how hard it is."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from ...deduction import deduce
from ...engine import Ask
from ...engine import events as ev
from ...engine.card_names import plural
from ...engine.notation import read_rank, read_seat
from ...render.narration import NAMES
from ..questions import certain, chances
from ..questions.question import Question
from .puzzle import Puzzle


class AskPuzzle(Puzzle):
    """The answer is one of seat 0's legal asks."""

    def label(self, ask: Ask) -> str:
        return next(label for label, it in self.asks.items() if it == ask)

    @cached_property
    def asks(self) -> dict[str, Ask]:
        return certain.asks_in_full(self.view, self.narrator)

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
            if chances.has_room(longer, self.right[0], self.place):
                offered = longer
        return tuple(offered)

    def claim(self, answer: str) -> Ask:
        return self.asks[answer]

    def _check(self) -> None:
        if not self.view.legal_asks():
            raise self._flaw(f"needs it to be your turn, but it is {NAMES[self.view.turn or 0]}'s")


class CertainAsk(AskPuzzle):
    """The right asks are those whose outcome is certain."""

    @cached_property
    def level(self) -> int:
        return self._level_of_certainty(self._certain(self.view.legal_asks()))

    def _check(self) -> None:
        super()._check()
        if not self._certain(self.view.legal_asks()):
            text = self.narrator.say(f"puzzle_{self.kind}.question")
            raise self._flaw(f"has no right answer to “{text}” Change its cards or moves")


class SureAsk(CertainAsk):
    """Make an ask that is sure to succeed."""

    kind = "sure"

    def _pose(self) -> Question:
        return certain.sure_ask(self.view, self.narrator)


class HopelessAsk(CertainAsk):
    """Which ask cannot succeed?"""

    kind = "hopeless"
    hopes_for_a_card = False

    def _pose(self) -> Question:
        return certain.hopeless_ask(self.view, self.narrator)


class LikeliestAsk(AskPuzzle):
    """Which ask is likeliest to succeed?"""

    kind = "likeliest"

    @cached_property
    def level(self) -> int:
        return 3 if chances.counting_misleads(self.view) else 2

    @property
    def counted(self) -> Ask:
        return self.asks[self.right[0]]

    def _pose(self) -> Question:
        return chances.likeliest_ask(self.view, self.narrator)

    def _check(self) -> None:
        super()._check()
        self._check_exact()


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

    @cached_property
    def level(self) -> int:
        claims = self._certain(self._claims.values())
        return self._level_of_certainty(claims) if claims else 2

    def claim(self, answer: str) -> Ask | None:
        return self._claims.get(answer)

    def _pose(self) -> Question:
        return certain.who_holds(self.view, self.rank, self.narrator, self._sought)


class WhoMustHold(WhoPuzzle):
    """Who must hold this rank?"""

    kind = "must"


class WhoCannotHold(WhoPuzzle):
    """Who can't hold this rank?"""

    kind = "cannot"
    hopes_for_a_card = False


@dataclass(frozen=True, repr=False, kw_only=True)
class WhatChance(RankPuzzle):
    """What is the chance that this player holds this rank?"""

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
        return Fraction(deduce(self.view).holds(self.player, self.rank))

    @cached_property
    def level(self) -> int:
        """Hard if the moves have changed the chance."""
        return 2 if self.value == chances.fresh_chance(self.view, self.counted) else 3

    def _pose(self) -> Question:
        return chances.chance_of(self.view, self.counted, self.narrator, self.place)

    def claim(self, answer: str) -> Ask | None:
        return self.counted if answer in self.right else None

    def _check(self) -> None:
        super()._check()
        object.__setattr__(self, "player", read_seat(self.player))
        if type(self.player) is not int or not 0 < self.player < self.view.players:
            raise self._flaw(f"must ask about a seat from 1 to {self.view.players - 1}")
        self._check_exact()
        if not 0 < self.value < 1:
            raise self._flaw("asks for the chance of something that is certain either way")
