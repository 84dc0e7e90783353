"""The page that plays a teacher's lesson, and the record of first answers."""

import base64
import json
from dataclasses import replace
from random import Random

import pytest

from gofish_core.activities import links
from gofish_core.activities.lessons.record import SHOWN, Attempt
from gofish_core.activities.library.shipped import shipped
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import OwnStep, Shipped
from gofish_core.activities.own_lesson.page import LessonPage
from gofish_core.hosts.session import Session
from tests.activities.own_lessons import EVERY_KIND, SMALL
from tests.browser import learner


def page_at(index, own=EVERY_KIND):
    return LessonPage().playing(own, index)


def reloaded(page):
    return LessonPage().resume(links.unpack(links.pack(page.bookmark())))


def send(session, **action):
    return session.receive({"action": action, "moment": session.moment})


def test_with_no_lesson_it_says_what_to_do_and_opens_a_file_or_a_link():
    session = Session(LessonPage())
    assert "Open a lesson file" in session.receive({"open": ""})["html"]
    saved = base64.b64encode(EVERY_KIND.to_text().encode("utf-8-sig")).decode()
    reply = send(session, do="open_file", value=saved)
    assert "Year 5: clues" in reply["html"]
    assert OwnLesson.from_link(reply["link"]) == EVERY_KIND.for_pupils()
    other = replace(EVERY_KIND, title="Year 6")
    assert "Year 6" in send(session, do="open_link", form={"link": other.address()})["html"]


def test_a_bad_file_or_link_loses_nothing():
    session = Session(page_at(1).forward("choose", "Maybe"))
    before = session.activity
    for reply in (
        send(session, do="open_file", value=base64.b64encode(b"\x89PNG\r\n").decode()),
        send(session, do="open_link", form={"link": "hello there!"}),
        session.receive({"open": EVERY_KIND.link()[:-30]}),
        session.receive({"open": OwnLesson("Empty").link()}),
    ):
        assert "went wrong" not in reply["notice"]
        assert session.activity is before


def test_only_the_step_on_show_is_solved_and_a_chore_does_the_next():
    page = LessonPage().resume(page_at(2).bookmark())
    page.html(), page.bookmark(), page.audience()
    assert [at for at in range(6) if page.own.is_ready(at)] == [2]
    page.chore()()
    assert [at for at in range(6) if page.own.is_ready(at)] == [2, 3]
    assert page.chore() is None


@pytest.mark.parametrize("seed", range(8))
def test_nothing_changes_a_first_answer_and_every_place_survives_a_reload(seed):
    rng, page, firsts = Random(seed), page_at(0), {}
    for _ in range(50):
        lesson, asked = page.lesson, page.question
        actions = [{"do": it} for it in ("next", "back", "hint")]
        actions += [{"do": "step", "index": rng.randrange(6)}]
        actions += [{"do": "choose", "label": it} for it in (asked.choices if asked else ())]
        action = rng.choice(actions)
        if action["do"] == "choose":
            firsts.setdefault(lesson.index, asked.choices.index(action["label"]))
        elif action["do"] == "next" and lesson.unanswered:
            firsts.setdefault(lesson.index, SHOWN)
        acted = page.act(json.loads(json.dumps(action)))
        page = reloaded(acted)
        assert page.html() == acted.html()
        assert [page.lesson.record[at].answer for at in range(6)] == list(map(firsts.get, range(6)))


def test_hints_count_until_the_first_answer():
    hinted = reloaded(page_at(2).forward("hint"))
    assert "Count the Queens." in hinted.html()
    assert "Count the Queens." not in page_at(2).html()
    answered = (
        hinted.forward("step", 2).forward("hint").forward("choose", hinted.question.choices[1])
    )
    assert answered.forward("back").forward("hint").forward("hint").lesson.record[2] == Attempt(
        1, 1, right=False
    )


def test_a_place_holds_no_label_and_a_shared_link_no_answer():
    page = page_at(1).forward("choose", "Maybe")
    assert "Maybe" not in str(page.bookmark())
    assert page.shared() == page_at(0).bookmark()


def test_two_lessons_with_one_title_keep_their_own_stars_and_places():
    one, other = (
        page_at(0, OwnLesson("Clues", (OwnStep("1", SMALL, words=it),))) for it in ("One", "Two")
    )
    assert one.lesson.star(0) != other.lesson.star(0)
    assert one.bookmark()["subject"] != other.bookmark()["subject"]


def test_a_shipped_step_that_is_gone_says_so_and_the_rest_play():
    own = OwnLesson(steps=(OwnStep("9", Shipped("../secrets", "x")), EVERY_KIND.steps[1]))
    assert page_at(0, own).forward("next").question.choices == ("Must", "Can't", "Maybe")
    assert "../secrets" in page_at(0, own).html()


@pytest.mark.parametrize("group", shipped().groups, ids=lambda it: it.title)
def test_solving_a_shipped_question_is_recorded_as_right(group):
    for item in group.items:
        own = OwnLesson(steps=(OwnStep("1", Shipped(item.notebook, item.name)),))
        if not (asked := own.question(0)):
            continue
        assert len(asked.replies) in (0, len(asked.choices))
        page = page_at(0, own)
        assert page.on_show_answer().lesson.record[0].answer == SHOWN
        *_, (_, solved) = (it for it in learner.solution(page.lesson) if not it[1].finished)
        again = reloaded(replace(page, lesson=solved)).lesson
        answer, _, right = again.record[0]
        assert (asked.choices[answer] in asked.right, right) == (True, True), item.name
        assert again.choice == solved.choice
