"""What went wrong in a game, told so that the bot's author can find it.

A fault's `kind` is one of these:

- `error`: The bot raises, or calls `exit`. The game is forfeited.
- `illegal`: It returns something that the engine refuses. The game is forfeited.
- `flood`: It prints over 20,000 characters in one move. The game is forfeited.
- `stall`: It holds cards while 100 moves in a row move no card. The game is unfinished.
- `timeout`: It takes longer than `move_seconds`. The tournament stops, and that deal is not
  counted.

Forfeited and unfinished games stay in the count, so breaking off a game never raises a bot's own
share. A forfeit is split among the bots that had no fault on that deal. Nobody wins an unfinished
game, so shares can add up to less than 100%.

Each cause is reported once, with its `count`, `message`, `rule`, `line`, `seed`, game `number`, and
the position as `game`.

The guard is no sandbox. It can't stop `os._exit`, or one endless call into C. Where there is no
alarm signal (Windows, a browser, or off the main thread) your bots are timed by tracing, which
slows them, and misses a bot that sleeps or waits for input. `check` and the table use the same
guard.
"""

from dataclasses import dataclass

from ...engine import Game, Rule
from ..mistakes import Kind, Spot, line_at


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
        return line_at(self.spot)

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
