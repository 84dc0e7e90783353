"""The play page as a file or a link, and back."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from ...engine import Game, Match, Refusal, Rules, saves
from ...engine.match import MAX_DEALS
from ...render.narration import WORDINGS
from .. import links
from ..activity import one_of
from ..board.inspector import Inspector
from ..board.timeline import Timeline
from ..names import told_apart
from ..players import OWN_BOT, PACES
from ..review.review import review_of
from . import set_aside, table_links

if TYPE_CHECKING:
    from .play import Play

P = TypeVar("P", bound="Play")

SPARE = 4_000  # room for what may change between moves: names, the place shown, a review


def written(play: "Play") -> dict[str, Any]:
    """A saved game, which `Game.from_json` reads, with the table added."""
    table = {
        "players": play.players,
        "shown": play.line.shown,
        "reached": play.line.reached,
        "deals": play.match.deals,
        "finished": [game.to_data() for game in play.match.finished],
        "luck": play.luck,
        "pace": play.pace,
        "wording": play.wording,
        "young": play.young,
        "aloud": play.aloud,
    }
    review = {"review": play.review.bookmark()} if play.review else {}
    return {**play.line.game.to_data(), "table": table, **review}


def with_set_aside(play: "Play") -> dict[str, Any]:
    """The same, with as many of the games set aside as a link has room for."""
    earlier: list[dict[str, Any]] = []
    for table in play.earlier:
        if _fits({**play.saved, "earlier": [*earlier, table.saved]}):
            earlier.append(table.saved)
    return {**play.saved, "earlier": earlier} if earlier else play.saved


def check_size(play: P) -> P:
    """Play stops here, before it reaches a moment that could not be reopened."""
    if not _fits(play.saved, SPARE):
        raise Refusal(
            "This game has grown as long as a save can hold, so it can't go further. "
            "You can still save it, undo, or start a new game."
        )
    return play


def as_file(play: "Play") -> str:
    text = saves.dumps(play.saved) + "\n"
    if len(text.encode()) > saves.MAX_BYTES:
        raise Refusal(f"This game is too long to save: the limit is {saves.MAX_BYTES:,} bytes.")
    return text


def _fits(data: object, spare: int = 0) -> bool:
    size = len(saves.dumps(data).encode())
    if size < links.MAX_LINK // 2:  # It would fit even if it didn't compress at all.
        return True
    return size + spare < saves.MAX_BYTES and len(links.pack(data)) + spare <= links.MAX_LINK


def opened_set_aside(play: P, data: object) -> list[P]:
    assert isinstance(data, dict)
    with saves.reading("saved game"):
        return [opened(play, saved) for saved in data.get("earlier", [])[: set_aside.MOST]]


def opened(play: P, data: object) -> P:
    fresh = replace(play, match=Match(), review=None, young=False, earlier=())
    with saves.reading("saved game"):
        if isinstance(data, dict) and data.get("format") == table_links.FORMAT:
            return _dealt(fresh, saves.check_stamp(data, table_links.FORMAT))
        game = Game.from_data(data)
        assert isinstance(data, dict)
        if "table" in data:
            table = _continued(fresh, game, data["table"])
            if "review" not in data:
                return table
            return replace(table, review=review_of(table, table.people).resume(data["review"]))
        return fresh.seating(
            table_links.usual_players(game.rules, game.players), Timeline.at_end(game)
        )


def _dealt(play: P, saved: dict[str, Any]) -> P:
    young = saved["young"] is True
    game = table_links.fresh_deal(len(saved["players"]), Rules(**saved["rules"]), young)
    play = set_for_the_young(play) if young else play
    return play.seating(_players(play, saved), Timeline.at_end(game))


def _continued(play: P, game: Game, saved: dict[str, Any]) -> P:
    if len(saved["finished"]) >= min(saved["deals"], MAX_DEALS):
        raise Refusal("Its match has too many deals.")
    match = Match(saved["deals"], tuple(map(Game.from_data, saved["finished"])))
    if any(earlier.players != game.players for earlier in match.finished):
        raise Refusal("Its deals have different numbers of players.")
    play = replace(
        _for_the_young(play) if saved["young"] is True else play,
        match=match,
        luck=int(saved["luck"]),
        pace=one_of(saved["pace"], PACES, "pace"),
        wording=one_of(saved["wording"], WORDINGS, "wording"),
        aloud=saved["aloud"] is True,
    )
    return play.seating(_players(play, saved), Timeline.at(game, saved["shown"], saved["reached"]))


def _players(play: "Play", saved: dict[str, Any]) -> list[tuple[str, str]]:
    names = told_apart(name for name, _ in saved["players"])
    # A bot from somebody's notebook can't travel in a save.
    kinds = (
        "memory" if kind.startswith(OWN_BOT) and kind not in play.cast else kind
        for _, kind in saved["players"]
    )
    return list(zip(names, kinds, strict=True))


def set_for_the_young(play: P) -> P:
    return replace(_for_the_young(play), wording="pond", pace="slow")


def _for_the_young(play: P) -> P:
    return replace(play, young=True, inspector=Inspector(open=False))
