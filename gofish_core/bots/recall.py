"""What a good listener remembers about each hand, with no counting of cards."""

from typing import NamedTuple

from ..engine import View
from ..engine import events as ev


class Recollection(NamedTuple):
    holds: list[set[str]]  # for each seat, ranks that it is known to hold
    lacks: list[set[str]]  # and ranks that it is known not to


def recall(view: View) -> Recollection:
    holds: list[set[str]] = [set() for _ in view.hand_sizes]
    lacks: list[set[str]] = [set() for _ in view.hand_sizes]
    for event in view.events:
        if type(event) is ev.Asked:
            wanted = event.wanted
            holds[event.player].add(wanted)
            lacks[event.player].discard(wanted)
            # Whatever the answer, the player who was asked is left with none.
            holds[event.target].discard(wanted)
            lacks[event.target].add(wanted)
        elif type(event) is ev.Drew:
            lacks[event.player].clear()
        elif type(event) is ev.Booked:
            holds[event.player].discard(event.book)
            lacks[event.player].add(event.book)
    return Recollection(holds, lacks)
