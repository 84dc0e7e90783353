"""The picture of the table: who sits where, which cards show, and which have just arrived."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from ..engine import Ask, Card, Cards, Claim, Rules
from ..engine import events as ev
from .faces import moods
from .families import family_of
from .known import Known
from .narration import Narrator
from .sight import Sight
from .sounds import sound_of
from .templating import render


class Lit(NamedTuple):
    """What a hint points at."""

    seat: int | None = None
    cards: Cards = ()
    ocean: bool = False


UNLIT = Lit()


@dataclass(frozen=True)
class Controls:
    """What can be tapped. A still picture has none."""

    tap_cards: bool = False
    awaits_card: bool = False  # a tap on a card is wanted now, and not only allowed
    tap_asks: bool = False  # there is one opponent, so choosing what to ask for is the ask
    tap_players: str = ""  # the action that tapping a player sends
    tap_ocean: bool = False
    picked: str = ""
    inviting: tuple[int, ...] = ()  # the players worth tapping now
    other_ranks: bool = False  # offer ranks that aren't held, so that the mistake can be tried
    guide: Ask | None = None
    guide_ocean: bool = False
    offering: tuple[str, ...] = ()  # the cards that a tap hands over, shows or lays down
    offer: str = ""  # which of those it does, in words
    way_back: str = ""  # the viewer to return to, when other eyes have turned the hand face down
    holding: str = ""
    options: tuple[tuple[str, Card], ...] = ()  # what the cards being held may ask for
    may_claim: bool = False
    may_cancel: bool = False  # a claim was begun, and an ask is still possible
    sets: tuple[str, ...] = ()  # on offer, for a claim
    claim: Claim | None = None  # being put together
    team: tuple[int, ...] = ()
    lit: Lit = UNLIT

    @property
    def picking(self) -> str:
        """The action that choosing what to ask for sends."""
        return "ask_for" if self.tap_asks else "pick"


STILL = Controls()


@dataclass(frozen=True)
class Place:
    seat: int
    name: str
    size: int
    groups: list[tuple[str, Cards]]  # the cards that are face up, by `Family.hand_key`
    backs: int
    books: tuple[str, ...]
    bubble: str
    arrived: Cards
    arrived_back: bool
    arrived_from: str


def table_html(
    sight: Sight,
    narrator: Narrator,
    near: int = 0,
    controls: Controls = STILL,
    totals: Sequence[int] = (),
    crowned: Sequence[int] | None = None,
    known: Sequence[Known] = (),
) -> Markup:
    """Draw the table with seat `near` at the bottom. `totals` are books from earlier deals.

    In a match, `crowned` are its winners: nobody, until the last deal ends.
    """
    view = sight.view
    bubbles = narrator.bubbles(sight.events[-2:])
    seats = [(near + step) % view.players for step in range(view.players)]
    mine, *others = (
        place_at(sight, seat, narrator.shown[seat], bubbles.get(seat, "")) for seat in seats
    )
    return render(
        "table",
        sight=sight,
        view=view,
        narrator=narrator,
        mine=mine,
        others=others,
        moods=moods(sight.last),
        controls=controls,
        pictured=_pictured(view.rules, sight.events[-2:]),
        totals=totals,
        known=known,
        crowned=view.winners if crowned is None else crowned,
        tune=sound_of(sight, crowned or view.winners),
        carried=totals if crowned else (),
        guided=_guided(view.rules, controls.guide) if controls.guide else "",
        claimed=sight.last if isinstance(sight.last, ev.Claimed | ev.Settled) else None,
        refuser=sight.last.player if isinstance(sight.last, ev.ToldToFish) else None,
        booked=sight.last if isinstance(sight.last, ev.Booked) else None,
    )


def _pictured(rules: Rules, events: Sequence[ev.Event]) -> dict[int, Cards]:
    """The cards that each speaker is talking about."""
    pictured: dict[int, Cards] = {}
    for event in events:
        match event:
            case ev.Asked(player, _, wanted) | ev.ToldToFish(player, _, wanted):
                card = next(it for it in rules.deck if rules.asking.given((it,), wanted))
                any_suit = family_of(rules).subject == "rank"
                pictured[player] = (Card(card.rank, "") if any_suit else card,)
            case ev.HandedOver(player, _, cards):
                pictured[player] = cards
            case ev.Showed(player, card):
                pictured[player] = (card,)
    return pictured


def _guided(rules: Rules, ask: Ask) -> str:
    """The key of the cards to tap first, on the way to this ask."""
    cards = (it for it in rules.deck if ask.wanted in rules.asking.choices((it,)))
    return next(map(family_of(rules).hand_key, cards), "")


def place_at(sight: Sight, seat: int, name: str, bubble: str) -> Place:
    arrived: Cards = ()
    source = ""
    match sight.last:
        case ev.Dealt(player, card) | ev.Drew(player, card) if player == seat:
            arrived, source = (card,) if card else (), "ocean"
        case ev.Showed(player, card) if player == seat:
            arrived = (card,)
        case ev.HandedOver(giver, asker, cards) if asker == seat:
            arrived, source = cards, f"seat-{giver}"
    hand, hand_key = sight.hands[seat], family_of(sight.view.rules).hand_key
    # Cards that everyone has just seen stay face up for a moment, even in a hidden hand.
    face_up = arrived if hand is None else hand
    size = sight.view.hand_sizes[seat]
    return Place(
        seat,
        name,
        size,
        groups=[(key, tuple(cards)) for key, cards in groupby(face_up, hand_key)],
        backs=size - len(face_up),
        books=sight.view.books[seat],
        bubble=bubble,
        arrived=arrived,
        arrived_back=bool(source) and not arrived,
        arrived_from=source,
    )
