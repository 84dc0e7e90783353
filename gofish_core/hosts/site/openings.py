"""A table's first presses, answered when the site is built, to be played while Python loads.

The likeliest presses are tried first, through a `Session`, until the budget is spent.
"""

import heapq
import html
import json
import re
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from ...activities.activity import Activity, Download
from ...engine import Refusal
from ..session import Reply, Session

MOST_WORK = 4_000_000  # characters of HTML drawn, which is about 270 pages of a lesson
MOST_BYTES = 250_000  # before it is compressed, to about a sixth
# A table with entrances is played on for longer, and most of its opening is fetched second.
LONGER, FIRST_PAGES = 5, 80
# How a page's next press is shared out among its kinds of control.
BY_ITSELF, URGED, PLAY, ASIDE = 100, 10, 6, 0.03
AFTER_SUCCESS = 0.6  # the chance of getting each step right
ONWARD, STAYING = 0.92, 0.3  # A press that reaches a new place is likelier than one that stays.
SKIMMED = 12  # presses of Next alone that are always drawn

_NEXT = '{"do":"next"}'
# Text and attributes are escaped, so these are the only angle brackets.
_CONTROL = re.compile(r'<(\w+)([^<>]* data-do="([^"]*)"[^<>]*)>')
_JOINT = re.compile(r"(?=<(?:div|p|button|li|section|tr)\b[^<>]* (?:data-|class))")
_OFF = re.compile(r' (?:disabled\b|aria-disabled="true")')
_URGED = re.compile(r"\bgf-(?:primary|guided)\b")
_PLAY = re.compile(r" data-(?:home|rank)\b")


def _compact(data: object) -> str:
    """As a browser's JSON.stringify writes it."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def offers(page: str, moves: frozenset[str]) -> dict[str, float]:
    """The actions that a page's buttons and timers send, each with a guess at its chance."""
    kinds: dict[str, float] = {}
    for tag, attributes, sent in _CONTROL.findall(page):
        action = json.loads(html.unescape(sent))
        if " data-after=" in attributes:
            if action["do"] in moves:
                continue  # An experiment, which plays many games for each page that it draws.
            kind: float = BY_ITSELF
        elif tag != "button" or _OFF.search(attributes):
            continue
        elif _URGED.search(attributes):
            kind = URGED
        else:
            kind = PLAY if action["do"] in moves or _PLAY.search(attributes) else ASIDE
        name = _compact(action)
        kinds[name] = max(kind, kinds.get(name, 0))
    every, total = list(kinds.values()), sum(set(kinds.values()))
    return {name: kind / total / every.count(kind) for name, kind in kinds.items()}


class _Book:
    """Replies, with each piece of HTML kept once. A page is runs of those pieces."""

    def __init__(self) -> None:
        self.pieces: dict[str, int] = {}
        self.pages: list[dict[str, Any]] = []
        self.size = 0
        self.numbers: dict[tuple[str, str], int] = {}

    def add(self, reply: Reply) -> int:
        runs: list[list[int]] = []
        for piece in _JOINT.split(reply["html"]):
            if piece not in self.pieces:
                self.pieces[piece] = len(self.pieces)
                self.size += len(_compact(piece).encode())
            if runs and sum(runs[-1]) == self.pieces[piece]:
                runs[-1][1] += 1
            else:
                runs.append([self.pieces[piece], 1])
        rest = {key: it for key, it in reply.items() if key not in ("html", "moment", "start")}
        self.pages.append({"runs": runs, "reply": rest, "next": {}})
        self.size += len(_compact(self.pages[-1]))
        self.numbers[_identity(reply)] = number = len(self.pages) - 1
        return number


class _Sparing(Session):
    """Half of all presses and links lead to a state that has been drawn already."""

    def __init__(self, activity: Activity, drawn: dict[str, list[tuple[Activity, Reply]]]) -> None:
        super().__init__(activity)
        self._drawn = drawn

    def _drawing(self, activity: Activity) -> Reply:
        alike = self._drawn.setdefault(repr(activity.bookmark()), [])
        drawing = next((it for state, it in alike if state == activity), None)
        if drawing is None:
            alike.append((activity, drawing := super()._drawing(activity)))
        return drawing


class _Press(NamedTuple):
    unlikely: float
    order: int
    chance: float
    page: int
    action: str
    activity: Activity
    twin: Activity


