"""One seeded tournament for a lesson, played only as far as anyone has watched.

A `Trial` is a seeded tournament of one named bot against copies of another, such as
`Trial({"Listener": tips.listens, "Guesser": bots.random}, players=2, games=1000, seed=0)`. `tips`
has the bots that `09_strategy` tests, and `rules` changes the game. These steps take one as
`trial`, after their text:

- `Experiment`: The learner bets, watches the share of wins and its 95% interval grow, stops, and
  runs more. `setup` says who plays whom. `bets` gives labels for an interval above, below and
  across an even share. `ideas` lists those of `bots.coaching.IDEAS` that are on trial, to draw.
- `TenGames`: The same, with a two-player run cut into runs of ten, each drawn as a dot by its
  score. It takes `setup` too.
- `Example`: The learner steps through an ask from the run, in the tested bot's seat. `tell` gives a
  sentence for a telling moment (`game`, `view`, `ask`, `later`), or `None`. `asks` is how many to
  play through. It takes `topic="given"`, with `tab="Knowledge"`.

`Experiment` and `TenGames` take `class_trials`, as `Sample` does: see docs/lessons.md.

Runs have these limits:

- A run is played in the page's process, 0.15 s or one deal at a time. "Run more" goes up to twice
  `games`, and never past 2,000.
- A bet is settled only by a full run. Until then, `question.right` is empty.
- A link keeps the bet but never starts a run. After a reload under Voila, Run plays the same games
  again.
- `Example` searches the first 60 deals when its step first opens, so with a slow bot look for
  something common.
"""

import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ...bots import Bot
from ...bots.tournament import VISITOR_GAMES, Result, Schedule
from ...engine import Game, ImpossibleGame, Rules, View
from ...engine.history import PastAsk
from ...engine.rules import STANDARD
from ...locale.late import late
from ...locale.notebooks import looked_up

SLICE = 0.15  # seconds of play between redraws, which is also how long a click may wait
SEARCHED = 60  # deals to look through for an example


class Moment(NamedTuple):
    """An ask by the bot on trial, which sits in seat 0."""

    game: Game  # just before the ask
    ask: PastAsk
    later: list[PastAsk]  # everyone's asks after it

    @property
    def view(self) -> View:
        return self.game.view(0)


def _label(name: str, numbered: str) -> str:
    """Copies of a bot have a number after the notebook's name for it."""
    return late(lambda: numbered.replace(name, looked_up(name), 1), numbered)


class Trial:
    """The first of two named bots plays copies of the second: `games` games, or up to double."""

    def __init__(
        self,
        bots: Mapping[str, Bot],
        players: int = 2,
        games: int = 1000,
        seed: int = 0,
        rules: Rules = STANDARD,
    ) -> None:
        if len(bots) != 2:
            raise ImpossibleGame.as_is(
                "A trial takes two named bots: the one on trial, then its rival."
            )
        tested, rival = bots.items()
        entries = [tested, *[rival] * (players - 1)]
        schedule = Schedule.of(entries, seed, rules)
        labels = map(_label, [name for name, _ in entries], schedule.labels)
        self.schedule = replace(schedule, labels=tuple(labels))
        if not players <= games <= VISITOR_GAMES:
            raise ImpossibleGame.as_is(
                f"A trial has {players} to {VISITOR_GAMES:,} games, not {games}."
            )
        self.players = players
        self.deals = games // players
        self.most_deals = min(2 * self.deals, VISITOR_GAMES // players)
        self.results = [Result.before(self.schedule)]  # after no deals, one deal, and so on
        self._replay = cache(self.schedule.replay)

    @property
    def played(self) -> int:
        return len(self.results) - 1

    def play_towards(self, deals: int) -> int:
        """Play for one slice of time. Gives how many of these deals have been played."""
        stop = time.monotonic() + SLICE
        while self.played < deals and not self.results[-1].tally.halted:
            self.results.append(self.results[-1].more(1))
            if time.monotonic() > stop:
                break
        return min(deals, self.played)

    def moments(self) -> Iterator[tuple[int, Game, Moment]]:
        """Each ask from seat 0 in the first games that the bot plays there, with its game."""
        for number in range(0, min(self.deals, SEARCHED) * self.players, self.players):
            whole = self._replay(number)
            game, asks = whole.rewind(0), whole.view(None).history
            for at, ask in enumerate(asks):
                if ask.asker == 0:
                    yield number, whole, Moment(game, ask, asks[at + 1 :])
                game = game.play(whole.moves[at])
