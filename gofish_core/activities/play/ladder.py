"""The bots to beat, and what a finished game earns."""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine import View
from ...render.families import family_of
from ..players import PERSON
from .snapshot import Snapshot

# Weakest first: with two players each beats all those before it (benchmarks/README.md).
LADDER = ("random", "forgetful", "likeliest", "memory", "expert")
# The top rung. Skill shows most at a table of four, against bots that listen.
FOUR = "four"
FOUR_BOTS = ("memory",) * 3
_RUNGS = (*LADDER, FOUR)
_AT_LEAST_AS_STRONG = LADDER[LADDER.index(FOUR_BOTS[0]) :]


class Spoils(NamedTuple):
    """What the people at this device have from a deal that has ended."""

    beaten: Sequence[str] = ()  # rungs, lowest first
    views: Sequence[View] = ()  # whose books go to the pond

    @property
    def next_rung(self) -> str | None:
        above = _RUNGS[_RUNGS.index(self.beaten[-1]) + 1 :] if self.beaten else ()
        return above[0] if above else None


def spoils(table: Snapshot) -> Spoils:
    """A rung needs an outright win, of the whole match, by someone playing alone."""
    game, side = table.line.game, family_of(table.line.game.rules).side
    kinds = [kind for _, kind in table.players]
    people = [seat for seat, kind in enumerate(kinds) if kind == PERSON]
    winners = table.match.after(game).winners if table.match.deals > 1 else game.winners
    won = len(people) == 1 and set(map(side, winners)) == {side(people[0])}
    losers = [kind for seat, kind in enumerate(kinds) if won and seat not in winners]
    beaten = [bot for bot in LADDER if bot in losers]
    if sum(kind in _AT_LEAST_AS_STRONG for kind in losers) >= len(FOUR_BOTS):
        beaten.append(FOUR)
    return Spoils(beaten, [game.view(seat) for seat in people])
