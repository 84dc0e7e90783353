"""Pupils' work, as the first release kept it on their device."""

import json
from pathlib import Path

import pytest

from gofish_core.notebook import own_lesson
from tests.pressing import Page

STORED = json.loads(Path(__file__).with_name("homework_1.json").read_bytes())


def opened(link):
    migrated = Page(own_lesson(), private={"": STORED["private"]}).private
    assert len(migrated) == len(STORED["pupils"])
    return Page(own_lesson(), link=link, private=migrated)


@pytest.mark.parametrize("pupil", STORED["pupils"])
def test_each_pupil_carries_on_and_gets_the_same_code(pupil):
    by_name = opened(pupil["lesson"]).press(f"Carry on as {pupil['name']}")
    for page in by_name, opened(pupil["address"]):
        assert page.activity.lesson.index == pupil["step"]
        assert page.press("Hand in").soup.code.text == pupil["code"]


def test_an_answer_that_was_shown_is_not_called_answered():
    page = opened(STORED["pupils"][1]["address"]).press("Hand in").finish_chores()
    assert "answered: 0 of 2. You saw 1 answer before giving your own. You have 1 " in page.text
