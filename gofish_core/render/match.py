"""A deal that is part of a match: its end names the match's winners, once there are any."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine import Game, Match
from .narration import Narrator


@dataclass(frozen=True)
class MatchNarrator(Narrator):
    winners: tuple[int, ...] = ()  # of the match
    best: int = 0

    def result(self, key: str, winners: Sequence[int], books: int) -> str:
        what = "match" if self.winners else "deal"
        if self.winners:
            winners, books = self.winners, self.best
        sides = len(set(map(self.family.side, winners)))
        return super().result(f"match.{what}_{'win' if sides == 1 else 'tie'}", winners, books)


def in_match(narrator: Narrator, match: Match, game: Game) -> Narrator:
    if match.deals == 1 or not game.over:
        return narrator
    after = match.after(game)
    voice = narrator.rules, narrator.names, narrator.wording, narrator.known_as
    return MatchNarrator(*voice, winners=after.winners, best=max(after.totals))
