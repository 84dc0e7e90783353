"""Hand-in codes, and what browsers keep of homework, as they were first written."""

import json
from pathlib import Path

from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.notebook import hand_ins, own_lesson
from tests.homework.doing import OTHER, Tab, code, grid, listed, set_lesson
from tests.pressing import Page

STORED = json.loads(Path(__file__).with_name("hand_ins_1.json").read_bytes())
SETS = json.loads(Path(__file__).with_name("hand_ins_2.json").read_bytes())
GRID = [["Ana", "1 of 2", "✗ Draw Hints: 1", "✓ Might have"], ["Zoë 李", "0 of 2", "?", "–"]]


def test_the_codes_still_fit_their_lesson():
    pasted = {"codes": "\n".join(STORED["codes"])}
    assert Tab(hand_ins(), STORED["lesson"]).do("add", form=pasted).grid() == GRID


def test_the_teacher_finds_the_grid_again():
    assert Tab(hand_ins(), **STORED["teacher"]).grid() == GRID


def test_the_pupil_finds_the_work_again():
    tab = Tab(own_lesson(), **STORED["pupil"])
    assert tab.do("hand_in").texts("code") == STORED["codes"][:1]


def test_the_first_releases_storage_moves_whole_and_only_once():
    """It kept only five lessons, so some of its codes have none."""
    saved = json.loads(STORED["teacher"]["private"])
    saved["codes"].append(code("Flo", own=OTHER))
    released = {"": json.dumps(saved)}
    page = Page(hand_ins(), private=released)
    assert "" not in page.private
    assert Page(hand_ins(), private=page.private | released).private == page.private
    assert listed(page := page.reloaded()) == [("Waiting for its lesson", 1), ("Clues", 2)]
    assert grid(page.press("Open Clues")) == GRID
    assert grid(page.press("All homework").submit("Open", link=OTHER.link()))[0][0] == "Flo"


def test_a_set_keeps_its_class_its_codes_and_its_records():
    given = OwnLesson.from_link(SETS["lesson"])
    assert given.setting.label == "5º B"
    pasted = Page(hand_ins(), link=SETS["lesson"]).submit("Add", codes=" ".join(SETS["codes"]))
    assert grid(pasted) == grid(Page(hand_ins(), **SETS["teacher"])) == GRID
    page = Page(hand_ins(), private=SETS["teacher"]["private"])
    assert listed(page) == [("Waiting for its lesson", 1), ("Clues 5º B", 2)]
    assert set_lesson(page.press("Open Clues")) == given
