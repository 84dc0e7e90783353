"""A child who can't read follows the pointing hand, and listens."""

import pytest

from tests.browser import driving

# Each pause is cut short, and the voice is written down.
HURRIED = """
const wait = window.setTimeout;
window.setTimeout = (then, ms, ...rest) => wait(then, rest[0]?.dataset?.after ? 0 : ms, ...rest);
window.said = [];
speechSynthesis.getVoices = () => [];
speechSynthesis.speak = ({ text }) => text && said.push(text.trim());
"""
SCREENS = (360, 640), (390, 720), (1024, 768), (1280, 720)


@pytest.mark.smoke
def test_following_the_hand_wins_the_game_on_every_screen(page, voila_server):
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(HURRIED)
    driving.visit(page, voila_server.voila("first_game"))
    pointed_at, onward = page.locator("button:has(> .gf-pointer)"), page.locator(".gf-onward")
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
        driving.click(pointed_at)
    said = page.evaluate("said")
    assert said[:2] == ["Tap a card to ask Bo for more.", "Any turtles?"]
    assert said[-1].endswith("You win!")
    driving.assert_accessible(page, ".gf")
    onward.get_by_role("link", name="Play more").click()
    page.wait_for_url("**/05_play.ipynb*")
    driving.idle(page)
    assert page.locator('.gf-mine .gf-card[class*="gf-art-rank"]').count() == 4
