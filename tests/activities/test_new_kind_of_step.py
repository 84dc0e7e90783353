"""A kind of step that only this file knows is presented, voted on, marked and printed."""

import importlib
import pkgutil
from dataclasses import dataclass, replace
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from markupsafe import Markup

from gofish_core import Game
from gofish_core.activities import present, sheets
from gofish_core.activities.audience import for_the_class
from gofish_core.activities.own_lesson import steps
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import OwnStep, Shipped
from gofish_core.activities.sheets.lesson_sheet import LessonSheet
from gofish_core.notebook import Choice, Question, Step, Watch, hand_ins, lesson, own_lesson
from gofish_core.rooms.room import HOST
from tests.homework.doing import grid
from tests.pressing import Page, words
from tests.rooms.class_driving import Class

GAME = Game.arrange(["7 K", "7 2"])
REPLIES = {"3": "Count the last suit too.", "4": "There is one of each suit."}
PROOF = ["Clubs make one.", "Diamonds make two.", "Hearts and spades make four."]
SECRETS = [*REPLIES.values(), *PROOF]


@dataclass(frozen=True)
class Prove(Step):
    """Asks a question, and then proves the answer with one line for each press."""

    kind = "Prove it"
    staged = True

    def awaits_answer(self, lesson):
        return lesson.choice is None

    def question(self, lesson):
        revealed, replies = lesson.choice is not None, tuple(REPLIES.values())
        return Question(self.text, tuple(REPLIES), frozenset("4"), REPLIES["4"], revealed, replies)

    def chosen(self, lesson, label):
        return lesson.answered(label, self.question(lesson).judge(label).right)

    def resumed(self, lesson, choice, notes):
        return replace(lesson, choice=choice)

    def extra_beats(self, lesson):
        return len(PROOF)

    def stage(self, lesson):
        return Markup('<div class="gf-stage">A fan of cards. {}</div>').format(
            " ".join(PROOF[: lesson.beat])
        )

    def cue(self, lesson, usual):
        if lesson.choice is None:
            return usual._replace(choices=[Choice(it) for it in REPLIES])
        verdict = self.question(lesson).judge(lesson.choice or "4")
        return usual._replace(reply=verdict.reply, tone=verdict.tone)


STEP = Prove("How many 7s are in the deck?", GAME, name="prove")
COURSE = lesson("Sevens", STEP, Watch("That is all.", GAME))
BEATS = [[], *([REPLIES["4"], *PROOF[:lines]] for lines in range(len(PROOF) + 1))]


def told(text):
    return [it for it in SECRETS if it in text]


@pytest.fixture
def own(monkeypatch):
    """A teacher's lesson that refers to the step, as if one of the course's notebooks held it."""
    library = SimpleNamespace(step=lambda notebook, name: STEP)
    monkeypatch.setattr(steps, "shipped", lambda: library)
    return OwnLesson("Ours", (OwnStep("1", Shipped("a_new_notebook", STEP.name)),))


@pytest.mark.parametrize(
    ("presenting", "forward", "back"), [(True, "advance", "retreat"), (False, "next", "back")]
)
def test_each_press_shows_one_beat_which_survives_a_reload_and_back_undoes(
    presenting, forward, back
):
    page = Page(COURSE).press(do="present") if presenting else Page(COURSE)
    for beat in BEATS:
        page = page.reloaded()
        assert "A fan of cards." in page.text
        assert told(page.text) == beat
        page.press(do=forward)
    assert "That is all." in page.text
    # A learner who goes back finds the question open again, as with any other step.
    page.press(do=back)
    for _ in range(0 if presenting else len(BEATS) - 1):
        page.press(do=forward)
    for beat in reversed(BEATS[1:]):
        assert told(page.text) == beat
        page.press(do=back)
    assert told(page.text) == []


def test_a_class_votes_and_then_follows_the_proof():
    wall, group = Page(COURSE).press(do="present"), Class(2)

    def phones():
        group.act(HOST, **for_the_class(wall.activity.audience))
        return [Page(group.pages[pupil]).text for pupil in (1, 2)]

    assert all(STEP.text in it and "A fan of cards." in it for it in phones())
    assert told(str(group.room.to_data())) == []
    group.answer(1, 1)
    group.answer(2, 0)
    for lines in range(len(PROOF) + 1):
        wall.press(do="advance")
        right, wrong = phones()
        assert told(right) == [REPLIES["4"], *PROOF[:lines]]
        assert "You got it!" in right
        assert "Not this time." in wrong
    assert group.room.poll.counts == (1, 1)


@pytest.mark.parametrize(("label", "marks"), [("4", ["1 of 1", "✓ 4"]), ("3", ["0 of 1", "✗ 3"])])
def test_it_is_marked_as_homework(own, label, marks):
    link = own.set_for("5B").link()
    pupil = Page(own_lesson(), link=link).submit(do="sign", name="Ana")
    assert told(pupil.press(do="choose", label=label).text) == [REPLIES[label]]
    code = pupil.reloaded().press(do="hand_in").soup.code.get_text()
    assert grid(Page(hand_ins(), link=link).submit("Add", codes=code)) == [["Ana", *marks]]


def test_it_is_printed_with_its_key(own):
    sheet = LessonSheet(own)
    while work := sheet.chore():
        work()
    worksheet, key = (BeautifulSoup(*sheet.pages(it), "html.parser") for it in ("worksheet", "key"))
    assert STEP.text in words(worksheet)
    assert "A fan of cards." in words(worksheet)
    assert list(map(words, worksheet.select(".gf-printed-choice"))) == ["3", "4"]
    assert told(words(worksheet)) == []
    assert f"{STEP.text} 4 {REPLIES['4']}" in words(key)


@pytest.mark.parametrize("package", [present, sheets])
def test_slides_and_sheets_import_no_kind_of_step(package):
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        for value in vars(importlib.import_module(module.name)).values():
            assert not (isinstance(value, type) and Step in value.__mro__[1:]), module.name
