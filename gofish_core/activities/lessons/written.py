"""Reads a step's options as an author may write them: any letter case, one item or several."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from ...engine import Refusal, Unreadable
from ...engine.notation import NAMES, plain, read_rank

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


def same_rank(written: object, labels: Collection[str]) -> str | None:
    """The one label for this rank, as "Kings" is for "K". A small number could be a place."""
    if isinstance(written, int) and written <= len(labels):
        return None
    alike = [label for label in labels if _rank_in(label) == (_rank_in(written) or "")]
    return alike[0] if len(alike) == 1 else None


def _rank_in(written: object) -> str | None:
    try:
        return read_rank(str(written))
    except Unreadable:
        return None


def seat_of(written: object, players: int, own_names: Sequence[str] = ()) -> int | None:
    """The seat with this number or name, if the table has one."""
    numbers = [str(seat) for seat in range(players)]
    for names in (numbers, own_names, NAMES[:players]):
        if name := matching(written, names):
            return names.index(name)
    return None


def replies_by_label(choices: Mapping[Label, Any] | Iterable[Label]) -> dict[str, Any]:
    """A plain list of labels has no replies of its own. A set has no order, so it is sorted."""
    if isinstance(choices, Mapping):
        return {str(label): reply for label, reply in choices.items()}
    labels = map(str, choices)
    return dict.fromkeys(sorted(labels) if isinstance(choices, set | frozenset) else labels, "")


def way_on(then: str | Sequence[str] | None) -> tuple[str, str] | None:
    """The label and address of what follows a lesson, from an address alone or in either order."""
    match [then] if isinstance(then, str) else then:
        case None | [] | [""]:
            return None
        case [str(address), str(label)] if address.endswith(".ipynb") and ".ipynb" not in label:
            return label, address
        case [str(label), str(address)]:
            return label, address
        case [str(address)] if ".ipynb" in address or "/" in address:
            return "Next", address
    raise Refusal.as_is('then is a label and a notebook, as in ("Play a game", "05_play.ipynb").')
