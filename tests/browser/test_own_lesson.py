"""A teacher's lesson in a browser: its steps fit, and each lesson keeps its own place."""

from functools import cache
from random import Random

import pytest
from playwright.sync_api import expect

from gofish_core.activities.library.step_position import StepPosition
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import MAX_WORDS, Kind, OwnStep
from gofish_core.activities.own_lesson.page import LessonPage
from tests.activities.own_lessons import EVERY_KIND, NAMES, OPTIONS, SMALL, played
from tests.browser import driving, screens


def after(players, moves, seen_by="spectator"):
    game = played(Random(3), players, 13, moves)
    return StepPosition(game, NAMES[:players], len(game.events), seen_by)


@cache
def drawings():
    wordy = ("Think about what each ask gives away. " * 9)[:MAX_WORDS]
    steps = (
        *EVERY_KIND.steps,
        OwnStep("six", after(6, 6), Kind.MUST, spot=(2, "K")),
        OwnStep("late", after(2, 38), Kind.MUST, spot=(1, "7")),
        OwnStep("four", after(4, 4, 2), Kind.LIKELY, spot=(1, "3")),
        OwnStep("own", after(6, 6), Kind.CHOICES, words="Who knows most?", choices=OPTIONS),
        OwnStep("open", after(3, 25, "everything"), Kind.CHOICES, words="Well?", choices=OPTIONS),
        OwnStep("look", after(6, 6, "everything")),
        OwnStep("wordy", SMALL, Kind.MUST, words=wordy, spot=(0, "K")),
    )
    own, drawn = OwnLesson("Clues", steps), {"none": str(LessonPage().html())}
    for index, step in enumerate(steps):
        page = LessonPage().playing(own, index)
        choices = page.question.choices if page.question else ()
        answers = (page.forward("choose", it) for it in choices)
        for number, state in enumerate((page, page.forward("hint"), *answers)):
            while chore := state.chore():
                chore()
            drawn[f"{step.id}, {number}"] = str(state.html())
    return drawn


@pytest.mark.parametrize("size", screens.SIZES, ids=str)
def test_every_kind_of_step_fits(new_page, size):
    page = new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    screens.open_shell(page, "own_lesson")
    assert screens.faults(page, drawings()) == {}


def test_each_lesson_keeps_its_place_and_a_file_opens(page, binder_server, tmp_path):
    one, other = (
        OwnLesson("Clues", [OwnStep(it, SMALL, words=f"{word} {it}") for it in "123"])
        for word in ("One", "Other")
    )
    address = binder_server.voila("own_lesson")

    def launch(own):
        page.goto(f"{address}{'&' if '?' in address else '?'}lesson={own.link()}")
        driving.idle(page)

    launch(one)
    driving.press(page, "Next")
    page.reload()
    expect(driving.status(page)).to_contain_text("One 2")
    launch(other)
    expect(driving.status(page)).to_contain_text("Other 1")
    expect(page.locator(".gf-dot[data-got]")).to_have_count(1)
    driving.press(page, "Next")
    driving.press(page, "Next")
    launch(one)
    expect(driving.status(page)).to_contain_text("One 2")
    driving.assert_accessible(page)
    driving.click(page.get_by_role("button", name="Start again"))
    expect(driving.status(page)).to_contain_text("One 1")
    saved = tmp_path / "lesson.json"
    saved.write_text(other.to_text() + "\r\n", "utf-8-sig")
    page.get_by_text("Open another lesson").click()
    page.get_by_label("Open a lesson file").set_input_files(saved)
    expect(driving.status(page)).to_contain_text("Other 3")
