"""What the first game says at each moment, and which tap it waits for."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ...engine import Rule, View
from ...engine import events as ev
from ...render.narration import Narrator

CHILD = 0
PAUSE, LONG_PAUSE = 1500, 2600  # milliseconds; the page also waits for the voice


class Tap(Enum):
    ASK = auto()
    DRAW = auto()
    GIVE = auto()
    SAY_GO_FISH = auto()


class Beat(NamedTuple):
    caption: str = ""
    tap: Tap | None = None
    quote: str = ""  # the newest bubble, for the voice and for screen readers
    pause: int = PAUSE  # if it waits for no tap

    @property
    def told(self) -> bool:
        return bool(self.caption or self.quote)


class Storyteller(Narrator):
    """Calls the cards by their creatures, in as few words as will do."""

    def _line(self, name: str, rank: str = "") -> str:
        one, many = (rank and self.say(f"first_{it}.{rank}") for it in ("creature", "creatures"))
        return self.say(f"first_game.{name}", None, 1, creature=one, creatures=many)

    def _quote(self, event: ev.Event) -> str:
        match event:
            case ev.Asked(wanted=wanted):
                return self._line("any", wanted)
            case ev.HandedOver():
                return self._line("here")
            case ev.ToldToFish():
                return self.say("bubble.go_fish")
            case ev.Showed():
                return self._line("lucky")
        return ""

    def bubbles(self, events: Sequence[ev.Event]) -> dict[int, str]:
        speakers = super().bubbles(events)
        spoken = ev.Asked | ev.HandedOver | ev.ToldToFish | ev.Showed
        return {
            it.player: self._quote(it)
            for it in events
            if isinstance(it, spoken) and it.player in speakers
        }

    def beat(self, view: View) -> Beat:
        """`view` is the child's."""
        event, line = view.events[-1], self._line
        if view.waiting and view.turn == CHILD:
            prompts = {Rule.FIRST_TURN: "begin", Rule.GO_AGAIN: "ask_again"}
            return Beat(line(prompts.get(event.rule, "your_turn")), Tap.ASK)
        quote = self._quote(event)
        match event:
            case ev.Asked(_, target, wanted) if target == CHILD:
                if any(card.rank == wanted for card in view.hand):
                    return Beat(line("give"), Tap.GIVE, quote)
                return Beat(line("none"), Tap.SAY_GO_FISH, quote)
            case ev.ToldToFish(_, asker) if asker == CHILD:
                return Beat(line("draw"), Tap.DRAW, quote)
            case ev.TookTurn(player) if player == CHILD:
                return Beat(line("no_cards"), Tap.DRAW)
            case ev.TookTurn(rule=Rule.PASS_TURN):
                return Beat(line("their_turn"))
            case ev.Drew(card=None):
                return Beat(line("they_fish"))
            case ev.Drew(card=card) if card:
                return Beat(line("fished", card.rank))
            case ev.Showed():
                return Beat(line("wished"), quote=quote, pause=LONG_PAUSE)
            case ev.Booked(player, book):
                return Beat(
                    line("book" if player == CHILD else "their_book", book), pause=LONG_PAUSE
                )
            case ev.Ended():
                return Beat(line("won"), pause=0)
        return Beat(quote=quote)
