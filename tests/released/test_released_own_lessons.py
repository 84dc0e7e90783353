"""A teacher's lesson, its link and a place in it, as they were first written."""

import json
from pathlib import Path

from gofish_core.activities import links
from gofish_core.activities.lessons.record import SHOWN, Attempt
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from tests.notebook_cells import activities

STORED = json.loads(Path(__file__).with_name("own_lesson_1.json").read_bytes())


def test_the_file_and_the_link_open_whole():
    own = OwnLesson.from_text(STORED["file"])
    assert own.to_data() == json.loads(STORED["file"])
    assert OwnLesson.from_link(STORED["link"]) == own.for_pupils()


def test_its_questions_keep_their_choices_in_order_since_codes_hold_only_indexes():
    own = OwnLesson.from_link(STORED["link"])
    assert own.fingerprint == STORED["fingerprint"]
    asked = {own.steps[at].id: it for at, it in own.questions.items()}
    indexes = {key: sorted(map(it.choices.index, it.right)) for key, it in asked.items()}
    assert indexes == STORED["indexes"]
    right = {key: [it.choices[at] for at in indexes[key]] for key, it in asked.items()}
    assert right == STORED["right"]


def test_a_place_opens_with_its_first_answers():
    (page,) = activities("own_lesson")
    lesson = page.resume(links.unpack(STORED["place"])).lesson
    assert (lesson.index, lesson.choice, lesson.solved) == (4, "Yes", {4})
    assert lesson.record.attempts[1:] == (Attempt(2, 1), Attempt(), Attempt(SHOWN), Attempt(0))
