"""What a tournament found."""

import csv
import io
import re
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from ...engine import Game, Refusal
from ...engine.display import Displayable
from .faults import Fault
from .schedule import Schedule
from .tally import Score, Tally

SHOWN_FAULTS = 5


class Standing(NamedTuple):
    name: str
    share: float  # of the games, with ties split
    low: float  # the ends of the 95% interval
    high: float
    faults: int  # games that it broke off or helped to stall


@dataclass(frozen=True, repr=False)
class Result(Displayable):
    """What a tournament gives. `stopped` is true if it was interrupted.

    - `standings`: For each bot, in the order given: `name`, `share`, `low`, `high`, `faults`
    - `games`, `unfinished`, `par`: Counts, and the share that equal bots would get
    - `game(n)`, `names(n)`: Game `n`, counting from 0, and who sat in each seat
    - `losses(bot)`, `wins(bot)`: The numbers of the first 100 games that a bot lost, or won without
      a tie. `bot` is a name or a place in the list.
    - `faults`: What went wrong: see `faults.py`
    - `printed`: The first 1,000 characters that the bots printed
    - `to_csv(path=None)`: The standings: `bot`, `share`, `low`, `high`, `faults`, `games`,
      `unfinished`, `seed`. Whatever a spreadsheet would run as a formula, even after a `;`, gets a
      leading `'`.
    - `more(deals)`: The result after some more deals, played in this process

    A tie splits the win. Games on one deal are not independent, so a bot's mean over each deal is
    one observation. The interval is the normal one after adding 1.92 deals won and 1.92 lost
    (Agresti–Coull), widened to keep its margin around the plain share too. That is cautious for
    short runs: ten wins in ten two-player games give 51% to 100%.
    """

    schedule: Schedule
    tally: Tally
    remarks: tuple[str, ...] = ()  # why the run was not just as asked
    stopped: bool = False

    @classmethod
    def before(cls, schedule: Schedule) -> "Result":
        """No games yet."""
        return cls(schedule, Tally.empty(schedule))

    def more(self, deals: int) -> "Result":
        """This result after the next few deals, played in this process."""
        if self.tally.halted:
            return self
        done = self.tally.deals
        return replace(self, tally=self.tally + Tally.of(self.schedule, range(done, done + deals)))

    @property
    def games(self) -> int:
        return self.tally.deals * self.schedule.seats

    @property
    def unfinished(self) -> int:
        return self.tally.unfinished

    @property
    def faults(self) -> tuple[Fault, ...]:
        return self.tally.faults

    @property
    def printed(self) -> str:
        """The start of what the bots printed."""
        return self.tally.printed

    @property
    def par(self) -> float:
        """What each would win if all were equally good."""
        return 1 / len(self.schedule.sides)

    @property
    def standings(self) -> tuple[Standing, ...]:
        """In the order in which the bots were listed."""
        return tuple(
            Standing(name, *score.estimate(self.tally.deals, self.schedule.seats), score.faults)
            for name, score in zip(self.schedule.labels, self.tally.scores, strict=True)
        )

    def game(self, number: int) -> Game:
        """Any game, played again from its number. The first is 0."""
        for fault in self.faults:
            if fault.number == number:
                return fault.game
        return self.schedule.replay(self._checked(number))

    def names(self, number: int) -> tuple[str, ...]:
        """Who sat in each seat of a game."""
        seating = self.schedule.seating(self._checked(number))
        return tuple(self.schedule.labels[place] for place in seating)

    def losses(self, bot: int | str = 0) -> list[int]:
        """The first hundred finished games that a bot lost, given its name or place in the list."""
        return list(self._score(bot).losses)

    def wins(self, bot: int | str = 0) -> list[int]:
        """The first hundred finished games that it won without a tie."""
        return list(self._score(bot).wins)

    def to_csv(self, path: str | PathLike[str] | None = None) -> str:
        """The standings as CSV, also saved to `path` if there is one."""
        text = io.StringIO()
        rows = csv.writer(text, lineterminator="\n")
        rows.writerow(["bot", "share", "low", "high", "faults", "games", "unfinished", "seed"])
        for name, *figures, faults in self.standings:
            shares = [f"{figure:.4f}" for figure in figures]
            seed = self.schedule.seed
            run = [self.games, self.unfinished, no_formula(seed) if isinstance(seed, str) else seed]
            rows.writerow([no_formula(name), *shares, faults, *run])
        if path is not None:
            # The byte order mark tells Excel that this is UTF-8.
            Path(path).write_text(text.getvalue(), encoding="utf-8-sig")
        return text.getvalue()

    @property
    def caption(self) -> str:
        deals = _counted(self.tally.deals, "deal")
        return f"{self.games:,} games: {deals}, played from every seat. Par is {self.par:.1%}."

    @property
    def notes(self) -> list[str]:
        """Whatever a reader must know before trusting the figures."""
        notes = list(self.remarks)
        if len(self.schedule.sides) < self.schedule.seats:
            teams = (
                ", ".join(self.schedule.labels[it] for it in side) for side in self.schedule.sides
            )
            notes.append(f"Each bot has its team's share: {' against '.join(teams)}.")
        if self.tally.halted:
            notes.append("Stopped because a bot never moved. That deal is not counted.")
        if forfeited := self.tally.forfeited:
            notes.append(f"{_counted(forfeited, 'game')} forfeited to any bots that kept playing.")
        if self.unfinished:
            notes.append(f"{_counted(self.unfinished, 'game')} unfinished: nobody got the win.")
        if len(self.faults) > SHOWN_FAULTS:
            notes.append(f"The first {SHOWN_FAULTS} of {len(self.faults)} faults are shown.")
        return notes

    def __str__(self) -> str:
        width = max(map(len, ("Bot", *self.schedule.labels)))
        lines = [self.caption]
        if self.games:
            lines.append(f"{'Bot':{width}}    Wins  95% interval")
            for name, share, low, high, faults in self.standings:
                broken = f"  ({_counted(faults, 'fault')})" if faults else ""
                lines.append(f"{name:{width}}  {share:6.1%}  {low:.1%} to {high:.1%}{broken}")
        lines += [*self.notes, *map(str, self.faults[:SHOWN_FAULTS])]
        if self.printed:
            lines += ["The bots' printing began:", indent(self.printed.rstrip(), "  ")]
        return "\n".join(lines)

    __repr__ = __str__

    def _checked(self, number: int) -> int:
        faulty = any(fault.number == number for fault in self.faults)
        if type(number) is not int or not (0 <= number < self.games or faulty):
            raise Refusal.as_is(
                f"There is no game {number!r}. The {self.games:,} games count from 0."
            )
        return number

    def _score(self, bot: int | str) -> Score:
        for place, label in enumerate(self.schedule.labels):
            if bot in (place, label):
                return self.tally.scores[place]
        raise Refusal.as_is(
            f"There is no bot {bot!r}. Give a place from 0 to {self.schedule.seats - 1}, "
            f"or one of the names {', '.join(map(repr, self.schedule.labels))}."
        )


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def no_formula(text: str) -> str:
    """Text that a spreadsheet won't run as a formula, even where it splits lines at ";"."""
    return re.sub(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+@-])', "'", text)
