"""A link to a teacher's lesson on the sheets page, as it was first written."""

import json
from pathlib import Path

from markupsafe import Markup

from gofish_core.activities import links
from gofish_core.notebook import sheets

STORED = json.loads(Path(__file__).with_name("lesson_sheet_1.json").read_bytes())


def test_the_key_opens_with_its_answers_and_notes():
    page = sheets().resume(links.unpack(STORED["link"]))
    while chore := page.chore():
        chore()
    assert page.sheet.kind == "key"
    assert len(page.lesson.own.steps) == STORED["steps"]
    assert [it for it in STORED["words"] if it not in Markup(page.html()).striptags()] == []
