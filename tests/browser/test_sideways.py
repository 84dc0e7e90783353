"""A served page on a phone that is turned on its side."""

from playwright.sync_api import expect

from gofish_core.notebook import play
from tests.browser import driving


def test_the_board_takes_the_screen_and_the_top_bar_can_be_scrolled_back_to(new_page, voila_server):
    page = new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    driving.visit(page, voila_server.voila("05_play"), play(seed=1, inspector=None))
    expect(page.locator(".gf-mine .gf-hand")).to_be_focused()
    page.set_viewport_size({"width": 640, "height": 360})
    for part in driving.button(page, "Next"), driving.status(page), page.locator(".gf-table"):
        expect(part).to_be_in_viewport(ratio=1)

    driving.press(page, "Hint")
    driving.settled(page)
    hint, table = (page.locator(it).bounding_box() for it in (".gf-dialog", ".gf-table"))
    assert hint["x"] >= table["x"] + table["width"] - 16
    driving.key(page, "Escape")

    page.evaluate("scrollTo(0, 0)")
    driving.key(page, "ArrowLeft")
    expect(page.locator(".masthead")).to_be_in_viewport(ratio=1)
