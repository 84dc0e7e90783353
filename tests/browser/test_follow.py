import pytest
from playwright.sync_api import expect

from tests.browser.driving import assert_accessible, button, press, status


def test_a_followed_game_is_typed_tapped_corrected_and_reloaded(page, voila_server):
    page.goto(voila_server.voila("classroom"))
    press(page, "Follow a real game")
    transcript = page.get_by_role("textbox", name="What was said")
    # Slow enough at one point for a reply to come while the typing goes on.
    transcript.press_sequentially("ann asks bo", delay=5)
    transcript.press_sequentially(" fo", delay=260)
    transcript.press_sequentially("r sevens - go fish\n", delay=5)
    expect(status(page)).to_contain_text("It's Bo's turn")
    for label in ("Ann", "7", "Gives 1"):
        button(page, label).click()
    expect(status(page)).to_contain_text("conflicts with move 1")
    expect(transcript).to_have_value(
        "ann asks bo for sevens - go fish\nBo asks Ann for 7s: gives 1\n"
    )
    assert_accessible(page, ".gf")

    button(page, "Undo").click()
    expect(status(page)).to_contain_text("It's Bo's turn")
    transcript.press("Control+End")
    transcript.press_sequentially("Bo mumbles")
    expect(page.get_by_text("“Bo mumbles”")).to_be_visible()
    page.reload()
    expect(transcript).to_have_value("ann asks bo for sevens - go fish\nBo mumbles")
    page.get_by_role("button", name="Ann, 7s: must have").click()
    expect(page.get_by_role("group", name="Why")).to_contain_text("move 1")
    assert page.locator(".gf-follow").evaluate(
        "it => it.getBoundingClientRect().bottom <= innerHeight"
    )


@pytest.mark.smoke
def test_a_long_transcript_stays_where_it_is_corrected_and_follows_a_new_name(page, voila_server):
    page.goto(voila_server.voila("classroom"))
    press(page, "Follow a real game")
    transcript = page.get_by_role("textbox", name="What was said")
    transcript.fill("Ann asks Bo for 7s: go fis\n" + "# a note\n" * 60)
    expect(status(page)).to_contain_text("can't be read")
    for key in ("Control+Home", "End", "h"):
        transcript.press(key)
    expect(status(page)).to_contain_text("It's Bo's turn")
    expect(page.locator('[data-move="1"]')).to_be_in_viewport()

    button(page, "Players and deck").click()
    names = page.get_by_label("Players, in the order")
    for key in ("Home", "Delete", "Delete", "Delete"):
        names.press(key)
    names.press_sequentially("Mia", delay=260)
    expect(transcript).to_have_value("Mia asks Bo for 7s: go fish\n" + "# a note\n" * 60)

    # With one name there is no game, and the page changes shape behind the dialog.
    names.press("Control+a")
    page.keyboard.type("Z")
    expect(page.get_by_text("The set-up needs a change")).to_be_attached()
    page.keyboard.type("oe, Bo Li, Cy")
    expect(names).to_have_value("Zoe, Bo Li, Cy")
    expect(transcript).to_have_value("Zoe asks Bo Li for 7s: go fish\n" + "# a note\n" * 60)
