"""Keyboards, screen readers and small screens."""

import pytest
from playwright.sync_api import expect

from gofish_core.notebook import NAMES, play
from tests.browser import driving, harness
from tests.browser.driving import assert_accessible, button, key, press, status, visit
from tests.browser.learner import control_for, solution
from tests.notebook_cells import activities

HAS_FOCUS = "(it) => it === document.activeElement"


def tab_to(target):
    element, page = target.element_handle(), target.page
    behind = "(it) => it.compareDocumentPosition(document.activeElement) & 4"
    for _ in range(40):
        if element.evaluate(HAS_FOCUS):
            return
        page.keyboard.press("Shift+Tab" if element.evaluate(behind) else "Tab")
    raise AssertionError(f"Tab never reaches {target}")


@pytest.mark.smoke
def test_a_lesson_by_keyboard_alone(new_page, voila_server):
    page, (lesson,) = new_page(reduced_motion="reduce"), activities("03_fishing")
    visit(page, voila_server.voila("03_fishing"))
    for name, events in [("PageDown", 1), ("ArrowLeft", 0), ("Space", 1), ("PageUp", 0)]:
        key(page, name)
        assert driving.moment_in_address(page, lesson).line.shown == lesson.line.shown + events

    (lesson,) = activities("02_asking")
    visit(page, voila_server.voila("02_asking"))
    fold = page.locator(".gf-more > summary")
    fold.focus()
    key(page, "?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Page Down")
    assert_accessible(page)
    key(page, "Escape")
    expect(fold).to_be_focused()

    checked, last = set(), lesson
    for action, after in solution(lesson):
        control = control_for(page, action)
        if action["do"] == "next":
            key(page, "ArrowRight")
        else:
            tab_to(control)
            key(page, "Space" if action["do"] == "choose" else "Enter")
        # Once asked, a player is no longer a button, so focus goes to Next.
        stays = button(page, "Next") if action["do"] == "ask" else control
        is_asked = after.index != last.index or after.may_ask != last.may_ask
        if action["do"] == "pick" or (is_asked and after.step.has_task(after)) or after.finished:
            stays = page.locator("[data-answers]").first
        expect(stays).to_be_focused()
        last = after
        expect(status(page)).to_contain_text(after.cue().text)
        if action["do"] not in checked:
            checked.add(action["do"])
            assert_accessible(page)
    tab_to(page.locator(".gf").get_by_role("link"))
    page.keyboard.press("Enter")
    page.wait_for_url("**/03_fishing.ipynb*")


def test_the_index_and_the_play_page_have_no_serious_axe_finding(new_page, voila_server):
    page = new_page(reduced_motion="reduce")
    page.goto(voila_server.voila("index"))
    expect(page.locator(".front")).to_be_visible()
    assert_accessible(page)
    visit(page, voila_server.voila("05_play"), play(seed=3, pace="step"))
    for tab in "Log", "Raw", "State":
        driving.click(page.get_by_role("tab", name=tab))
        assert_accessible(page, None if tab == "State" else ".gf-inspector")
    for dialog in "New game", "Save or share":
        press(page, dialog)
        assert_accessible(page, "dialog")
        press(page, "Close")


def test_phones_and_tablets(new_page, voila_server):
    page = new_page(viewport=harness.PHONE, has_touch=True, reduced_motion="reduce")

    def check_both_sizes():
        for size in driving.TABLET, harness.PHONE:
            page.set_viewport_size(size)
            driving.assert_suits_fingers(page)

    def tap(target):
        target.tap()
        driving.idle(page)
        check_both_sizes()

    six = play([("You", "person"), *((name, "memory") for name in NAMES[1:6])], seed=3, pace="step")
    visit(page, voila_server.voila("05_play"), six)
    move = six.line.game.legal_asks()[-1]
    tap(driving.card(page, move.wanted))
    tap(driving.player(page, move.target))
    assert driving.moment_in_address(page, six).line.game.moves == (move,)
    tap(page.get_by_role("tab", name="Log"))
    for name in "New game", "Close", "Save or share":
        driving.unfold(page, "button", name)
        tap(button(page, name))

    visit(page, voila_server.voila("01_dealing"))
    for number in range(activities("01_dealing")[0].outline.core):
        tap(button(page, f"Step {number + 1}"))
