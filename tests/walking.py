"""Explores a page by pressing what it draws, and first whatever has been pressed least.

Activities are immutable, so the walk can carry on from any screen that it has seen.
"""

from collections import Counter
from copy import copy
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.parse import unquote

from bs4 import BeautifulSoup

from gofish_core.rooms.room import Page as RoomPage
from tests.notebook_cells import activities
from tests.pressing import Broken, Control, Page, options

TELLING = {"name", "kind", "what"}  # arguments that choose a panel, a tab or a mode
CHAPTERS = {"step", "puzzle"}  # actions that lead to another screen for each number
TYPED = ("", "Zoë <b>", "7", "A K Q", "sol\nluna\nmar\nrío")
NEW, DOOR, IDLE = range(3)  # the order in which presses are made
IDLE_PRESSES = 2
TRIES = 3  # for a sort of control that is refused, or changes nothing
HINT_SLICES = 4  # of slow work, for a dialog that waits on it
# A live class's panel sends these to the page that the teacher has open.
REVEAL, HIDE_ANSWER = (
    Control("button", BeautifulSoup(f"""<i data-do='{{"do": "{it}"}}'>""", "html.parser").i)
    for it in ("show_answer", "hide_answer")
)


def parts_of(part):
    yield part
    for child in part.children():
        yield from parts_of(child.state)


def check_for_clashes(page):
    """Looking for an action's handler fails if the page has two."""
    names = {name for part in parts_of(page.activity) for name in dir(type(part))}
    for name in names:
        if name.startswith("on_"):
            page.activity._handler(name.removeprefix("on_"))


def _layout(page):
    """What kind of screen this is: its parts, and the kind of a lesson's step."""
    parts = list(parts_of(page.activity))
    return tuple(type(it) for it in (*parts, *(getattr(it, "step", None) for it in parts)))


def _sort_of(page, control):
    """Controls of one sort differ only in which card, player, text or number they carry."""
    if not (handler := page.activity._handler(control.name)):
        return control.name
    action = {
        name: value if name in TELLING or type(value) is bool or value == "" else type(value)
        for name, value in control.action.items()
    }
    if control in (REVEAL, HIDE_ANSWER):
        action["of"] = _layout(page)[:3]
    elif control.name in CHAPTERS:
        action = {**control.action, "of": page.first.key}
    elif handler.method.__qualname__.startswith("Lesson."):  # Each kind of step has its own way.
        action["step"] = type(handler.given[0].step)
    button = control.button and control.button.get("value", "").partition(" ")[0]
    return handler.method, *action.items(), button


def _fork(page):
    twin = copy(page)
    twin.session = copy(page.session)
    return twin


def _names(page):
    return frozenset(it.name for it in page.controls)


class Offer(NamedTuple):
    """A press that could be made, on the screen where it was first seen."""

    order: int
    sort: object
    pages: list
    at: int
    control: Control
    value: object
    trail: tuple


