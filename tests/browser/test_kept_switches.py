"""Switches stay as they were left, and a face on the map leaves a way back."""

import re

import pytest
from playwright.sync_api import expect

from gofish_core import Rules
from gofish_core.activities.play.table_links import table_link
from gofish_core.notebook import play
from tests.browser import driving
from tests.browser.driving import button, press, visit
from tests.browser.test_rooms import open_from_the_play_page

CLUES = "Clues on cards"


def expect_clues(page, are_on):
    switch = page.get_by_role("button", name=CLUES, include_hidden=True)
    expect(switch).to_have_attribute("aria-pressed", str(are_on).lower())


def test_clues_on_cards_outlast_a_reload_on_play_in_a_lesson_and_in_a_room(page, voila_server):
    visit(page, voila_server.voila("05_play"))
    expect_clues(page, False)
    press(page, CLUES)
    page.reload()
    expect_clues(page, True)
    visit(page, voila_server.voila("03_fishing"))
    expect_clues(page, True)

    open_from_the_play_page(page, voila_server)
    button(page, "Start").click()
    expect_clues(page, True)
    page.reload()
    expect_clues(page, True)
    press(page, CLUES)
    expect_clues(page, False)
    page.reload()
    driving.idle(page)
    expect_clues(page, False)


def test_play_shows_the_inspector_where_it_has_room_until_someone_chooses(page, voila_server):
    inspector = page.get_by_role("region", name="State inspector")

    def expect_in_a_new_game(is_shown):
        page.goto("about:blank")
        visit(page, voila_server.voila("05_play") + "#" + table_link(Rules()).partition("#")[2])
        expect(inspector).to_be_visible(visible=is_shown)

    visit(page, voila_server.voila("05_play"))
    expect(inspector).to_be_in_viewport(ratio=1)
    expect(button(page, CLUES)).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 360, "height": 640})
    expect_in_a_new_game(False)
    driving.assert_fits(page)
    driving.key(page, "i")
    expect(inspector).to_be_visible()
    expect_in_a_new_game(True)
    press(page, "Inspector")
    press(page, CLUES)
    page.set_viewport_size({"width": 1280, "height": 720})
    expect_in_a_new_game(False)
    expect_clues(page, True)


@pytest.mark.parametrize(("width", "height"), [(360, 640), (1280, 720)])
def test_a_face_on_the_map_leaves_one_way_back_in_view(new_page, voila_server, width, height):
    page, start = new_page(viewport={"width": width, "height": height}), play(seed=3, pace="step")
    visit(page, voila_server.voila("05_play"), start)
    driving.ask(page, start.sight.legal_asks[0])
    mine = driving.table(page)
    page.goto(voila_server.voila("learn"))
    page.get_by_role("link", name="Wise walrus").click()
    driving.idle(page)
    for _ in range(2):
        way_back = page.get_by_role("button", name=re.compile("Back to|Bring back"))
        expect(way_back).to_have_text(["Back to my last game"])
        expect(way_back).to_be_in_viewport(ratio=1)
        driving.assert_fits(page)
        page.reload()
        driving.idle(page)
    driving.click(way_back)
    assert driving.table(page) == mine
