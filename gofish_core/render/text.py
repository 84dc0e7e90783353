"""A game, a view or an event as plain text."""

from ..engine import Game, Rules, View
from ..engine.cards import spell
from ..engine.events import Event
from .narration import NAMES, Narrator
from .sight import EVERYTHING, Sight


def numbered(rules: Rules, players: int = len(NAMES)) -> Narrator:
    """For coders, players are their seat numbers."""
    return Narrator(rules, tuple(f"Seat {seat}" for seat in range(players)))


def sight_of(value: object) -> Sight:
    if isinstance(value, Game):
        return Sight.at(value, EVERYTHING, len(value.events))
    assert isinstance(value, View)
    return Sight.of(value)


def as_text(value: object) -> str:
    if isinstance(value, Event):
        return numbered(value.rules).latest([value])
    sight = sight_of(value)
    view = sight.view
    narrator = numbered(view.rules, view.players)
    lines = []
    for seat, name in enumerate(narrator.names):
        hand = sight.hands[seat]
        cards = " ".join("?" * view.hand_sizes[seat]) if hand is None else spell(hand)
        won = (", " if any(" " in it for it in view.books[seat]) else " ").join(view.books[seat])
        books = f"   {narrator.words['books']}: {won}" if won else ""
        lines.append(f"{name}: {cards or 'no cards'}{books}")
    if view.rules.deal != "all":
        top = f", {sight.ocean[0]} on top" if sight.ocean else ""
        lines.append(f"Ocean:  {view.ocean_size} card{'' if view.ocean_size == 1 else 's'}{top}")
    return "\n".join([*lines, narrator.latest(sight.events)])
