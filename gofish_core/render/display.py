"""A game, a view or an event as a still picture for a notebook."""

from dataclasses import dataclass

from markupsafe import Markup

from ..engine.events import Event
from .style import stylesheet_for
from .table import default_faces, table_html
from .templating import render
from .text import numbered, sight_of


def still(html: Markup, *sheets: str) -> str:
    """A piece of a page that carries its own styles."""
    return f'<style>{stylesheet_for(html, *sheets)}</style><div class="gf gf-still">{html}</div>'


def as_html(value: object) -> str:
    if isinstance(value, Event):
        card = getattr(value, "card", None)
        cards = getattr(value, "cards", [card] if hasattr(value, "card") else [])
        narrator = numbered(value.rules)
        return still(
            render("event", event=value, cards=cards, narrator=narrator), "cards", "variants"
        )
    sight = sight_of(value)
    view = sight.view
    narrator = numbered(view.rules, view.players)
    table = table_html(sight, narrator, default_faces(view.players), view.seat or 0)
    caption = Markup('<p class="gf-caption">{}</p>').format(narrator.latest(sight.events))
    return still(table + caption, "cards", "table", "variants")


@dataclass(frozen=True, repr=False)
class Picture:
    """A piece of HTML for a notebook, with words for where it can't be shown."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


def banner(headline: str, text: str) -> Picture:
    """The front page's picture, with words over it."""
    html = render("banner", headline=headline, text=text)
    return Picture(still(html, "banner"), f"{headline} {text}")
