"""Who looks like whom, and how each of them feels about what has just happened."""

from collections.abc import Sequence

from ..bots.cast import CAST
from ..engine import events as ev
from ..engine.notation import NAMES

# Each is drawn in art/face-*.svg.
FACES = {
    **{name: str(seat) for seat, name in enumerate(NAMES)},
    "Ann": "8",
    **{character.title: key for key, character in CAST.items()},
}
# By seat, for any other name. The best-known faces are the last to be lent.
_LENT = "08765432"


def faces_of(names: Sequence[str]) -> tuple[str, ...]:
    """A name in FACES always has its own. Any other borrows one that nobody at the table has."""
    faces = [FACES.get(name, "") for name in names]
    for seat, face in enumerate(faces):
        faces[seat] = face or next(it for it in _LENT[seat:] + _LENT if it not in faces)
    return tuple(faces)


def moods(event: ev.Event | None) -> dict[int, str]:
    """By seat, each drawn in art/mood-*.svg. No card is looked at, so none can be given away."""
    match event:
        case ev.TookTurn(player):
            return {player: "thinks"}
        case ev.Asked(player, target):
            return {player: "hopes", target: "thinks"}
        case ev.Drew(player) | ev.Claimed(player):
            return {player: "hopes"}
        case ev.ToldToFish(asker=player) | ev.FoundOceanEmpty(player):
            return {player: "groans"}
        case ev.HandedOver(giver, asker):
            return {giver: "groans", asker: "cheers"}
        case ev.Showed(player) | ev.Booked(player):
            return {player: "cheers"}
        case ev.Settled(player, scorer=scorer):
            return {player: "cheers" if scorer == player else "groans"}
        case ev.Ended(winners):
            return dict.fromkeys(winners, "cheers")
    return {}
