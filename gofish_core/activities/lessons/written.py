"""Reads a step's options as an author may write them: any letter case, one item or several."""

from collections.abc import Collection, Iterable, Mapping

from ...engine.notation import plain
from ...render.narration import NAMES

Label = str | int
Seat = int | str  # a number, or a name such as "Bo"

_BOOLEANS = {True: "yes", False: "no"}


def matching(written: object, allowed: Collection[str]) -> str | None:
    """The one allowed text that was meant, if there is one."""
    if str(written) in allowed:
        return str(written)
    meant = {plain(str(written))}
    if isinstance(written, bool):
        meant.add(_BOOLEANS[written])
    elif isinstance(written, float) and written.is_integer():
        meant.add(str(int(written)))
    alike = [text for text in allowed if plain(text) in meant]
    return alike[0] if len(alike) == 1 else None


def seat_of(written: object, players: int) -> int | None:
    """The seat with this number or name, if the table has one."""
    numbers = [str(seat) for seat in range(players)]
    for names in (numbers, list(NAMES[:players])):
        if name := matching(written, names):
            return names.index(name)
    return None


def replies_by_label(choices: Mapping[Label, str] | Iterable[Label]) -> dict[str, str]:
    """A plain list of labels has no replies of its own. A set has no order, so it is sorted."""
    if isinstance(choices, Mapping):
        return {str(label): reply for label, reply in choices.items()}
    labels = map(str, choices)
    return dict.fromkeys(sorted(labels) if isinstance(choices, set | frozenset) else labels, "")
