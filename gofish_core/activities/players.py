"""Who sits at a table: people sharing the device, and bots."""

import unicodedata
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ..engine import Refusal
from ..render.narration import NAMES, YOU

PERSON = "person"
OWN_BOT = "own bot"
MAX_NAME = 20
# Each pace's label, and the milliseconds that an event stays up.
PACES = {
    "step": ("Step by step", 0),
    "slow": ("Slow", 2400),
    "steady": ("Steady", 1300),
    "quick": ("Quick", 450),
}
CLASSMATES = ("Ann", *NAMES[1:])


class Player(NamedTuple):
    name: str
    kind: str = PERSON  # or the key of a bot in the cast


def clean_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > MAX_NAME:
        raise Refusal(f"“{name[:MAX_NAME]}…” is too long for a name: the limit is {MAX_NAME}.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refusal("A name can't hold control characters.")
    return YOU if name.casefold() == YOU.casefold() else name


def seated(players: Iterable[tuple[str, str]], bots: Collection[str]) -> tuple[Player, ...]:
    """Players with tidy names that tell them apart. A blank name gets a spare one."""
    given = [Player(clean_name(name), kind) for name, kind in players]
    if sum(player.kind == PERSON for player in given) > 1:
        # On a shared device "You" would be the wrong person half the time.
        given = [Player("" if name == YOU else name, kind) for name, kind in given]
    taken = [player.name.casefold() for player in given]
    for name, kind in given:
        if name and taken.count(name.casefold()) > 1:
            raise Refusal(f"Two players are called {name}. Give one of them another name.")
        if kind != PERSON and kind not in bots:
            raise Refusal(f"There is no bot called “{kind}”. Try {' or '.join(bots)}.")
    for seat, (name, kind) in enumerate(given):
        given[seat] = Player(name or spare_names(given, seat)[0], kind)
    return tuple(given)


def spare_names(players: Iterable[Player], seat: int = 1) -> list[str]:
    """Names that nobody has, starting with the usual one for this seat."""
    taken = {player.name.casefold() for player in players}
    return [
        name for name in (*CLASSMATES[seat:], *CLASSMATES[:seat]) if name.casefold() not in taken
    ]
