"""Bots from a notebook, who join the cast at one table."""

from collections.abc import Sequence

from ...bots import Bot
from ...bots.cast import CAST, Character, guest
from ..players import OWN_BOT


def with_guests(
    players: Sequence[tuple[str, str | Bot]],
) -> tuple[dict[str, Character], list[tuple[str, str]]]:
    """The cast, and the players with each bot named by its key in it."""
    cast, kinds = dict(CAST), []
    for name, kind in players:
        if callable(kind):
            known = [key for key, character in cast.items() if character.bot is kind]
            key = known[0] if known else f"{OWN_BOT} {len(cast) - len(CAST) + 1}"
            cast.setdefault(key, guest(kind))
            kind = key
        kinds.append((name, kind))
    return cast, kinds
