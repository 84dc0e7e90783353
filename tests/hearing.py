"""A real game as the room would have heard it."""

from dataclasses import replace

from gofish_core import Rule, events
from gofish_core.activities.shorthand import write_ask, write_news
from gofish_core.engine.following import Drawn, Laid, Said, Seating

NAMES = ("Ann", "Bo", "Jack", "Mary Ann", "Zoë", "Ed")


def record_of(game, seat=None):
    """(seating, opening, moves), from nothing but what that seat or a spectator saw."""
    hand, opening, moves = [], [], []
    for event in game.view(seat).events:
        news = None
        match event:
            case events.Dealt(_, card) if card:
                hand.append(card.rank)
            case events.Asked(asker, target, wanted):
                moves.append(Said(asker, target, wanted, 0))
            case events.HandedOver(cards=cards):
                moves[-1] = moves[-1]._replace(given=len(cards))
            case events.Drew(player, card) if card:
                news = Drawn(player, card.rank)
            case events.Showed(player, card) if player != seat:
                news = Drawn(player, card.rank)
            case events.Booked(player, book):
                news = Laid(player, book)
        if news and moves:
            moves[-1] = moves[-1].and_then(news)
        elif news:
            opening.append(news)
    seating = Seating(NAMES[: game.players], game.rules, game.start.first, seat, tuple(hand))
    return seating, tuple(opening), tuple(moves)


def written(seating, opening, moves):
    names = seating.names
    lines = [write_news(news, names) for news in opening]
    return "".join(f"{line}\n" for line in (*lines, *(write_ask(said, names) for said in moves)))


def without_suits(happened):
    """Events with no suits. Dealt books go down together, so their order means nothing."""

    def bare(event):
        if getattr(event, "card", None):
            return replace(event, card=event.card._replace(suit=""))
        if hasattr(event, "cards"):
            return replace(event, cards=tuple(card._replace(suit="") for card in event.cards))
        return event

    dealt_books = {index for index, event in enumerate(happened) if event.rule is Rule.DEALT_BOOK}
    in_order = [bare(event) for index, event in enumerate(happened) if index not in dealt_books]
    return in_order, sorted(repr(bare(happened[index])) for index in dealt_books)
