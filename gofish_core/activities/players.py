"""Who sits at a table: people sharing the device, and bots."""

import unicodedata
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ..engine import Refusal
from ..render.narration import NAMES, YOU

PERSON = "person"
MAX_NAME = 20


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
    taken = [player.name.casefold() for player in given]
    for name, kind in given:
        if name and taken.count(name.casefold()) > 1:
            raise Refusal(f"Two players are called {name}. Give one of them another name.")
        if kind != PERSON and kind not in bots:
            raise Refusal(f"There is no bot called “{kind}”. Try {' or '.join(bots)}.")
    spare = spare_names(given)
    return tuple(player if player.name else Player(spare.pop(0), player.kind) for player in given)


def spare_names(players: Iterable[Player]) -> list[str]:
    taken = {player.name.casefold() for player in players}
    return [name for name in (*NAMES[1:], "Ann") if name.casefold() not in taken]
