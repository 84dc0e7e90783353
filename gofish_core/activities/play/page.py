"""The play page, drawn."""

import json
from typing import TYPE_CHECKING

from ...bots.cast import CAST
from ...engine import saves
from ...engine.asking import MOST_SEATS
from ...engine.match import MAX_DEALS
from ...engine.rules import VARIANTS
from ...render.narration import PHRASES
from ...render.rule_text import rule_sentences
from ...render.templating import render
from ..names import MAX_NAME
from ..players import PACES, PERSON, Player, spare_names
from . import set_aside

if TYPE_CHECKING:
    from .play import Play


def html(play: "Play") -> str:
    ended, rules = play.line.public.over, play.line.game.rules
    match = play.match.after(play.line.game) if ended else play.match
    rows = [*play.players, *(Player(name, "") for name in spare_names(play.players))]
    bots = [(key, f"{bot.title} ({key})") for key, bot in play.cast.items()]
    frame = play.frame()
    if play.panel == "peek":
        # The browser's list has already moved there, and goes back only if the page changes.
        frame["viewer"] = play.peeking
    return render(
        "play/page",
        **frame,
        play=play,
        faces=play.faces,
        narration=play.narrator.latest(play.sight.events),
        prompt=play.caption,
        remark=play.remark,
        ended=ended,
        match=match,
        next_person=play.next_person,
        delay=play.delay,
        can_back=play.line.shown > 0,
        can_next=play.can_next,
        urge_next=play.can_next and not play.delay,
        paces=[(key, label) for key, (label, _) in PACES.items()],
        rows=rows[:MOST_SEATS],
        kinds=[(PERSON, "A person on this device"), *bots, ("", "Nobody")],
        cast=play.cast.values(),
        variants=VARIANTS,
        wishes=json.dumps(_room_wishes(play)),
        sentences=rule_sentences(rules, play.wording) if play.panel == "rules" else (),
        wordings=PHRASES["wording"],
        earlier=map(set_aside.described, play.earlier),
        most_earlier=set_aside.MOST,
        max_name=MAX_NAME,
        max_deals=MAX_DEALS,
        max_bytes=saves.MAX_BYTES,
    )


def _room_wishes(play: "Play") -> dict[str, object]:
    """What a room opened from this table should be like. It says nothing of the cards."""
    bots = [player.kind for player in play.players if player.kind in CAST]
    return {
        "rules": play.line.game.rules.changes(),
        "players": len(play.players),
        "bot": bots[0] if bots else "memory",
        "wording": play.wording,
        "young": play.young,
    }
