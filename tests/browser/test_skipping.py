"""A pupil with a heavy finger loses no homework question."""

from playwright.sync_api import expect

from tests.browser.driving import button, idle, key, press, settled, visit
from tests.homework.doing import LESSON


def test_no_run_of_taps_or_keys_on_next_answers_a_question(new_page, voila_server):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    visit(page, f"{voila_server.voila('own_lesson')}#lesson={LESSON.link()}")
    page.get_by_label("Your name").fill("Ana")
    press(page, "Start")
    box = button(page, "Next").bounding_box()
    for _ in range(5):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        idle(page)
    button(page, "Next").dblclick()
    for name in ("ArrowRight", "PageDown", "Space", "Enter") * 2:
        key(page, name)
    expect(page.locator(".gf-dot[aria-current]")).to_have_text("2")
    button(page, "Skip for now").dblclick()
    for name in ("Space", "Space", "Enter", "Enter"):
        key(page, name)
    expect(page.locator(".gf-dot[aria-current]")).to_have_text("3")
    press(page, "Skip for now")
    settled(page)
    expect(page.get_by_role("dialog")).to_contain_text("0 of 2. You have 2 questions left.")
    press(page, "Answer step 2")
    for name in ("Space", "Enter"):
        key(page, name)
    press(page, "Ask")
    press(page, "Hand in")
    expect(page.get_by_role("dialog")).to_contain_text("1 of 2. You have 1 question left.")
