"""Moves written a line each, as a teacher would type them at the desk or in Follow."""

from collections.abc import Sequence

from ..engine import View
from ..engine.card_names import plural
from ..engine.events import Asked, Booked, HandedOver, Showed, ToldToFish
from ..engine.following import Drawn, Laid, Said
from ..render.narration import Narrator, one
from .typed import typed


def write_ask(said: Said, names: Sequence[str]) -> str:
    """The line that `read_transcript` reads back, in the reader's language."""
    return typed().ask(said, names)


def write_news(news: Drawn | Laid, names: Sequence[str], after: Said | None = None) -> str:
    return typed().told(news, names, after)


def recap(view: View, names: tuple[str, ...]) -> list[tuple[int, str]]:
    """Each move's number and what the room heard, short enough to stay up while it thinks."""
    moves: list[Said] = []
    for event in view.events:
        match event:
            case Asked(player, target, wanted):
                moves.append(Said(player, target, wanted))
            case HandedOver(_, _, cards):
                moves[-1] = moves[-1]._replace(given=len(cards))
            case ToldToFish():
                moves[-1] = moves[-1]._replace(given=0)
            case Showed(player, card):
                moves[-1] = moves[-1].and_then(Drawn(player, card.rank))
            case Booked(player, book) if moves:
                moves[-1] = moves[-1].and_then(Laid(player, book))
    narrator = Narrator(view.rules, names)
    return [(number, _told(said, narrator)) for number, said in enumerate(moves, 1)]


def _told(said: Said, narrator: Narrator) -> str:
    say = narrator.say
    ask = say("recap.ask", said.asker, said.target, wanted=plural(said.wanted))
    if said.given is None:
        return ask
    parts = [say("recap.given" if said.given else "recap.fish", said.asker, count=said.given)]
    for news in said.then:
        if isinstance(news, Laid):
            parts.append(say("recap.book", news.player, wanted=plural(news.book)))
        elif not said.given and news == Drawn(said.asker, said.wanted):
            parts.append(say("recap.lucky"))
        else:
            parts.append(say("recap.draw", news.player, card=one(news.rank)))
    return f"{ask}: {', '.join(parts)}"
