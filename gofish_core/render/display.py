"""A game, a view or an event as a notebook shows it."""

from dataclasses import dataclass

from markupsafe import Markup

from ..engine import Game, View
from ..engine.events import Event
from .picture import as_image, cards_svg
from .scene import Scene
from .sight import EVERYTHING, Sight
from .style import stylesheet_for
from .templating import render
from .text import numbered


def still(html: Markup, sheet: str, *art: str) -> str:
    """A piece of a page that carries its own styles."""
    return f'<style>{stylesheet_for(sheet, *art)}</style><div class="gf gf-still">{html}</div>'


def as_text(value: object) -> str:
    if isinstance(value, Event):
        return numbered(value.rules).latest([value])
    return _scene(value).text()


def as_svg(value: object) -> str:
    if not isinstance(value, Event):
        return _scene(value).svg()
    cards = getattr(value, "cards", [value.card] if hasattr(value, "card") else [])
    narrator = numbered(value.rules)
    rule = narrator.say("picture.rule", title=narrator.rule(value.rule)[0])
    return cards_svg(cards, narrator.look, [as_text(value), rule])


def as_html(value: object) -> str:
    return as_image(as_svg(value), as_text(value))


def _scene(value: object) -> Scene:
    assert isinstance(value, Game | View)
    narrator = numbered(value.rules, value.players)
    if isinstance(value, Game):
        return Scene(Sight.at(value, EVERYTHING, len(value.events)), narrator)
    return Scene(Sight.of(value), narrator, near=value.seat or 0)


@dataclass(frozen=True, repr=False)
class NotebookHtml:
    """A piece of HTML for a notebook, with words for where it can't be shown."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


def banner(headline: str, text: str) -> NotebookHtml:
    """The front page's picture, with words over it."""
    html = render("banner", headline=headline, text=text)
    return NotebookHtml(still(html, "banner", "hero"), f"{headline} {text}")
