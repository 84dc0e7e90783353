"""A teacher's lessons, as the first release kept them in the browser."""

import json
from pathlib import Path

from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from tests.activities.test_many_lessons import my_lesson, titles

STORED = json.loads(Path(__file__).with_name("drafts_1.json").read_bytes())
OPEN, *OTHERS = map(OwnLesson.from_text, STORED["files"])


def test_every_lesson_and_the_half_written_step_come_through():
    page = my_lesson({"": STORED["private"]})
    assert "" not in page.private
    page = page.reloaded()
    assert STORED["typed"] in page.text
    assert page.activity.builder.own == OPEN
    page.press("Save the step")
    assert [it.words for it in page.activity.builder.own.steps][2:] == [STORED["typed"]]
    assert titles(page) == [it.title for it in OTHERS]
    for own in OTHERS:
        page.press(f"Open {own.title}").press("Download the file")
        assert OwnLesson.from_text(page.download["text"]) == own
        page.press("New or open")


def test_they_join_later_lessons_and_come_only_once():
    later = my_lesson().submit(do="title", title="Later").private
    for _ in range(2):
        page = my_lesson(later | {"": STORED["private"]})
        later = page.private
    assert page.activity.builder.own.title == "Later"
    assert sorted(titles(page)) == sorted(it.title for it in (OPEN, *OTHERS))


def test_a_newer_version_is_left_alone():
    newer = {"": STORED["private"].replace('"version":1', '"version":2', 1)}
    assert my_lesson(newer).submit(do="title", title="Later").private[""] == newer[""]
