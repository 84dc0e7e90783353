"""What went wrong in a game, told so that the bot's author can find it."""

import linecache
import sysconfig
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...engine import Game, Rule

Kind = Literal["error", "illegal", "stall", "timeout", "flood"]

Spot = tuple[str, int, str]  # a file, a line's number and its function

LONGEST_MESSAGE = 300
_LIBRARIES = (str(Path(__file__).parents[2]), sysconfig.get_path("stdlib"), "<frozen")


@dataclass(frozen=True)
class Fault:
    """The first game in which something went wrong in one way."""

    kind: Kind
    culprits: tuple[int, ...]  # places in the list of bots
    name: str
    message: str
    rule: Rule | None
    spot: Spot | None
    seed: int | str
    number: int
    position: str  # a saved game, which is small to keep and to send between processes
    count: int = 1

    @property
    def game(self) -> Game:
        """The table as the bot found it."""
        return Game.from_json(self.position)

    @property
    def line(self) -> str:
        """The author's line of code."""
        if self.spot is None:
            return ""
        file, number, function = self.spot
        code = linecache.getline(file, number).strip()
        return shortened(f"Line {number}, in {function}" + (f": {code}" if code else ""))

    @property
    def cause(self) -> tuple[object, ...]:
        """Faults with one cause are reported once."""
        return self.kind, self.culprits, self.rule, self.spot

    @property
    def where(self) -> str:
        more = f", and {self.count - 1:,} more like it" if self.count > 1 else ""
        return f"Seed {self.seed!r}, game {self.number}, after move {len(self.game.moves)}{more}."

    def __str__(self) -> str:
        rule = f"Rule: {self.rule.value.replace('_', ' ')}" if self.rule else ""
        lines = [f"{self.name} {self.message}", rule, self.line, self.where]
        return "\n  ".join(filter(None, lines))

    __repr__ = __str__


def described(error: BaseException) -> str:
    return shortened(traceback.format_exception_only(error)[-1].strip())


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_MESSAGE else text[:LONGEST_MESSAGE] + "…"


def spot_of(error: BaseException) -> Spot | None:
    """The last line of the author's own code that was running."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)]
    return (own[-1].filename, own[-1].lineno or 0, own[-1].name) if own else None
