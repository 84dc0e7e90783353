"""A game, a view or an event as plain text."""

from ..engine import Game, Rules, View
from ..engine.cards import spell
from ..engine.events import Event
from .narration import NAMES, Narrator
from .sight import EVERYTHING, Sight


def numbered(rules: Rules, players: int = len(NAMES)) -> Narrator:
    """For coders, players are their seat numbers."""
    return Narrator(rules, tuple(f"Seat {seat}" for seat in range(players)))


def rules_of(event: Event) -> Rules:
    """An event doesn't carry its rules, so go by the cards that it names."""
    cards = [it for it in (getattr(event, "card", None), *getattr(event, "cards", ())) if it]
    wanted, book = getattr(event, "wanted", None), getattr(event, "book", None)
    for name in ("standard", "suits", "make-ten", "happy-families", "literature-54", "literature"):
        rules = Rules.named(name)
        fits = wanted in (None, *rules.asking.asks) and book in (None, *rules.pack.groups)
        if fits and all(card.rank in {it.rank for it in rules.deck} for card in cards):
            return rules
    word = cards[0].rank if cards else str(wanted)
    return Rules([word, "?" if word != "?" else "!"], cards="words")


def sight_of(value: object) -> Sight:
    if isinstance(value, Game):
        return Sight.at(value, EVERYTHING, len(value.events))
    assert isinstance(value, View)
    return Sight.of(value)


def as_text(value: object) -> str:
    if isinstance(value, Event):
        return numbered(rules_of(value)).latest([value])
    sight = sight_of(value)
    view = sight.view
    narrator = numbered(view.rules, view.players)
    lines = []
    for seat, name in enumerate(narrator.names):
        hand = sight.hands[seat]
        cards = " ".join("?" * view.hand_sizes[seat]) if hand is None else spell(hand)
        books = f"   books: {' '.join(view.books[seat])}" if view.books[seat] else ""
        lines.append(f"{name}: {cards or 'no cards'}{books}")
    top = f", {sight.ocean[0]} on top" if sight.ocean else ""
    lines.append(f"Ocean:  {view.ocean_size} card{'' if view.ocean_size == 1 else 's'}{top}")
    return "\n".join([*lines, narrator.latest(sight.events)])
