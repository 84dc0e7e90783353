"""A lesson to set, and browsers that do it and mark it."""

import re
from dataclasses import replace

from bs4 import BeautifulSoup

from gofish_core import Game
from gofish_core.activities.homework.codes import HandIn
from gofish_core.activities.library.step_position import StepPosition
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import Kind, Option, OwnStep
from gofish_core.hosts.session import Session

GAME = Game.deal(2, 1)
MOMENT = StepPosition(GAME, ("Max", "Nia"), len(GAME.events))
OPTIONS = (
    Option("Ask", True, "Yes: ask."),
    Option("Draw", False, "You draw only after a miss."),
    Option("Pass", False, "Nobody may pass."),
)
QUIZ = OwnStep("2", MOMENT, Kind.CHOICES, words="What next?", hint="Whose turn?", choices=OPTIONS)
LESSON = OwnLesson(
    "Clues",
    (OwnStep("1", MOMENT), QUIZ, OwnStep("3", MOMENT, Kind.MUST, name="Sevens", spot=(1, "7"))),
)
OTHER = replace(LESSON, steps=LESSON.steps[1:])


def code(name, *cells, sitting=1, own=LESSON):
    return HandIn(name, own.tag, sitting, cells).code()


class Tab:
    """Keeps what the page's script does: an address, and the device's private records."""

    def __init__(self, activity, link="", private=()):
        self.first, self.session = activity, Session(activity)
        released = isinstance(private, str)  # the first release kept one text
        self.link, self.private = link, {"": private} if released else dict(private)
        self.send({"open": link, "private": self.private})

    def reloaded(self, link=None):
        return Tab(self.first, link or self.link, self.private)

    def send(self, message):
        reply = self.reply = self.session.receive(message)
        self.link = reply.get("link", self.link)
        records = self.private | reply.get("private", {})
        self.private = {key: text for key, text in records.items() if text is not None}
        while reply.get("chore"):
            reply = self.session.work()()
        if "html" in reply:
            self.page = BeautifulSoup(reply["html"], "html.parser")
        return self

    def do(self, name, /, **arguments):
        return self.send({"action": {"do": name, **arguments}, "moment": self.session.moment})

    def texts(self, selector):
        return [" ".join(it.get_text().split()) for it in self.page.select(selector)]

    def grid(self):
        rows = self.page.select("tbody tr")
        return [[it.get_text().strip() for it in row.select("th, td")] for row in rows]


def data_of(address):
    return address.partition("=")[2]


def set_lesson(page):
    """What the pupils' link on a `pressing.Page` holds."""
    return OwnLesson.from_link(page.soup.select_one(".gf-set-link a")["href"])


def grid(page):
    rows = page.finish_chores().soup.select("tbody tr")
    return [[it.get_text().strip() for it in row.select("th, td")] for row in rows]


def listed(page):
    """Each set's title and class, with its number of hand-ins."""
    rows = (" ".join(it.get_text().split()) for it in page.soup.select(".gf-sets p"))
    found = (re.match(r"(.*?) (?:[\d-]+ · )?Hand-ins: (\d+)", it) for it in rows)
    return [(it[1], int(it[2])) for it in found]
