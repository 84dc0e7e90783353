"""Moves written a line each, as a teacher would type them at the desk or in Follow."""

from collections.abc import Sequence

from ..engine import View
from ..engine.card_names import plural
from ..engine.events import Asked, Booked, HandedOver, Showed, ToldToFish
from ..engine.following import Drawn, Laid, Said
from ..render.narration import one


def write_ask(said: Said, names: Sequence[str]) -> str:
    """The line that `read_ask` reads back."""
    line = f"{names[said.asker]} asks {names[said.target]} for {plural(said.wanted)}"
    if said.given is None:
        return line
    answer = f"gives {said.given}" if said.given else "go fish"
    return ", ".join([f"{line}: {answer}", *(write_news(news, names, said) for news in said.then)])


def write_news(news: Drawn | Laid, names: Sequence[str], after: Said | None = None) -> str:
    if isinstance(news, Laid):
        return f"{names[news.player]} books {plural(news.book)}"
    if after and not after.given and news == Drawn(after.asker, after.wanted):
        return "lucky"
    return f"{names[news.player]} draws {one(news.rank)}"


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
    return [(number, write_ask(said, names)) for number, said in enumerate(moves, 1)]
