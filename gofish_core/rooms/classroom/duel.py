"""The class plays one seat against a bot, and votes on each ask."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

from markupsafe import Markup

from ...bots.cast import CAST
from ...engine import Ask, Refusal, Rules, View
from ...engine.events import Asked, TookTurn
from ...engine.rules import STANDARD
from ...locale import worded
from ...locale.direction import capitalised
from ...render.narration import YOU, Narrator
from ...render.sight import Sight
from ...render.table import table_html
from ...render.templating import render
from ..room import HOST
from ..shared_game import Seat, SharedGame
from .last_ask import LastAsk
from .polls import Answer, Poll
from .texts import in_every_language

CLASS, BOT = 0, 1
LENGTHS = {"short": Rules("2 3 4 5 6 7 8", hand_size=5), "full": STANDARD}
STORY_LINES = 6


@dataclass(frozen=True)
class Duel:
    shared_game: SharedGame
    last_vote: Poll | None = None

    @classmethod
    def against(cls, bot: str, rules: Rules) -> Self:
        seats = Seat("The class", HOST), Seat(CAST[bot].title, None, bot)
        return cls(SharedGame.dealt(rules, seats))

    @cached_property
    def view(self) -> View:
        return self.shared_game.game.view(CLASS)

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.view.rules, (YOU, self.shared_game.seats[BOT].name))

    @cached_property
    def key(self) -> str:
        """The key of the vote that is due, if one is."""
        due = self.view.turn == CLASS and not self.view.over
        return f"{self.shared_game.luck} {len(self.shared_game.game.moves)}" if due else ""

    @property
    def poll(self) -> Poll:
        move = len(self.shared_game.game.moves) + 1
        return Poll(
            in_every_language(lambda: self.narrator.say("class.which_ask", BOT)),
            tuple(in_every_language(partial(self._label, ask)) for ask in self.view.legal_asks()),
            in_every_language(lambda: self.narrator.say("class.duel_move", BOT, move=move)),
        )

    def _label(self, ask: Ask) -> str:
        return capitalised(self.view.rules.asking.name(ask.wanted))

    def decided(self, vote: Poll) -> Self:
        """After the ask with most votes. A tie goes to the one that is listed first."""
        tally = vote.tally
        if not vote.answered and len(tally) > 1:
            raise Refusal("Nobody has voted yet.")
        chosen = tally.index(max(tally))
        key = "class.tied" if tally.count(max(tally)) > 1 else "class.chose"
        ask, name = self.view.legal_asks()[chosen], self.view.rules.asking.name
        verdict = in_every_language(lambda: self.narrator.say(key, wanted=name(ask.wanted)))
        return replace(
            self,
            shared_game=self.shared_game.played(HOST, ask),
            last_vote=vote.closed(Answer((chosen,), verdict)).public,
        )

    @cached_property
    def last_ask(self) -> LastAsk | None:
        return LastAsk.of(self.view)

    @worded
    def stage(self) -> Markup:
        """The table from the class's seat, and what has happened since its last ask."""
        events = self.view.events
        asks = (at for at, it in enumerate(events) if isinstance(it, Asked) and it.player == CLASS)
        since = range(max(asks, default=len(events) - 1), len(events))
        told = [at for at in since if not isinstance(events[at], TookTurn)] or since
        return render(
            "classroom/duel",
            table=table_html(Sight.of(self.view), self.narrator),
            story=[(at, self.narrator.event(events, at)) for at in told[-STORY_LINES:]],
        )

    @worded
    def status(self) -> str:
        """What to say while there is no vote."""
        if self.view.over:
            return self.narrator.latest(self.view.events)
        return self.narrator.say("class.bot_plays", BOT)

    @cached_property
    def data(self) -> list[Any]:
        return [self.shared_game.to_data(), self.last_vote and self.last_vote.data]

    @classmethod
    def from_data(cls, data: list[Any]) -> Self:
        shared_game, vote = data
        return cls(SharedGame.from_data(shared_game), vote and Poll.from_data(vote))
