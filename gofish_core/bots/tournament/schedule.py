"""Who sits where in each game. A game depends only on the seed and its number."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ...engine import Game, Refusal, Rules
from ...engine.rules import STANDARD
from ..guard import MOVE_SECONDS, Guard, guarding
from ..mistakes import BRIEF, BotFault
from ..thought import Bot
from .faults import Fault

Entries = Iterable[Bot | tuple[str, Bot]] | Mapping[str, Bot]

# Even blind asks at a table of six fail this often in a row less than once in a billion.
STALL_MOVES = 100


@dataclass(frozen=True)
class Schedule:
    bots: tuple[Bot, ...]
    labels: tuple[str, ...]
    seed: int | str
    rules: Rules
    move_seconds: float

    @classmethod
    def of(
        cls,
        bots: Entries,
        seed: int | str = 0,
        rules: Rules = STANDARD,
        move_seconds: float = MOVE_SECONDS,
    ) -> "Schedule":
        if isinstance(bots, str) or not isinstance(bots, Iterable):
            raise Refusal.as_is("Give a list with a bot for each seat, like [my_bot, bots.memory].")
        entries = [_named(entry) for entry in (bots.items() if isinstance(bots, Mapping) else bots)]
        if type(seed) not in (int, str):
            raise Refusal.as_is(f"The seed must be a whole number or text, not {seed!r}.")
        if not isinstance(rules, Rules):
            raise Refusal.as_is(f"The rules look like Rules(book_size=2), not like {rules!r}.")
        if type(move_seconds) not in (int, float) or not move_seconds > 0:
            raise Refusal.as_is(f"move_seconds must be a number above 0, not {move_seconds!r}.")
        Game.deal(len(entries), 0, rules)  # the engine refuses a table that can't be dealt
        labels = _distinct([name for name, _ in entries])
        return cls(tuple(bot for _, bot in entries), labels, seed, rules, move_seconds)

    @property
    def seats(self) -> int:
        return len(self.bots)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The places in the list that win together. Turning the table keeps a team as it is."""
        return self.rules.sides(self.seats)

    def seating(self, number: int) -> tuple[int, ...]:
        """For each seat, the place of its bot in the list."""
        return tuple((seat - number) % self.seats for seat in range(self.seats))

    def replay(self, number: int) -> Game:
        with guarding(self.bots, self.move_seconds) as guard:
            return self.play(number, guard)[0]

    def play(self, number: int, guard: Guard) -> tuple[Game, Fault | None]:
        """One game, as far as it goes."""
        game = Game.deal(self.seats, f"{self.seed}/deal {number // self.seats}", self.rules)
        bots = [self.bots[place] for place in self.seating(number)]
        rngs = [random.Random(f"{self.seed}/{number}/{seat}") for seat in range(self.seats)]
        random.seed(f"{self.seed}/{number}")  # for a bot that uses the module and not its rng
        idle = 0
        while (seat := game.turn) is not None:
            if idle == STALL_MOVES:
                message = f"stalled the game: {idle} moves in a row moved no card."
                stuck = [each for each, hand in enumerate(game.hands) if hand]
                return game, self._fault(number, game, BotFault("stall", message), stuck)
            try:
                after = guard.play(bots[seat], game, rngs[seat])
            except BotFault as fault:
                return game, self._fault(number, game, fault, [seat])
            idle = idle + 1 if after.hands == game.hands else 0
            game = after
        return game, None

    def _fault(self, number: int, game: Game, fault: BotFault, seats: Iterable[int]) -> Fault:
        seating = self.seating(number)
        culprits = tuple(sorted(seating[seat] for seat in seats))
        name = " and ".join(self.labels[place] for place in culprits)
        what = fault.message, fault.rule, fault.spot
        return Fault(fault.kind, culprits, name, *what, self.seed, number, game.to_json())


def _named(entry: object) -> tuple[str, Bot]:
    match entry:
        case (str(name), bot) if callable(bot):
            return " ".join(name.split()) or "bot", bot
        case bot if callable(bot):
            function = getattr(bot, "func", bot)  # a functools.partial has no name of its own
            return str(getattr(function, "__name__", type(function).__name__)).strip("<>"), bot
    raise Refusal.as_is(
        f"{BRIEF.repr(entry)} is not a bot. Give the function itself, like bots.memory, "
        "with no quotes around it and no brackets after it."
    )


def _distinct(names: list[str]) -> tuple[str, ...]:
    """Numbers the names that are used more than once."""
    uses = Counter(names)
    labels: list[str] = []
    for name in names:
        label, number = name, 0
        while uses[name] > 1 and (label in uses or label in labels):
            number += 1
            label = f"{name} {number}"
        labels.append(label)
    return tuple(labels)
