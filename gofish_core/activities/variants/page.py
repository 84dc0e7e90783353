"""The variants page: an overview that leads to each variant's lesson, and to the two forms."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from ...engine import ImpossibleGame, Rules
from ...engine.rules import STANDARD
from ...locale import N_, gettext
from ...locale.late import late_text
from ...locale.notebooks import looked_up
from ...render.templating import render
from ..activity import Activity, one_of
from ..lessons.lesson import Lesson, lesson
from ..lessons.step import Step
from ..play.table_links import quick_game_link, table_link
from ..switch import Switch
from .comparison import COLUMNS, compare
from .house_rules import house_rules
from .words import word_deck

OVERVIEW, HOUSE_RULES, WORD_DECKS = N_("All variants"), N_("House rules"), N_("Word decks")
PLAY_THIS = late_text("a variant", "Play this")


class Variant(NamedTuple):
    rules: Rules
    link: str  # to a table with these rules
    lesson: Lesson


def variant(title: str, rules: Rules, *steps: Step) -> Variant:
    """A row of the comparison, and a lesson that ends in a game by these rules."""
    link = table_link(rules)
    return Variant(rules, link, lesson(title, *steps, then=(PLAY_THIS, link)))


def variants(*rows: Variant) -> "Variants":
    """A page that opens on the comparison of these variants with the standard game."""
    titles = [OVERVIEW, HOUSE_RULES, WORD_DECKS, *(row.lesson.title for row in rows)]
    if twice := [title for title in titles if titles.count(title) > 1]:
        raise ImpossibleGame.as_is(f"“{twice[0]}” is on this page already. Choose another title.")
    modes = (Overview(rows), house_rules(), word_deck(), *(row.lesson for row in rows))
    return Variants(modes=dict(zip(titles, modes, strict=True)), mode=OVERVIEW)


@dataclass(frozen=True, repr=False)
class Overview(Activity):
    """It has no state: its buttons are the page's."""

    rows: tuple[Variant, ...]

    def __repr__(self) -> str:
        return f"<Comparison of {[row.rules for row in self.rows]}>"

    def html(self) -> str:
        return render(
            "variants/overview",
            rows=self.rows,
            headings=COLUMNS,
            compare=compare,
            standard=STANDARD,
            standard_link=table_link(STANDARD),
            quick_game=quick_game_link(),
            house_rules=HOUSE_RULES,
            word_decks=WORD_DECKS,
        )

    def bookmark(self) -> dict[str, Any]:
        return {}

    def resume(self, data: object) -> Self:
        return self


@dataclass(frozen=True, kw_only=True, repr=False)
class Variants(Switch):
    format = "gofish-variants"

    def __repr__(self) -> str:
        return f"<Variants: {', '.join(self.modes)}>"

    @property
    def key(self) -> str:
        return "variants"

    def on_variants_mode(self, name: str) -> Self:
        return replace(self, mode=one_of(name, self.modes, "variant"))

    def html(self) -> str:
        named = looked_up if isinstance(self.current, Lesson) else gettext
        return render(
            "variants/page",
            mode=self.mode,
            heading=named(self.mode),
            overview=OVERVIEW,
            inside=self.current.html(),
        )