class Walk:
    """What one reader has pressed so far, on all pages."""

    def __init__(self, language, seed):
        self.language, self.rng = language, Random(seed)
        self.pressed = Counter()  # by sort
        self.taken = set()  # sorts that have changed a page
        self.doors = set()  # sorts that have brought other controls into view
        self.screens = set()  # each kind is checked once for handlers that clash
        self.files = []  # each one downloaded is tried in every file input
        self.texts = []  # links and codes to paste
        self.links = {}  # to other notebooks, one of each sort

    def explore(self, *pages, doors=True):
        """Every new sort of control, every door, then a few more. Several pages share one room."""
        self._offers, self._order = {}, count()
        self._shut = set(self.doors) if doors else set()
        self._look_at(pages, ())
        idle = 0
        while self._offers and idle < IDLE_PRESSES:
            offer = self._offers.pop(min(self._offers, key=lambda it: self._rank(self._offers[it])))
            idle += self._rank(offer)[0] == IDLE
            trail = (*offer.trail, (offer.control, offer.value))
            try:
                self._look_at(self._after(offer), trail)
            except Broken as error:
                error.add_note(f"On {pages[0].first!r:.80}, in {self.language}, after: {trail}")
                raise

    def _rank(self, offer):
        """Short ways are tried first, so that what a walk reaches doesn't hang on luck."""
        deserves_a_try = self.pressed[offer.sort] < TRIES or not offer.trail
        if offer.sort not in self.taken and deserves_a_try:
            return NEW, self.pressed[offer.sort], offer.order
        if offer.sort in self._shut:
            return DOOR, 0, offer.order
        return IDLE, self.pressed[offer.sort], -offer.order

    def _after(self, offer):
        is_new = offer.sort not in self.taken
        before, pages = offer.pages[offer.at], list(map(_fork, offer.pages))
        page = pages[offer.at].use(offer.control, offer.value)
        self.pressed[offer.sort] += 1
        self._shut.discard(offer.sort)
        if not page.notice and (page.html != before.html or page.download):
            self.taken.add(offer.sort)
        if _names(page) - _names(before) and offer.control.name not in CHAPTERS:
            self.doors.add(offer.sort)
        if page.download and page.download["text"] not in self.files:
            self.files.append(page.download["text"])
        for _ in range(HINT_SLICES if "<dialog" in page.html else int(is_new)):
            if page.reply.get("chore"):
                page.work()
        if isinstance(page.activity, RoomPage):
            pages = in_step(pages, page.activity.room)
        return pages

    def _look_at(self, pages, trail):
        for at, page in enumerate(pages):
            controls = list(page.controls)
            if not isinstance(page.activity, RoomPage):
                controls += REVEAL, HIDE_ANSWER
            self.rng.shuffle(controls)
            screen = _layout(page), _names(page)
            if screen not in self.screens:
                self.screens.add(screen)
                check_for_clashes(page)
            for control in controls:
                sort = _sort_of(page, control)
                for way, value in enumerate(self._values(control)):
                    offer = Offer(next(self._order), (sort, way), pages, at, control, value, trail)
                    self._offers.setdefault((offer.sort, screen), offer)
            self._note_links(page)

    def _values(self, control):
        element = control.element
        match control.kind:
            case "select":
                offered = list(options(element))
                return offered if len(offered) <= 3 else [*offered[:2], offered[-1]]
            case "slider":
                return [int(element["max"]), int(element.get("min", 0))]
            case "file":
                return [b"Not ours", *(it.encode() for it in self.files)]
            case "form":
                pasted = [
                    self._filled(control, it) for it in self.texts if _is_for_pasting(control)
                ]
                return [{}, self._filled(control, "Zoë"), self._changed(control), *pasted]
        return [None]

    def _filled(self, control, text):
        return {it["name"]: text for it in _typed_fields(control) if not _text_in(it)}

    def _changed(self, control):
        """One field, in any way."""
        fields = [it for it in control.fields if it.get("type") != "hidden"]
        if not fields:
            return {}
        field = self.rng.choice(fields)
        if field.name == "select":
            return {field["name"]: self.rng.choice(list(options(field)))}
        if field.get("type") == "checkbox":
            return {field["name"]: not field.has_attr("checked")}
        if field.get("type") == "radio":
            return {field["name"]: field["value"]}
        return {field["name"]: self.rng.choice(TYPED)}

    def _note_links(self, page):
        for link in page.soup.find_all("a", attrs={"data-notebook": True}):
            file, _, mark = link["href"].partition("#")
            sort = file, type(page.activity), link.get("data-key")
            if "=" in mark and sort not in self.links:
                self.links[sort] = link["href"]

    def opened(self, address):
        file, _, mark = address.partition("#")
        key, _, link = map(unquote, mark.partition("="))
        tables = {it.key: it for it in activities(Path(file).stem)}
        assert key in tables, f"No table opens the link {address[:80]}"
        return Page(tables[key], self.language, link)


def _typed_fields(control):
    fields = [it for it in control.fields if it.name != "select"]
    return [it for it in fields if it.get("type", "text") == "text"]


def _text_in(field):
    return field.get("value") or field.get_text().strip()


def _is_for_pasting(control):
    return any(it["name"] in ("link", "codes") for it in _typed_fields(control))


def in_step(pages, room):
    """The pages of those who are still in the room, once any bot has had its turn."""
    for timer in list(room.timers().values())[:1]:
        room = timer.think()(room)
    pages = [it for it in pages if room.has(it.activity.member)]
    online = frozenset(it.activity.member for it in pages)
    for page in pages:
        page.session.follow(page.activity.seeing(room, online))
        page.show(page.session.drawing())
    return pages
