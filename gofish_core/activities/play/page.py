"""What the play page offers and says around its table."""

import json
from collections.abc import Mapping
from typing import Any

from ...bots.cast import CAST, Character
from ...engine import Match, saves
from ...engine.asking import MOST_SEATS
from ...engine.match import MAX_DEALS
from ...engine.rules import STANDARD
from ...locale import gettext
from ...locale.direction import joined
from ...render.faces import faces_of
from ...render.narration import NAMES, Narrator, phrases, shown
from ...render.rule_text import rule_sentences
from ..names import MAX_NAME
from ..players import PACES, PERSON, Player, spare_names
from ..shelf import MOST
from .ladder import FOUR, FOUR_BOTS, LADDER, Spoils, spoils
from .snapshot import Snapshot


def offers(table: Snapshot, cast: Mapping[str, Character], panel: str) -> dict[str, Any]:
    rules = table.line.game.rules
    return {
        "paces": [(key, gettext(label)) for key, (label, _) in PACES.items()],
        "wishes": json.dumps(_room_wishes(table)),
        "sentences": rule_sentences(rules, table.options.wording) if panel == "rules" else (),
        "most_earlier": MOST,
        "max_bytes": saves.MAX_BYTES,
        "cast": cast,
        "called": shown,
        "ladder": LADDER,
        "four": FOUR,
        "four_faces": faces_of(NAMES)[1 : len(FOUR_BOTS) + 1],
        "is_standard": rules == STANDARD,
        "spoils": spoils(table) if table.line.public.over else Spoils(),
        **(_setup_form(table, cast) if panel == "setup" else {}),
    }


def _setup_form(table: Snapshot, cast: Mapping[str, Character]) -> dict[str, Any]:
    players = [Player(*it) for it in table.players]
    rows = [*players, *(Player(name, "") for name in spare_names(players))]
    ways = phrases()["new_game_bots"]
    bots = [(key, f"{shown(bot.title)} ({ways.get(key, key)})") for key, bot in cast.items()]
    return {
        "rows": rows[:MOST_SEATS],
        "kinds": [(PERSON, gettext("A person")), *bots, ("", gettext("Nobody"))],
        "variants": phrases()["new_game_variants"],
        "wordings": phrases()["wording"],
        "max_name": MAX_NAME,
        "max_deals": MAX_DEALS,
    }


def totals(match: Match, narrator: Narrator) -> str:
    sides = narrator.sides()
    pairs = zip(sides, map(str, match.totals), strict=False)
    scores = joined(", ", (joined(" ", pair) for pair in pairs))
    return narrator.say("match.totals" if match.over else "match.so_far", totals=scores)


def _room_wishes(table: Snapshot) -> dict[str, object]:
    """What a room opened from this table should be like. It says nothing of the cards."""
    bots = [kind for _, kind in table.players if kind in CAST]
    return {
        "rules": table.line.game.rules.changes(),
        "players": len(table.players),
        "bot": bots[0] if bots else "memory",
        "wording": table.options.wording,
    }
