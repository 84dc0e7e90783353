"""A table as an SVG, light enough to keep in a saved notebook: one row for each player."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width
from urllib.parse import quote

from markupsafe import Markup

from ..engine import Card
from ..locale import ngettext
from .looks import Look
from .narration import Narrator
from .sight import Sight
from .style import drawing
from .table import place_at
from .templating import render

WIDTH, MARGIN, CARDS_LEFT = 640, 14, 168
ROW, LINE = 62, 20  # the heights of a row of cards and of a line of text
CARD, WIDE_CARD, BACK_PEEK = 38, 76, 13
CARD_HEIGHT, BUBBLE_HEIGHT = 54, 40
MOST_FACES = 4  # each weighs over a kilobyte
OCEAN_IN_SIGHT = 6
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Piece(NamedTuple):
    """Something in a row. The template has a macro for each kind."""

    kind: str
    width: int
    lines: Sequence[str] = ()
    red: bool = False
    new: bool = False
    backs: int = 0
    size: int = 11  # of the letters on a word card or in a bubble


@dataclass
class PictureRow:
    name: str = ""
    note: str = ""
    face: str = ""  # an SVG
    lit: bool = False
    pieces: list[Piece] = field(default_factory=list)
    books: Sequence[str] = ()  # lines of text
    left: int = CARDS_LEFT

    @property
    def placed(self) -> list[tuple[int, int, Piece]]:
        """Left to right, and on to another line where they don't fit."""
        x, y, placed = self.left, 0, []
        for piece in self.pieces:
            if x + piece.width > WIDTH - MARGIN:
                x, y = self.left, y + ROW
            placed.append((x, y, piece))
            x += piece.width + 4
        return placed

    @property
    def cards_height(self) -> int:
        return ROW + max((y for _, y, _ in self.placed), default=0)

    @property
    def height(self) -> int:
        return self.cards_height + LINE * len(self.books)


def table_svg(sight: Sight, narrator: Narrator, near: int, caption: str, text: str) -> str:
    """Seat `near` is at the bottom. `text` says the same to those who can't see it."""
    players = sight.view.players
    seats = [(near + step) % players for step in range(players)]
    mine, *others = (_player(sight, narrator, seat) for seat in seats)
    has_ocean = sight.view.ocean_size or sight.view.rules.deal != "all"
    ocean = [_ocean(sight, narrator)] if has_ocean else []
    return _svg([*others, *ocean, mine], [caption], text)


def cards_svg(cards: Sequence[Card | None], look: Look, sentences: Sequence[str]) -> str:
    """A few cards, with None for one that is face down."""
    pieces = [_card(card, look) if card else _backs(1) for card in cards]
    rows = [PictureRow(pieces=pieces, left=MARGIN)] if pieces else []
    return _svg(rows, sentences, " ".join(sentences))


def as_image(svg: str, text: str) -> str:
    """As HTML. An image keeps its styles and ids from those of the page."""
    address = "data:image/svg+xml," + quote(svg.replace('"', "'"), safe=" =/:,;'(){}")
    image = '<img src="{}" alt="{}" style="max-width:100%">'
    return str(Markup(image).format(Markup(address), text))


def _svg(rows: Sequence[PictureRow], sentences: Iterable[str], text: str) -> str:
    caption = [line for it in sentences for line in _wrapped(it, WIDTH - 2 * MARGIN, 15)]
    svg = render("picture", rows=rows, caption=caption, text=text, width=WIDTH, line=LINE)
    return _NOT_XML.sub("", str(svg))


def _player(sight: Sight, narrator: Narrator, seat: int) -> PictureRow:
    view = sight.view
    bubble = narrator.bubbles(sight.events[-2:]).get(seat, "")
    place = place_at(sight, seat, narrator.shown[seat], bubble)
    pieces = [_backs(place.backs)] if place.backs else []
    for _, cards in place.groups:
        pieces += [_card(card, narrator.look, card in place.arrived) for card in cards]
    if bubble:
        size, lines = _fitted(bubble, WIDTH - CARDS_LEFT - MARGIN - 40, BUBBLE_HEIGHT, 14)
        width = max(_width(it, size) for it in lines) + 34
        pieces.append(Piece("bubble", width, lines, size=size))
    names = ", ".join(map(view.rules.pack.book_name, place.books))
    won = narrator.say("picture.won", score=narrator.score(len(place.books)), names=names)
    has_face = view.players <= MOST_FACES
    note = _count(place.size)
    if badges := narrator.family.badges:
        badge = badges[narrator.family.side(seat)]
        note = narrator.say("picture.in_team", cards=note, badge=badge)
    return PictureRow(
        _shortened(place.name, 84 if has_face else 120, 15),
        note,
        drawing(f"face-{narrator.faces[seat]}") if has_face else "",
        seat == view.turn or seat in view.winners,
        pieces,
        _wrapped(won, WIDTH - CARDS_LEFT - MARGIN, 13) if place.books else (),
    )


def _ocean(sight: Sight, narrator: Narrator) -> PictureRow:
    size = sight.view.ocean_size
    in_sight = enumerate((sight.ocean or ())[:OCEAN_IN_SIGHT])
    # The top card is gold, as it is on the page.
    pieces = [_card(card, narrator.look, new=at == 0) for at, card in in_sight]
    if size > len(pieces):
        pieces.append(_backs(min(size - len(pieces), OCEAN_IN_SIGHT), peek=4))
    return PictureRow(narrator.pile(sight.dealing), _count(size), pieces=pieces)


def _count(cards: int) -> str:
    return ngettext("{count} card", "{count} cards", cards)


def _card(card: Card, look: Look, new: bool = False) -> Piece:
    face = look.card(card)
    if face.word:
        size, lines = _fitted(face.word, WIDE_CARD - 4, CARD_HEIGHT, 11)
        return Piece("word", WIDE_CARD, lines, new=new, size=size)
    if look.named:  # A member of a family, whose picture is too heavy to draw.
        return Piece("word", WIDE_CARD, (face.corner, look.wanted(card.rank)), new=new)
    return Piece("card", CARD, (face.corner, face.suit), look.is_red(card), new)


def _backs(count: int, peek: int = BACK_PEEK) -> Piece:
    peek = min(peek, (WIDTH - CARDS_LEFT - MARGIN - CARD) // count)
    return Piece("backs", CARD + peek * (count - 1), backs=count)


def _width(text: str, size: int) -> int:
    """A generous guess, in pixels: an SVG can't measure its text, or break it into lines."""
    ems = (1.2 if east_asian_width(it) in "WF" else 0.8 if it.isupper() else 0.56 for it in text)
    return round(size * sum(ems))


def _wrapped(text: str, room: int, size: int) -> list[str]:
    letters = max(2, room * len(text) // max(_width(text, size), 1))
    return wrap(text, letters)


def _fitted(text: str, width: int, height: int, largest: int) -> tuple[int, list[str]]:
    """The largest type in which all of the text fits the box, and its lines."""
    size = largest
    while (size + 2) * len(lines := _wrapped(text, width, size)) > height and size > 1:
        size -= 1
    return size, lines


def _shortened(text: str, room: int, size: int) -> str:
    shorter = (f"{text[:end]}…" for end in range(len(text) - 1, -1, -1))
    return next(it for it in (text, *shorter) if _width(it, size) <= room)
