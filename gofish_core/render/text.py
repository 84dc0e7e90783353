"""A table as plain text."""

from collections.abc import Iterable

from ..engine import Rules
from ..engine.card_names import card_name
from ..locale import gettext, ngettext
from .narration import NAMES, Narrator
from .sight import Sight


def numbered(rules: Rules, players: int = len(NAMES)) -> Narrator:
    """For coders, players are their seat numbers."""
    return Narrator(rules, tuple(f"Seat {seat}" for seat in range(players)))


def table_text(sight: Sight, narrator: Narrator) -> str:
    view = sight.view
    name_of = repr if narrator.look.home_made else card_name
    lines, nothing = [], gettext("no cards")
    for seat, name in enumerate(narrator.shown):
        hand = sight.hands[seat]
        cards = _in_a_row("?" * view.hand_sizes[seat] if hand is None else map(name_of, hand))
        won = _in_a_row(map(narrator.look.label, view.books[seat]))
        books = f"   {narrator.words['books']}: {won}" if won else ""
        lines.append(f"{name}: {cards or nothing}{books}")
    if view.rules.deal != "all":
        left = ngettext("{count} card", "{count} cards", view.ocean_size)
        if sight.ocean:
            left = gettext("{cards}, {card} on top", cards=left, card=name_of(sight.ocean[0]))
        lines.append(gettext("Ocean:  {cards}", cards=left))
    return "\n".join(lines)


def _in_a_row(names: Iterable[str]) -> str:
    listed = list(names)
    return (", " if any(" " in it for it in listed) else " ").join(listed)
