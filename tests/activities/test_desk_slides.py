"""The desk's one slide, on the wall and on a pupil's screen."""

import json

from gofish_core.activities.advice import figures
from gofish_core.activities.builder.desk import desk
from gofish_core.activities.desk.position import position
from tests.activities.test_which_ask import face_up, sent
from tests.pressing import Page

FULL_DECK = position(
    "Full deck", hands={"Ann": "2 5 9 K", "Bo": "3 5 8 Q"}, moves=["Ann asks Bo for 5s"]
)


def test_a_peek_through_seen_by_reaches_neither_the_wall_nor_the_pupils():
    page = Page(desk(FULL_DECK)).press("Inspector").choose(None, "everything", do="see")
    assert len(face_up(page.html)) >= 8
    assert not face_up(sent(page.activity)["html"])
    assert not face_up(page.press("Present").html)


def test_the_ballot_does_not_wait_for_the_asks_to_be_played_out():
    asked = Page(desk(FULL_DECK)).press("Which ask?").activity
    assert len(json.loads(sent(asked)["question"])["choices"]) == 4
    assert figures.ready(asked.current.asker) is None


def test_a_wide_grid_has_the_wall_to_itself_and_pupils_keep_the_table():
    page = Page(desk(FULL_DECK)).press("Grid")
    pupils = sent(page.activity)["html"]
    assert "gf-gridded" in pupils
    assert 'class="gf-table' in pupils
    wall = page.press("Present").soup
    assert wall.select(".gf-gridded")
    assert not wall.select(".gf-table")
