"""A match: several deals, with the books added up."""

from dataclasses import dataclass

from .deal import Seed
from .errors import ImpossibleGame
from .game import Game
from .referee import leaders

MAX_DEALS = 12


@dataclass(frozen=True)
class Match:
    deals: int = 1
    finished: tuple[Game, ...] = ()

    def __post_init__(self) -> None:
        if type(self.deals) is not int or not 1 <= self.deals <= MAX_DEALS:
            raise ImpossibleGame("A match has 1 to {limit} deals.", limit=MAX_DEALS)
        if len(self.finished) > self.deals:
            raise ImpossibleGame("This match has only {count} deals.", count=self.deals)
        if not all(game.over for game in self.finished):
            raise ImpossibleGame("A deal must be played to its end before the next one.")
        if len({game.players for game in self.finished}) > 1:
            raise ImpossibleGame("Every deal of a match must have the same number of players.")

    def after(self, game: Game) -> "Match":
        return Match(self.deals, (*self.finished, game))

    @property
    def over(self) -> bool:
        return len(self.finished) == self.deals

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*(game.scores for game in self.finished), strict=True)))

    @property
    def winners(self) -> tuple[int, ...]:
        return leaders(self.totals) if self.over else ()

    def next_deal(self, seed: Seed = None) -> Game:
        """The start moves one seat to the left each deal."""
        if self.over:
            raise ImpossibleGame("This match is over. Start a new one.")
        if not self.finished:
            raise ImpossibleGame("Play the first deal of this match before the next one.")
        last = self.finished[-1]
        return Game.deal(last.players, seed, last.rules, (last.start.first + 1) % last.players)
