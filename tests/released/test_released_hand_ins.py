"""Hand-in codes, and what browsers keep of homework, as they were first written."""

import json
from pathlib import Path

from gofish_core.notebook import hand_ins, own_lesson
from tests.homework.doing import Tab

STORED = json.loads(Path(__file__).with_name("hand_ins_1.json").read_bytes())
GRID = [["Ana", "1 of 2", "✗ Draw Hints: 1", "✓ Maybe"], ["Zoë 李", "0 of 2", "?", "–"]]


def test_the_codes_still_fit_their_lesson():
    pasted = {"codes": "\n".join(STORED["codes"])}
    assert Tab(hand_ins(), STORED["lesson"]).do("add", form=pasted).grid() == GRID


def test_the_teacher_finds_the_grid_again():
    assert Tab(hand_ins(), **STORED["teacher"]).grid() == GRID


def test_the_pupil_finds_the_work_again():
    tab = Tab(own_lesson(), **STORED["pupil"])
    assert tab.do("hand_in").texts("code") == STORED["codes"][:1]
