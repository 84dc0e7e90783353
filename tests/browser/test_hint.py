"""The hint and its comparison, in Voila."""

import pytest
from playwright.sync_api import expect

from gofish_core import Ask, Game, Rules
from gofish_core.notebook import play
from tests.browser import driving
from tests.browser.driving import button, choose, click, press, settled, visit


@pytest.mark.parametrize(("width", "height", "light"), [(360, 640, True), (1024, 768, False)])
def test_from_a_hint_through_its_tree_to_the_ask(new_page, voila_server, width, height, light):
    game = Game.arrange(["J J Q K K K", "J Q"], rules=Rules(ranks="J Q K"))
    start = play([("You", "person"), ("Bo", "memory")], game=game, pace="step")
    page = new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    visit(page, voila_server.voila("05_play"), start)
    page.evaluate("light => document.body.dataset.jpThemeLight = light", light)
    hint = page.get_by_role("dialog", name="Hint")

    def shows(text):
        settled(page)
        expect(hint).to_contain_text(text)
        assert hint.evaluate("it => it.contains(document.activeElement)")
        assert hint.evaluate("it => it.scrollWidth <= it.clientWidth")
        driving.assert_suits_fingers(page)
        driving.assert_accessible(page, "dialog")

    press(page, "Hint")
    shows("Ask Bo for Kings")
    press(page, "Compare asks")
    shows("15 fewer wins in 100")
    choose(page, "Second ask", "Jacks")
    shows("65%")
    choose(page, "First ask", "Jacks")
    expect(hint.get_by_label("Second ask").locator(":checked")).to_have_text("Kings")
    press(page, "Tree")
    click(hint.get_by_role("button", name="You ask for Jacks."))
    shows("Add up")
    click(hint.get_by_role("button", name="Go fish!"))
    click(hint.get_by_role("button", name="You draw a King"))
    shows("You draw a King")
    expect(hint.locator(".gf-trunk")).to_be_in_viewport()
    press(page, "Try it")
    press(page, "Play 1,000 times")
    shows("lost")
    press(page, "Back to the hint")
    click(button(page, "Ask it"))
    expect(hint).to_have_count(0)
    assert driving.moment_in_address(page, start).line.game.moves == (Ask(1, "K"),)


def test_on_a_phone_the_hint_leaves_what_it_lights_up_in_view(new_page, voila_server):
    game = Game.arrange(["2 7 7 7 9", "3 4 5", "7 8 8"], "K Q ...", first=2).ask(1, "7")
    start = play([("You", "person"), ("Bo", "memory"), ("Cy", "memory")], game=game, pace="step")
    page = new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    visit(page, voila_server.voila("05_play"), start)
    while button(page, "Next").is_enabled():
        press(page, "Next")
    press(page, "Hint")
    settled(page)
    lit = page.locator(".gf-table .gf-evidence")
    expect(lit).to_have_count(2)
    sheet = page.get_by_role("dialog", name="Hint").bounding_box()
    for box in (it.bounding_box() for it in lit.all()):
        assert 0 <= box["y"] <= sheet["y"] - box["height"]


@pytest.mark.slow
@pytest.mark.parametrize("inspector", [True, False])
def test_on_a_larger_screen_the_hint_covers_none_of_the_table(page, voila_server, inspector):
    players = [("You", "person"), *((name, "memory") for name in ("Bo", "Cy", "Di"))]
    visit(page, voila_server.voila("05_play"), play(players, seed=3, inspector=inspector))
    press(page, "Hint")
    for width, height in (1280, 720), (1024, 768), (1920, 1080), (768, 1024):
        page.set_viewport_size({"width": width, "height": height})
        settled(page)
        hint = page.get_by_role("dialog", name="Hint").bounding_box()
        table = page.locator(".gf-table").bounding_box()
        assert hint["x"] >= table["x"] + table["width"] or hint["y"] >= table["y"] + table["height"]
