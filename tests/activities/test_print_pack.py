"""A lesson plan's print pack."""

from dataclasses import replace

import pytest

from gofish_core.activities import links
from gofish_core.activities.sheets.addresses import pack_link
from gofish_core.activities.sheets.page import sheets
from tests.activities.test_lesson_exports import sample
from tests.pressing import Page, words

SLIDES = replace(sample(), title="In class")
HOMEWORK = replace(SLIDES, title="At home", steps=SLIDES.steps[1:4])
LINK = links.data_in(pack_link(SLIDES, HOMEWORK), "sheets")


def solved(page):
    page.finish_chores()
    return page


@pytest.fixture
def page():
    return solved(Page(sheets(), link=LINK))


def headings(page):
    return [words(it) for it in page.soup.select(".gf-printed header p:first-child")]


def test_the_keys_come_last_on_pages_of_their_own(page):
    papers = page.soup.select(".gf-printed")
    assert [bool(it.select(".gf-printed-answer")) for it in papers] == [False] * 7 + [True] * 2
    assert headings(page)[3:5] == ["Questions in class", "Homework"]


def test_the_deck_is_that_of_the_first_table(page):
    assert len(page.soup.select(".gf-cut")) == 12
    assert "Deal 2 cards each." in page.text


def test_only_steps_that_ask_are_printed_and_they_keep_their_numbers(page):
    *_, questions, homework, key, homework_key = (
        [words(it) for it in paper.select("h3 > span")] for paper in page.soup.select(".gf-printed")
    )
    assert questions == key == ["2", "3", "4", "5", "6"]
    assert homework == homework_key == ["1", "2", "3"]


def test_the_link_holds_no_notes():
    assert "Private" in SLIDES.to_text()
    assert "Private" not in str(links.unpack(LINK))


def test_a_part_can_be_left_out_and_put_back(page):
    whole = headings(page)
    assert not page.press("Answer keys").soup.select(".gf-printed-answer")
    assert headings(page.press("Answer keys")) == whole


def test_it_outlasts_a_reload_and_leads_to_the_other_sheets(page):
    assert headings(solved(page.reloaded())) == headings(page)
    assert page.press("Other sheets").reloaded().offers("Best-ask trees")
