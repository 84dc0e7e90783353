"""A child who can't read follows the pointing hand, and listens."""

import pytest

from gofish_core.activities.first_game.games import GAMES
from gofish_core.notebook import first_game
from tests.browser import driving

# Each pause is cut short, and the voice is written down.
HURRIED = """
const wait = window.setTimeout;
window.setTimeout = (then, ms, ...rest) => wait(then, rest[0]?.dataset?.after ? 0 : ms, ...rest);
window.said = [];
speechSynthesis.getVoices = () => [];
speechSynthesis.speak = ({ text }) => text && said.push(text.trim());
"""
SCREENS = (360, 640), (640, 360), (844, 390), (1024, 768), (1280, 720)


@pytest.mark.smoke
def test_following_the_hand_wins_the_game_on_every_screen(page, voila_server):
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(HURRIED)
    driving.visit(page, voila_server.voila("first_game"))
    pointed_at, onward = (
        page.locator(".gf-first-play button:has(> .gf-pointer)"),
        page.locator(".gf-first-over .gf-onward"),
    )
    driving.assert_accessible(page, ".gf")
    for _ in range(30):
        pointed_at.or_(onward).wait_for()
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(requestAnimationFrame)")
            driving.assert_fits(page)
            driving.assert_suits_fingers(page)
        if onward.count():
            break
        driving.click(pointed_at.locator(".gf-pointer"))
    said = page.evaluate("said")
    assert said[:2] == ["Tap a card to ask Bo for more.", "Any turtles?"]
    assert said[-1].endswith("You win!")
    driving.assert_accessible(page, ".gf")
    driving.click(onward.get_by_role("button", name="You choose"))
    assert driving.status(page).inner_text().strip() == "You choose! Tap any card."


def test_a_missed_touch_brings_the_hand_and_a_touch_on_the_hand_counts(new_page, voila_server):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    page.add_init_script(HURRIED)
    driving.visit(page, voila_server.voila("first_game") + "#" + GAMES[1].link.partition("#")[2])
    page.add_style_tag(content=".gf-first { --hand-delay: 1000s !important; }")
    page.locator(".gf-others .gf-player").tap()
    hand = page.locator(".gf-pointer")
    assert hand.is_visible()
    assert page.evaluate("said") == ["You choose! Tap any card."] * 2
    hand.tap(force=True)  # It bobs, over the child's own face.
    page.wait_for_function("said.includes('Any goldfish?')")


def test_another_game_from_the_map_fits_a_sideways_phone_and_keeps_a_way_back(page, voila_server):
    page.set_viewport_size({"width": 844, "height": 390})
    driving.visit(page, voila_server.voila("first_game"))
    driving.click(page.locator(".gf-guided"))
    page.locator(".gf").get_by_role("link", name="My games").click()
    page.get_by_role("link", name="Three players").click()
    page.get_by_text("Tap a card, then a player.").wait_for()
    page.get_by_role("button", name="Back to where I was").wait_for()
    driving.assert_fits(page)


NEXT_TAP = """() => {
  const box = document.querySelector(".gf-guided, .gf-hurry").getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""
ENDLESS_VOICE = """
speechSynthesis.getVoices = () => [];
speechSynthesis.speak = () => {};
Object.defineProperty(speechSynthesis, "speaking", { get: () => true });
"""


@pytest.mark.slow
def test_an_eager_child_plays_the_whole_run_and_is_never_scolded(page, voila_server):
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(ENDLESS_VOICE)
    driving.visit(page, voila_server.voila("first_game"))
    for short in GAMES:
        while not page.locator(".gf-first-over").count():
            x, y = page.evaluate(NEXT_TAP)
            page.mouse.click(x, y, click_count=2)
            driving.idle(page)
            assert not driving.notice(page).or_(page.locator(".gf-wrong")).count()
        assert driving.moment_in_address(page, first_game()).short == short
        if short.following:
            driving.click(page.locator("[data-key='next game']"))
