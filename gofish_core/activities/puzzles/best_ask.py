"""The puzzle about choosing: which ask wins most often, in a position that is solved."""

from fractions import Fraction
from functools import cached_property

from ... import analysis, bots
from ...deduction.percent import chance
from ...engine import Ask
from ...render.narration import listed
from ..questions.best import best_ask
from ..questions.certain import about
from ..questions.chances import SHORT_LIST, catches, spelled
from ..questions.grounds import grounds
from ..questions.question import Question
from .kinds import AskPuzzle

CLEAR_LEAD = Fraction(1, 10)  # in the chance of winning, of the best ask over the next


class BestAsk(AskPuzzle):
    """Find the best ask. It must lead by 10 points, and not depend on how `memory` plays."""

    kind = "best"
    about_choosing = True

    @cached_property
    def wins(self) -> dict[Ask, Fraction]:
        """Each ask's chance of winning, best first."""
        solved = self._solved(bots.memory)
        return {ask: Fraction(solved.wins(ask) or 0) for ask in solved.ranked}

    @cached_property
    def catches(self) -> dict[Ask, Fraction]:
        return catches(self.view)

    @property
    def best(self) -> Ask:
        return next(iter(self.wins))

    @cached_property
    def rival(self) -> Ask:
        """The most tempting of the other asks."""
        return max(list(self.wins)[1:], key=self.catches.__getitem__)

    @property
    def assumption(self) -> str:
        return self._say("assumption", self.best)

    @cached_property
    def choices(self) -> tuple[str, ...]:
        offered = list(dict.fromkeys([self.best, self.rival, *self.wins]))[:SHORT_LIST]
        return tuple(label for label, ask in self.asks.items() if ask in offered)

    @cached_property
    def level(self) -> int:
        """Easy if it is the only sure catch, and hard if another ask is likelier to catch."""
        best, rival = self.catches[self.best], self.catches[self.rival]
        return 3 if rival > best else 1 if rival < best == 1 else 2

    @cached_property
    def has_plain_reason(self) -> bool:
        """Does one thing that a player can look for account for each ask's place?"""
        solved = self._solved(bots.memory)
        keys = {grounds(solved, ask)[0].key for ask in self.wins}
        return not keys & {"last", "figures"}

    def _pose(self) -> Question:
        asked = best_ask(self.view, self._solved(bots.memory), self.narrator, self.asks)
        return asked._replace(text=self.narrator.say("puzzle_best.question"))

    def is_plain(self, answer: str) -> bool:
        return True  # its tree is the argument

    @cached_property
    def clues(self) -> tuple[int, ...]:
        return ()

    @property
    def hints(self) -> tuple[str, str, str]:
        """What to think about, each ask's chance of a catch, and then the reason."""
        offered = (self.asks[label] for label in self.choices)
        each = [self._say("catch", ask, chance=chance(self.catches[ask])) for ask in offered]
        return (
            self._say("look" if self.level == 1 else "ahead", self.best),
            self._say("catches", self.best, catches=listed(each)),
            self.reason.text,
        )

    def luck(self, answer: str) -> str:
        return ""  # one look at the real cards doesn't say who would win

    def _say(self, key: str, ask: Ask, **facts: object) -> str:
        return about(f"puzzle_best.{key}", ask, self.narrator, **facts)

    def _solved(self, against: bots.Bot) -> analysis.Analysis:
        if solved := analysis.solved(self.view, against):
            return solved
        raise self._flaw(
            "can't be solved exactly. Use two players who ask for ranks, and a small deck or ocean"
        )

    def _check(self) -> None:
        super()._check()
        if len(self.asks) == 1:
            raise self._flaw("leaves you only one ask, so there is nothing to choose")
        (best, top), (second, next_best), *_ = self.wins.items()
        self._check_exact()
        if top - next_best < CLEAR_LEAD:
            raise self._flaw(
                f"has no clear best ask: {self.label(best)} wins {spelled(top)}, and "
                f"{self.label(second)} {spelled(next_best)}. The best must lead by 10 points"
            )
        if best not in (favoured := self._solved(bots.random).best):
            raise self._flaw(
                f"depends on the opponent: {self.label(best)} is best against the memory bot, "
                f"but {self.label(favoured[0])} is better against the random bot"
            )
