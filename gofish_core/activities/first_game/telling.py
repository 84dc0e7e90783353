"""What a small child's table says at each moment, and which tap it waits for."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from ...engine import Cards, Rule, View
from ...engine import events as ev
from ...render.looks import Look, look_of
from ...render.narration import YOU, Narrator, last_ask, listed


class Tap(Enum):
    ASK = auto()
    DRAW = auto()
    GIVE = auto()
    SAY_GO_FISH = auto()
    SHOW = auto()  # a lucky draw
    LAY = auto()  # a book
    LISTEN = auto()  # to the answer, when one bot asks another


class Pause(NamedTuple):
    """In milliseconds. Those between two taps never add up to six seconds."""

    usual: int = 0
    longest: int = 0  # while the voice is still speaking


SILENT = Pause(500, 500)
FEW_WORDS = Pause(1000, 1300)
SHORT_LINE = Pause(1200, 1900)
LINE = Pause(1300, 2300)
CHEER = Pause(1700, 3000)


class Beat(NamedTuple):
    """It waits for a tap, or for a pause. With neither it is passed over, or is the end."""

    caption: str = ""
    quote: str = ""  # the newest bubble, for the voice and for screen readers
    tap: Tap | None = None
    cards: Cards = ()  # the ones to tap
    pause: Pause | None = None


class Storyteller(Narrator):
    """Calls the cards by their creatures, in as few words as will do."""

    @cached_property
    def look(self) -> Look:
        return look_of(self.rules, young=True)

    def line(self, name: str, other: int | None = None, rank: str = "", **facts: object) -> str:
        if rank and self.look.creatures:
            one, many = (self.say(f"first_{it}.{rank}") for it in ("creature", "creatures"))
            facts |= {"creature": one, "creatures": many}
        elif rank:
            one = self.rules.pack.one(rank)
            facts |= {"creature": one, "creatures": self.rules.pack.many(rank)}
        return self.say(f"first_game.{name}", None, other, **facts)

    def _quote(self, event: ev.Event) -> str:
        match event:
            case ev.Asked(_, target, wanted):
                is_clear = len(self.names) == 2 or self.names[target] == YOU
                return self.line("any" if is_clear else "any_of", target, wanted)
            case ev.HandedOver():
                return self.line("here")
            case ev.ToldToFish():
                return self.say("bubble.go_fish")
            case ev.Showed():
                return self.line("lucky")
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
        if view.turn is None:
            return Beat(self._result(view)) if view.over else Beat()
        quote = self._quote(view.events[-1])
        return (self._tap(view) or self._pause(view))._replace(quote=quote)

    def _tap(self, view: View) -> Beat | None:
        event, child, line = view.events[-1], view.seat, self.line
        if view.waiting and view.turn == child:
            again = event.rule is Rule.GO_AGAIN
            return Beat(line("ask_again" if again else "your_turn"), tap=Tap.ASK)
        match event:
            case ev.Asked(player, target, wanted) if target == child:
                if cards := view.rules.asking.given(view.hand, wanted):
                    return Beat(line("give", player), tap=Tap.GIVE, cards=cards)
                return Beat(line("none", player), tap=Tap.SAY_GO_FISH)
            case ev.Asked(player, target) if player != child:
                return Beat(line("listen", target), tap=Tap.LISTEN)
            case ev.ToldToFish(_, asker) if asker == child and view.ocean_size:
                return Beat(line("draw"), tap=Tap.DRAW)
            case ev.TookTurn(player) if player == child:
                return Beat(line("no_cards"), tap=Tap.DRAW)
            case ev.Drew(_, card, Rule.GO_FISH) if card:
                ask = last_ask(view.events, len(view.events) - 1)
                if ask and ask.wanted == card.rank:
                    return Beat(line("wished"), tap=Tap.SHOW, cards=(card,))
        for card in view.hand:
            if book := view.rules.pack.book_in(view.hand, card.rank):
                return Beat(line("lay"), tap=Tap.LAY, cards=book)
        return None

    def _pause(self, view: View) -> Beat:
        child, line = view.seat, self.line
        match view.events[-1]:
            case ev.Asked():
                return Beat(pause=LINE)
            case ev.HandedOver() | ev.ToldToFish() | ev.Showed():
                return Beat(pause=FEW_WORDS)
            case ev.FoundOceanEmpty(player) if player == child:
                return Beat(line("empty"), pause=SHORT_LINE)
            case ev.Drew(card=card) if card:
                return Beat(line("fished", rank=card.rank), pause=LINE)
            case ev.Drew():
                return Beat(pause=SILENT)
            case ev.Booked(player) if player != child:
                return Beat(line("their_book", player), pause=SHORT_LINE)
            case ev.Booked(_, _, cards) if self.look.shows_sum:
                first, second = (self.look.wanted(card.rank) for card in cards)
                return Beat(line("ten", first=first, second=second), pause=CHEER)
            case ev.Booked(_, book, cards):
                return Beat(line("pair" if len(cards) == 2 else "book", rank=book), pause=CHEER)
        return Beat()

    def _result(self, view: View) -> str:
        others = [seat for seat in view.winners if seat != view.seat]
        if view.seat in view.winners:
            return self.line("tied" if others else "won")
        if len(others) == 1:
            return self.line("lost", others[0])
        return self.line("lost_to_both", players=listed([self.shown[it] for it in others]))
