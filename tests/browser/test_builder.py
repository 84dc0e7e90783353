"""My lesson in a browser, for a teacher who double-clicks."""

import pytest
from playwright.sync_api import expect

from tests.browser import driving
from tests.browser.driving import button, press


@pytest.mark.smoke
def test_a_double_click_saves_once_and_picks_two_cards(page, voila_server):
    frames = driving.Frames(page)
    driving.visit(page, voila_server.voila("classroom"))
    press(page, "Save as a step")
    button(page, "Save the step").dblclick()
    expect(page.locator(".gf-desk-switch")).to_contain_text("My lesson (1)")
    driving.idle(page)
    assert sum("write_step" in it for it in frames.sent) == 1

    press(page, "Set up")
    page.locator('button[value="card K"]').dblclick()
    driving.idle(page)
    assert sum("card K" in it for it in frames.sent) == 2


def test_a_second_click_follows_no_link(page, voila_server):
    driving.visit(page, voila_server.voila("classroom"))
    for name in "Save as a step", "Save the step", "My lesson (1)":
        press(page, name)
    followed = page.get_by_role("link", name="Hand-ins").evaluate(
        "(it, options) => it.dispatchEvent(new MouseEvent('click', options))",
        {"detail": 2, "bubbles": True, "cancelable": True},
    )
    assert not followed


def test_a_link_that_pupils_cannot_reach_says_so(page, voila_server):
    driving.visit(page, voila_server.voila("classroom"))
    for name in "Save as a step", "Save the step", "My lesson (1)":
        press(page, name)
    page.get_by_role("link", name="Set as homework").click()
    page.get_by_label("Class", exact=True).fill("3B")
    press(page, "Get the link")
    press(page, "Only on this computer")
    expect(page.get_by_text("This link opens only on this computer.")).to_be_visible()
