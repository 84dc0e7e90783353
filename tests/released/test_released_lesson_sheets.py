"""A link to a teacher's lesson on the sheets page, as it was first written."""

import json
from pathlib import Path

from markupsafe import Markup

from gofish_core.activities import links
from gofish_core.notebook import sheets
from tests.pressing import Page

STORED = json.loads(Path(__file__).with_name("lesson_sheet_1.json").read_bytes())


def test_the_key_opens_with_its_answers_and_notes():
    page = sheets().resume(links.unpack(STORED["link"]))
    while chore := page.chore():
        chore()
    assert page.sheet.kind == "key"
    assert len(page.lesson.own.steps) == STORED["steps"]
    assert [it for it in STORED["words"] if it not in Markup(page.html()).striptags()] == []


def test_the_page_keeps_no_lesson_for_the_next_person():
    page = Page(sheets(), link=STORED["link"]).finish_chores()
    assert STORED["words"][-1] in page.text
    assert page.reloaded().activity == sheets()


def test_a_key_that_was_stored_is_discarded_and_opens_only_from_an_address():
    link, ordinary = STORED["link"], Page(sheets()).press("Worksheet").link
    for in_address in True, False:
        kept = {"kept": [link, ordinary, "?"], "in_address": in_address}
        page = Page(sheets()).send({"open": link, **kept})
        assert page.reply["discard"] == [link]
        assert bool(page.activity.lesson) == in_address
