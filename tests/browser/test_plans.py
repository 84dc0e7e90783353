"""Teach from a plan under Binder's prefix, and print the plans."""

import re

from playwright.sync_api import expect

from tests.browser.driving import assert_accessible, assert_fits, idle, press


def test_a_plan_opens_its_positions_and_prints_on_two_pages(page, binder_server):
    page.goto(binder_server.voila("kit"))
    page.get_by_role("link", name="Open the deduction plan").click()
    page.get_by_role("link", name="Back to the kit").wait_for()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2

    page.get_by_role("link", name="Odds: Cross out").click()
    idle(page)
    press(page, "Next")
    expect(page.locator(".gf")).to_contain_text("9 of 10 cases have a Queen")

    page.go_back()
    page.get_by_role("link", name="Deduction: What is left").click()
    expect(page.locator(".gf")).to_contain_text("Clue 7")
    assert_fits(page)

    page.go_back()
    page.get_by_role("link", name="Puzzles, number 10").click()
    expect(page.locator(".gf")).to_contain_text("What is the chance that Bo holds an Ace?")


def test_the_choosing_plan_prints_on_two_pages_and_is_taught_with_a_clicker(page, voila_server):
    page.goto(voila_server.voila("plan_choosing"))
    page.get_by_role("link", name="Back to the kit").wait_for()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2

    page.get_by_role("link", name="Classroom, Jacks or Kings").click()
    expect(page.locator(".gf")).to_contain_text("Listen to three asks")
    asks = page.get_by_role("region", name="The asks")
    for key in ("b", "b"):
        page.keyboard.press(key)
        idle(page)
    expect(asks).to_contain_text("This deck has 12 cards")
    page.keyboard.press("PageDown")
    expect(asks).to_contain_text("Wins")
    assert_fits(page)
    assert_accessible(page)
    page.keyboard.press("PageUp")
    expect(asks).not_to_contain_text("Wins")