def explore(first: Activity, twin: Activity, *, only_next: bool = False) -> str:
    """The opening, as JSON for site/opening.js, or "" if there is none.

    `twin` is the same table from another run of its notebook. Where the two part, as at a fresh
    deal, nothing is drawn. `only_next` is for a teacher's tool, whose other buttons may each
    take seconds to answer.
    """
    # A lesson has one way through, so it is drawn deep. Games part at each ask, and are drawn wide.
    scale, onward = (LONGER, 1) if first.entrances() else (1, ONWARD)
    book, order, work = _Book(), count(), MOST_WORK * scale
    most_earned = 0
    skimmed = [0]  # the pages that Next alone leads through
    waiting: list[_Press] = []
    resumed: dict[str, tuple[str, str]] = {}
    session_of = partial(_Sparing, drawn={})

    def ask(session: Session, message: dict[str, object]) -> Reply:
        nonlocal work
        reply = session.receive({**message, "moment": 0})
        work -= len(reply.get("html", ""))
        return reply

    def reach(reply: Reply, chance: float, activity: Activity, twin: Activity) -> int:
        nonlocal most_earned
        page = book.add(reply)
        # A link keeps less than a page shows, so it may open another page.
        if (link := reply["link"]) not in resumed:
            chance **= onward
            resumed[link] = _identity(ask(session_of(first), {"open": link}))
        else:
            chance *= STAYING
        if resumed[link] == _identity(reply):
            book.pages[page]["resumes"] = True
        # The right answer is the likeliest, though nothing on the page said which it was.
        if (earned := reply["html"].count(" data-earned=")) > most_earned:
            chance, most_earned = max(chance, AFTER_SUCCESS**earned), earned
        for action, share in offers(reply["html"], activity.moves).items():
            # Some only ever press Next, however little the page urges it.
            skims = action == _NEXT and page in skimmed[:SKIMMED]
            if only_next and not skims:
                continue
            unlikely = -1 if skims else -chance * share
            press = _Press(unlikely, next(order), chance * share, page, action, activity, twin)
            heapq.heappush(waiting, press)
        return page

    opened = ask(session_of(first), {"open": ""})
    if "link" not in opened or opened != ask(Session(twin), {"open": ""}):
        return ""
    reach(opened, 1, first, twin)
    entrances = {}
    for place, link in enumerate(first.entrances(), 1):
        reply = ask(session := session_of(first), {"open": link})
        entrances[link] = reach(reply, place**-6, session.activity, twin.opened(link))
    # With entrances, the presses that are left still join up the pages that were drawn.
    while waiting and ((has_room := work > 0 and book.size < MOST_BYTES * scale) or entrances):
        press = heapq.heappop(waiting)
        session, action = session_of(press.activity), json.loads(press.action)
        reply = ask(session, {"action": action})
        if "link" in reply and (other := _same_step(press.twin, action, session.activity)):
            page = book.numbers.get(_identity(reply), len(book.pages))
            if press.action == _NEXT and press.page == skimmed[-1]:
                skimmed.append(page)
            if page == len(book.pages):
                if not has_room:
                    continue
                reach(reply, press.chance, session.activity, other)
            book.pages[press.page]["next"][press.action] = page
            book.size += len(press.action)
    drawn = {"pieces": [*book.pieces], "pages": book.pages, "entrances": entrances}
    return _compact({"start": opened["start"], **drawn})


def first_part(opening: str, address_for: Callable[[str], str]) -> str:
    """What a page fetches first. It names the rest of a long opening, which `address_for` keeps."""
    whole = json.loads(opening)
    if not whole["entrances"]:
        return opening
    pages, pieces = whole["pages"], whole["pieces"]
    used = max(sum(run) for page in pages[:FIRST_PAGES] for run in page["runs"])
    rest = address_for(_compact({"pages": pages[FIRST_PAGES:], "pieces": pieces[used:]}))
    return _compact({**whole, "pages": pages[:FIRST_PAGES], "pieces": pieces[:used], "rest": rest})


def _identity(reply: Reply) -> tuple[str, str]:
    return reply.get("html", ""), reply.get("link", "")


def _same_step(twin: Activity, action: dict[str, object], after: Activity) -> Activity | None:
    try:
        other = twin.act(action)
    except Refusal:
        return None
    return None if isinstance(other, Download) or other.bookmark() != after.bookmark() else other
