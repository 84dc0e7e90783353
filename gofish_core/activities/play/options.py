"""How a table is shown and told. None of it changes the game."""

from dataclasses import dataclass, replace

from ...engine import events as ev
from ..activity import Part, one_of
from ..players import PACES


@dataclass(frozen=True)
class Options(Part):
    pace: str
    wording: str
    aloud: bool = False  # a link may ask for the voice, until it is switched off on the device

    def on_pace(self, value: str) -> "Options":
        return replace(self, pace=one_of(value, PACES, "pace"))

    def time_for(self, event: ev.Event | None, seat: int | None) -> int:
        """Milliseconds that an event stays up, for the player in this seat."""
        beat = PACES[self.pace][1]
        if isinstance(event, ev.TookTurn):
            return beat // 2
        if isinstance(event, ev.Claimed | ev.Settled):
            return beat * 3
        own_draw = isinstance(event, ev.Drew) and event.player == seat
        return beat * 3 // 2 if own_draw or isinstance(event, ev.Booked) else beat
