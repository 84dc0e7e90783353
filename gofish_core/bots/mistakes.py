"""What a bot did wrong on one move, told so that its author can find it."""

import linecache
import reprlib
import sysconfig
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..engine import Refusal, Rule

Kind = Literal["error", "illegal", "stall", "timeout", "flood"]

Spot = tuple[str, int, str]  # a file, a line's number and its function

LONGEST_MESSAGE = 300
_LIBRARIES = (str(Path(__file__).parents[1]), sysconfig.get_path("stdlib"), "<frozen")

BRIEF = reprlib.Repr()
BRIEF.maxother = 60


@dataclass(eq=False)
class BotFault(Refusal):
    """A bot raised, never returned or broke a rule. `__cause__` is the error behind it."""

    kind: Kind
    message: str  # what it did, to follow its name
    spot: Spot | None = None
    rule: Rule | None = None
    move: object = None  # what it returned, if that was illegal
    name: str = "The bot"
    printed: str = ""

    @property
    def line(self) -> str:
        return line_at(self.spot)

    def __str__(self) -> str:
        return "\n".join(filter(None, [f"{self.name} {self.message}", self.line]))


def line_at(spot: Spot | None) -> str:
    """The author's line of code."""
    if spot is None:
        return ""
    file, number, function = spot
    code = linecache.getline(file, number).strip()
    return shortened(f"Line {number}, in {function}" + (f": {code}" if code else ""))


def described(error: BaseException) -> str:
    return shortened(traceback.format_exception_only(error)[-1].strip())


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_MESSAGE else text[:LONGEST_MESSAGE] + "…"


def is_authors(file: str) -> bool:
    return not file.startswith(_LIBRARIES)


def spot_of(error: BaseException) -> Spot | None:
    """The last line of the author's own code that was running."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if is_authors(frame.filename)]
    return (own[-1].filename, own[-1].lineno or 0, own[-1].name) if own else None
