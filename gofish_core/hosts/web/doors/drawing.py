"""Draws the cells that a page shows as pictures. None of them needs a kernel."""

from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ....activities.first_game.games import GAMES, PAGE
from ....activities.play.ladder import FOUR, FOUR_BOTS, LADDER
from ....activities.play.table_links import table_link
from ....activities.players import PERSON
from ....bots.cast import CAST
from ....engine.cards import RANKS
from ....engine.rules import STANDARD
from ....locale.reader import shown
from ....render.narration import NAMES, phrases
from ....render.resources import by_name
from ....render.style import ART, drawing
from ...course import Entry, Link
from ...tutorial import DOORS
from ..script import script
from .stars import stars_in

_HERE = Path(__file__).parent
_GAMES_PAGE = Path(PAGE).stem
_ART = by_name("drawing", [*ART.items(), *((it.stem, it) for it in _HERE.glob("art/*.svg"))])
_TILE_ART = {file: door for door, file in DOORS.items()} | {
    "classroom.ipynb": "deduction",
    "own_lesson.ipynb": "deduction",
    "whole_game.ipynb": "stepping",
    "sheets.ipynb": "sheets",
    "hand_ins.ipynb": "hand_ins",
}


class DoorTile(NamedTuple):
    link: Link
    text: str

    @property
    def art(self) -> str:
        if self.link.file == "classroom.ipynb" and "#" in self.link.address:
            return "build"
        return _TILE_ART.get(self.link.file or "", "plans")


class Bend(NamedTuple):
    """Where a stop lies on a path that winds down the page, and the way to the next."""

    row: int
    column: int
    across: int
    down: int


def bend(stop: int, columns: int) -> Bend:
    row, along = divmod(stop, columns)
    turns = along == columns - 1
    column, across = (columns - along, -1) if row % 2 else (along + 1, 1)
    return Bend(row + 1, column, 0 if turns else across, int(turns))


@cache
def art(name: str) -> Markup:
    svg = drawing(name) if name in ART else _ART[name].read_text("utf-8")
    return Markup(svg.replace("<svg", '<svg aria-hidden="true"', 1))


def front(
    headline: str, link: Link, ways: list[DoorTile], lessons: list[Entry], up: str, map_page: str
) -> str:
    """The big button leads to `link` until that is done, then on, and in the end to `map_page`."""
    return _render(
        "front",
        headline=headline,
        link=link,
        ways=ways,
        start=Path(link.file or "").stem,
        stops=_stops(lessons, up),
        games=_games(up) if link.file == PAGE else [],
        map=map_page and up + map_page,
    )


def tiles(tiles: list[DoorTile]) -> str:
    return _render("tiles", tiles=tiles)


def plan_buttons(notes_button: str = "", flaw: str = "", **addresses: str) -> str:
    """`addresses` has `present`, and perhaps `pack`, `homework` and `edit`."""
    return _render("plan", addresses=addresses, notes_button=notes_button, flaw=flaw)


def _stops(lessons: list[Entry], up: str) -> list[dict[str, object]]:
    return [
        {
            "lesson": it,
            "name": Path(it.file).stem,
            "address": up + quote(it.file),
            "is_door": it.file in DOORS.values(),
        }
        for it in lessons
    ]


def _games(up: str) -> list[dict[str, object]]:
    """The first game is ticked by its page's `done`, and the others by their stars."""
    return [
        {
            "game": game,
            "address": up + game.link,
            "marks": {
                "data-has": "star" if at else "done",
                "data-name": _GAMES_PAGE,
                "data-id": game.star if at else None,
                "data-replay": game.replay_link.partition("#")[2],
            },
        }
        for at, game in enumerate(GAMES)
    ]


def course_map(lessons: list[Entry], folder: Path, up: str, has_play: bool) -> str:
    """`up` leads from the page to the course's `folder`."""
    stops = [
        stop | {"stars": stars_in(folder / it.file)}
        for it, stop in zip(lessons, _stops(lessons, up), strict=True)
        if stop["name"] != _GAMES_PAGE
    ]
    games = _games(up) if len(stops) < len(lessons) else []
    duels = {
        bot: up + table_link(STANDARD, [(NAMES[0], PERSON), (CAST[bot].title, bot)])
        for bot in LADDER
        if has_play
    }
    four = table_link(STANDARD, list(zip(NAMES, (PERSON, *FOUR_BOTS), strict=False)))
    top_rung = {"key": FOUR, "address": up + four, "bots": FOUR_BOTS}
    return _render("map", stops=stops, games=games, duels=duels, top_rung=top_rung)


def _render(template: str, **facts: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(say=phrases(), **facts)


_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(art=art, bend=bend, script=script, shown=shown, CAST=CAST, RANKS=RANKS)
