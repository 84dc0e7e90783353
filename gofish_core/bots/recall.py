"""What a good listener remembers about each hand, with no counting of cards."""

from typing import NamedTuple

from ..engine import Rule, View
from ..engine import events as ev

_TELLING = {ev.Asked, ev.Drew, ev.Booked}
_REVEALING = {ev.Showed, ev.Booked}


class Recollection(NamedTuple):
    holds: list[set[str]]  # for each seat, ranks that it is known to hold
    lacks: list[set[str]]  # and ranks that it is known not to


def recall(view: View) -> Recollection:
    holds: list[set[str]] = [set() for _ in view.hand_sizes]
    lacks: list[set[str]] = [set() for _ in view.hand_sizes]
    events = view.events
    for at, event in enumerate(events):
        if type(event) not in _TELLING:
            continue
        if type(event) is ev.Asked:
            wanted = event.wanted
            holds[event.player].add(wanted)
            lacks[event.player].discard(wanted)
            # Whatever the answer, the player who was asked is left with none.
            holds[event.target].discard(wanted)
            lacks[event.target].add(wanted)
        elif type(event) is ev.Drew:
            # A card that is shown, or goes straight into a book, is no secret.
            if at + 1 == len(events) or type(events[at + 1]) not in _REVEALING:
                lacks[event.player].clear()
        # With books of two, a dealt book may leave a third card behind.
        elif type(event) is ev.Booked and event.rule is not Rule.DEALT_BOOK:
            holds[event.player].discard(event.book)
            lacks[event.player].add(event.book)
    return Recollection(holds, lacks)
