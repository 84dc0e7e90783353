"""Which sound a moment makes. It depends on the kind of event, so never on a hidden card."""

from collections.abc import Collection

from ..engine import events as ev
from .sight import Sight

_SOUNDS: dict[type[ev.Event], str] = {
    ev.Dealt: "card",
    ev.Drew: "card",
    ev.ToldToFish: "splash",
    ev.HandedOver: "catch",
    ev.Showed: "catch",
    ev.Booked: "book",
    ev.Settled: "book",
}


def sound_of(sight: Sight, winners: Collection[int]) -> str:
    """The name of a tune in tunes.js, or "". An onlooker shares in whoever's win it is."""
    if sight.last is None:
        return ""
    if isinstance(sight.last, ev.Ended):
        return "win" if sight.view.seat in (None, *winners) else "end"
    return _SOUNDS.get(type(sight.last), "")
