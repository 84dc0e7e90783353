"""A table as plain text."""

from collections.abc import Iterable

from ..engine import Rules
from .narration import NAMES, Narrator
from .sight import Sight


def numbered(rules: Rules, players: int = len(NAMES)) -> Narrator:
    """For coders, players are their seat numbers."""
    return Narrator(rules, tuple(f"Seat {seat}" for seat in range(players)))


def table_text(sight: Sight, narrator: Narrator) -> str:
    view = sight.view
    lines = []
    for seat, name in enumerate(narrator.names):
        hand = sight.hands[seat]
        cards = _in_a_row("?" * view.hand_sizes[seat] if hand is None else map(repr, hand))
        won = _in_a_row(view.books[seat])
        books = f"   {narrator.words['books']}: {won}" if won else ""
        lines.append(f"{name}: {cards or 'no cards'}{books}")
    if view.rules.deal != "all":
        top = f", {sight.ocean[0]} on top" if sight.ocean else ""
        lines.append(f"Ocean:  {view.ocean_size} card{'' if view.ocean_size == 1 else 's'}{top}")
    return "\n".join(lines)


def _in_a_row(names: Iterable[str]) -> str:
    listed = list(names)
    return (", " if any(" " in it for it in listed) else " ").join(listed)
