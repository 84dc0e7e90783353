"""The kinds of step that a lesson is written in. Each holds a real position for the engine."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import ClassVar, TypeVar

from ..engine import Ask, Game, ImpossibleGame
from ..engine.events import Asked, Event
from ..render.narration import NAMES, Narrator
from ..render.sight import EVERYTHING, SPECTATOR, Viewer
from .timeline import Timeline

# A number of events from the very start, or a kind of event: just after the first such.
Mark = int | type[Event] | None
Words = str | Callable[[Game], str]
Kind = TypeVar("Kind", bound=Event)


def spoken(words: Words, game: Game) -> str:
    return words if isinstance(words, str) else words(game)


def latest(game: Game, kind: type[Kind]) -> Kind | None:
    """The first event of this kind that the last ask led to, if there was one."""
    since = game.events[_last_ask(game) :]
    return next((event for event in since if isinstance(event, kind)), None)


def last_answer(game: Game) -> str:
    """How the last ask was answered: "Bo hands you two 7s.", for example."""
    return Narrator(game.rules, NAMES[: game.players]).event(game.events, _last_ask(game) + 1)


def _last_ask(game: Game) -> int:
    if not game.moves:
        raise ImpossibleGame("Nobody has asked yet in this game.")
    return max(index for index, event in enumerate(game.events) if isinstance(event, Asked))


@dataclass(frozen=True)
class Step:
    """`text` is shown over `position`; the learner sits in seat 0."""

    kind: ClassVar[str]

    text: str
    position: Game
    moves: Sequence[Ask] = ()
    _: KW_ONLY
    start: Mark = None  # by default, just before `moves`
    stop: Mark = None  # by default, after them
    seen_by: Viewer = 0

    def __post_init__(self) -> None:
        if self.seen_by not in (*range(self.position.players), SPECTATOR, EVERYTHING):
            raise ImpossibleGame(f"“{self.text}”: seen_by is a seat, 'spectator' or 'everything'.")
        if self.first > self.last:
            raise ImpossibleGame(f"“{self.text}”: the step stops before it starts.")

    @cached_property
    def game(self) -> Game:
        return self.position.play(*self.moves)

    @cached_property
    def first(self) -> int:
        return self._find(self.start, len(self.position.events))

    @cached_property
    def last(self) -> int:
        return self._find(self.stop, len(self.game.events))

    def opening(self) -> Timeline:
        return Timeline(self.game, self.first, self.last)

    def _find(self, mark: Mark, default: int) -> int:
        events = self.game.events
        if mark is None:
            return default
        if isinstance(mark, int):
            if 0 <= mark <= len(events):
                return mark
            raise ImpossibleGame(f"“{self.text}”: this game has only {len(events)} events.")
        for index in range(len(self.position.events) if self.moves else 0, len(events)):
            if isinstance(events[index], mark):
                return index + 1
        raise ImpossibleGame(f"“{self.text}”: no {mark.__name__} event happens in this step.")


@dataclass(frozen=True)
class Watch(Step):
    """Each press of Next shows one event of `moves`."""

    kind = "Watch"


@dataclass(frozen=True, kw_only=True)
class Predict(Step):
    """The learner bets on what will happen, then watches `moves`."""

    kind = "Predict"

    choices: Mapping[str, str]  # each label, and the reply it gets
    answer: Callable[[Game], object]  # reads the right label (or a set of them) off the game

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.right or not self.right <= set(self.choices):
            raise ImpossibleGame(
                f"“{self.text}”: the answer is {sorted(self.right)}, which is not a choice."
            )

    @cached_property
    def right(self) -> set[str]:
        answer = self.answer(self.game)
        return set(map(str, answer if isinstance(answer, set | frozenset) else [answer]))

    def opening(self) -> Timeline:
        return Timeline(self.game, self.first, self.first)


@dataclass(frozen=True, kw_only=True)
class Do(Step):
    """The learner asks, up to `asks` times, and wins with any line of play that passes `won`."""

    kind = "Your turn"

    won: Callable[[Game], bool]
    praise: Words
    why_not: Words
    asks: int = 1
    guide: Ask | None = None  # arrows point out this move
    other_ranks: bool = False  # also offer ranks that the learner doesn't hold

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.game.turn != 0:
            raise ImpossibleGame(f"“{self.text}”: it must be the turn of seat 0, the learner.")

    def verdict(self, game: Game) -> bool | None:
        """Whether the learner's line of play won, or None while it still may."""
        made = len(game.moves) - len(self.game.moves)
        if made > 0 and self.won(game):
            return True
        return False if made >= self.asks or game.turn != 0 else None


@dataclass(frozen=True, kw_only=True)
class DealOut(Step):
    """The learner deals the cards from `start` to `stop`, by tapping who gets each one."""

    kind = "Your turn"

    praise: Words


@dataclass(frozen=True, kw_only=True)
class Explore(Step):
    """Buttons swap `position` for other games."""

    kind = "Try it"

    games: Mapping[str, Game]
    caption: Words = ""

    def showing(self, label: str) -> Timeline:
        step = Watch(self.text, self.games[label], start=self.start, stop=self.stop)
        return step.opening()
