"""The play page as a file or a link, and back."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from ...engine import Game, Match, Refusal, Rules, saves
from ...engine.match import MAX_DEALS
from ...render.narration import WORDINGS
from .. import links
from ..activity import one_of
from ..board.inspector import Inspector
from ..board.timeline import Timeline
from ..first_game.games import QUICK_RULES
from ..names import told_apart
from ..players import OWN_BOT, PACES
from . import table_links
from .options import Options
from .snapshot import Snapshot

SPARE = 4_000  # room for what may change between moves: names, the place shown, a review


def with_set_aside(
    table: Snapshot, set_aside: Iterable[Snapshot], cut_short: Snapshot | None
) -> dict[str, Any]:
    """A saved table, with as many of the games set aside as a link has room for."""
    saved = table.data
    for other in set_aside:
        earlier = saved.get("earlier", [])
        longer = {**saved, "earlier": [*earlier, other.data]}
        if other is cut_short:
            longer["cut_short"] = len(earlier)
        if _fits(longer):
            saved = longer
    return saved


def check_size(table: Snapshot) -> None:
    """Play stops here, before it reaches a moment that could not be reopened."""
    if not _fits(table.data, SPARE):
        raise Refusal(
            "This game has grown as long as a save can hold, so it can't go further. "
            "You can still save it, undo, or start a new game."
        )


def as_file(table: Snapshot) -> str:
    text = saves.dumps(table.data) + "\n"
    if len(text.encode()) > saves.MAX_BYTES:
        raise Refusal(
            "This game is too long to save: the limit is {most:,} bytes.", most=saves.MAX_BYTES
        )
    return text


def _fits(data: object, spare: int = 0) -> bool:
    size = len(saves.dumps(data).encode())
    if size < links.MAX_LINK // 2:  # It would fit even if it didn't compress at all.
        return True
    return size + spare < saves.MAX_BYTES and links.size(data) + spare <= links.MAX_LINK


def read(data: object, now: Snapshot, bots: Collection[str]) -> Snapshot:
    """What the data leaves unsaid stays as it is `now`."""
    fresh = replace(now, match=Match(), review={}, spent=False)
    if isinstance(data, dict) and data.get("format") == table_links.FORMAT:
        return _dealt(fresh, saves.check_stamp(data, table_links.FORMAT), bots).following(now)
    game = Game.from_data(data)
    assert isinstance(data, dict)
    if "table" in data:
        review = {"review": data["review"]} if "review" in data else {}
        return _continued(replace(fresh, review=review), game, data["table"], bots)
    players = table_links.usual_players(game.rules, game.players)
    return replace(fresh, players=players, line=Timeline.at_end(game)).following(now)


def _dealt(table: Snapshot, saved: dict[str, Any], bots: Collection[str]) -> Snapshot:
    game = table_links.fresh_deal(len(saved["players"]), Rules(**saved["rules"]))
    if saved.get("young") is True:
        wording = one_of(saved.get("wording", "pond"), WORDINGS, "wording")
        table = replace(table, options=replace(table.options, wording=wording))
    if game.rules == QUICK_RULES:
        table = replace(table, inspector=Inspector(open=False))
    return replace(table, players=_players(saved, bots), line=Timeline.at_end(game))


def _continued(
    table: Snapshot, game: Game, saved: dict[str, Any], bots: Collection[str]
) -> Snapshot:
    if len(saved["finished"]) >= min(saved["deals"], MAX_DEALS):
        raise Refusal("Its match has too many deals.")
    match = Match(saved["deals"], tuple(map(Game.from_data, saved["finished"])))
    if any(earlier.players != game.players for earlier in match.finished):
        raise Refusal("Its deals have different numbers of players.")
    options = Options(
        pace=one_of(saved["pace"], PACES, "pace"),
        wording=one_of(saved["wording"], WORDINGS, "wording"),
        aloud=saved["aloud"] is True,
    )
    game = game.as_scripted(max(0, int(saved.get("scripted", 0))))
    inspecting = saved.get("inspector", saved.get("young") is not True)
    return replace(
        table,
        inspector=replace(
            table.inspector, open=inspecting is not False, if_room=inspecting is None
        ),
        spent=saved.get("spent") is True,
        line=Timeline.at(game, saved["shown"], saved["reached"]),
        match=match,
        players=_players(saved, bots),
        luck=int(saved["luck"]),
        options=options,
    )


def _players(saved: dict[str, Any], bots: Collection[str]) -> list[tuple[str, str]]:
    names = told_apart(name for name, _ in saved["players"])
    # A bot from somebody's notebook can't travel in a save.
    kinds = (
        "memory" if kind.startswith(OWN_BOT) and kind not in bots else kind
        for _, kind in saved["players"]
    )
    return list(zip(names, kinds, strict=True))
