"""Steps about the ask that wasn't made. Their cases are the other player's secret draws.

They take a two-player position in which the draws that fit are equally likely, and decide `rank`.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from markupsafe import Markup

from ...bots import Bot
from ...deduction.stories import Story, replayed, stories
from ...engine import Ask, Cards, ImpossibleGame, Move, View
from ...locale import gettext
from ...locale.late import late
from ...render.narration import Narrator
from .counting import Tile, other_seat, tiles_html
from .learner import Learner
from .odds_steps import CrossOut, Sample

PATIENCE = 1000  # games in a row in which the bot may ask differently

Habit = Callable[[View], Collection[Ask]]  # the asks that a player might make
Turn = tuple[View, Move]


def draws(view: View, rank: str) -> list[Cards]:
    """Each run of secret draws that fits, in order, with like ones together."""
    ways = Counter(story.drawn for story in stories(view))
    dealt = {card.rank for story in stories(view) for card in story.dealt}
    if len(set(ways.values())) > 1 or rank in dealt:
        raise ImpossibleGame.as_is(
            f"Here the draws alone don't decide the chance of {rank}. Use Cases and CrossOut."
        )
    return sorted(ways, key=lambda drawn: list(map(view.rules.deck.index, drawn)))


def turns(view: View, story: Story) -> list[Turn]:
    """What the other player saw before each of their asks, if the story is true, and the ask."""
    game, other = replayed(view, story), other_seat(view)
    before = [game.rewind(moves).view(other) for moves in range(len(game.moves))]
    return [(seen, ask) for seen, ask in zip(before, game.moves, strict=True) if seen.turn == other]


def _draws_html(
    view: View, narrator: Narrator, tiles: Sequence[Tile], rank: str, tappable: bool = False
) -> Markup:
    heading = narrator.say("stage.drew", other_seat(view))
    ways = [Story((), tile.dealt) for tile in tiles if not tile.crossed]
    return tiles_html(view, narrator, tiles, rank, tappable, heading=heading, ways=ways)


@dataclass(frozen=True)
class Draws:
    """A step's picture: every way that the other player's secret draws could have gone."""

    rank: str  # counted once the step's question is answered

    def html(self, opening: View, view: View, narrator: Narrator, revealed: bool) -> Markup:
        tiles = [Tile(drawn) for drawn in draws(opening, self.rank)]
        return _draws_html(opening, narrator, tiles, self.rank if revealed else "")


@dataclass(frozen=True, kw_only=True)
class Unasked(CrossOut):
    """The learner crosses out the draws after which the other player would have asked otherwise."""

    habit: Habit

    def __post_init__(self) -> None:
        super().__post_init__()
        if all(self.solution):
            raise self.flaw("a player with this habit would never have made these asks.")

    @cached_property
    def hands(self) -> list[Cards]:
        return draws(self.now, self.rank)

    @cached_property
    def left(self) -> list[Story]:
        """The stories in which the habit allows every ask that was made."""
        return [
            story
            for story in stories(self.now)
            if all(ask in self.habit(seen) for seen, ask in turns(self.now, story))
        ]

    @cached_property
    def solution(self) -> tuple[int, ...]:
        left = {story.drawn for story in self.left}
        return tuple(int(drawn not in left) for drawn in self.hands)

    def stage(self, lesson: Learner) -> Markup:
        asking = lesson.unanswered
        rank = "" if asking else self.rank
        return _draws_html(self.now, lesson.narrator, self.tiles(lesson), rank, asking)


def _batch(count: int) -> str:
    return late(lambda: gettext("Play {count:,}", count=count))


@dataclass(frozen=True, kw_only=True)
class Rerun(Sample):
    """As `Sample`, but `bot` plays each deal, which is kept only if it makes the same asks."""

    batches = {_batch(count): count for count in (1, 100, 1000)}  # noqa: RUF012

    bot: Bot

    def dealt(self, rng: Random) -> Iterator[tuple[str, ...]]:
        # The engine plays a deck the same way every time, so only the bot's choices are made anew.
        deals = [(story, turns(self.now, story)) for story in stories(self.now)]
        while True:
            tries = (rng.choice(deals) for _ in range(PATIENCE))
            alike = (
                story
                for story, its_turns in tries
                if all(self.bot(seen, rng) == ask for seen, ask in its_turns)
            )
            story = next(alike, None)
            if story is None:
                raise self.flaw("this bot never makes these asks.")
            yield tuple(card.rank for card in story.dealt + story.drawn)
