"""Who sits at a table: people sharing the device, and bots."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ..engine import Refusal
from ..locale import N_, either
from ..render.narration import NAMES, YOU
from .names import check_free, clean_name, is_taken, typed_name

PERSON = "person"
OWN_BOT = "own bot"
# Each pace's label, and the milliseconds that an event stays up.
PACES = {
    "step": (N_("Step by step"), 0),
    "slow": (N_("Slow"), 2400),
    "steady": (N_("Steady"), 1300),
    "quick": (N_("Quick"), 450),
}
CLASSMATES = ("Ann", *NAMES[1:])


class Player(NamedTuple):
    name: str
    kind: str = PERSON  # or the key of a bot in the cast


def seated(players: Iterable[tuple[str, str]], bots: Collection[str]) -> tuple[Player, ...]:
    """Players with tidy names that tell them apart. A blank name gets a spare one."""
    given = [Player(clean_name(name), kind) for name, kind in players]
    if sum(player.kind == PERSON for player in given) > 1:
        # On a shared device "You" would be the wrong person half the time.
        given = [Player("" if name == YOU else name, kind) for name, kind in given]
    else:
        given = [Player(typed_name(name) if kind == PERSON else name, kind) for name, kind in given]
    for seat, (name, kind) in enumerate(given):
        if name:
            check_free(name, (later.name for later in given[seat + 1 :]))
        if kind != PERSON and kind not in bots:
            raise Refusal(
                "There is no bot called “{kind}”. Try {bots}.", kind=kind, bots=either(bots)
            )
    for seat, (name, kind) in enumerate(given):
        given[seat] = Player(name or spare_names(given, seat)[0], kind)
    return tuple(given)


def spare_names(players: Iterable[Player], seat: int = 1) -> list[str]:
    """Names that nobody has, starting with the usual one for this seat."""
    taken = [player.name for player in players]
    return [name for name in (*CLASSMATES[seat:], *CLASSMATES[:seat]) if not is_taken(name, taken)]
