import pytest
from playwright.sync_api import expect

from tests.browser import driving, harness
from tests.browser.driving import click, idle, key, press, status


@pytest.mark.smoke
def test_a_demonstration_is_set_up_predicted_revealed_and_shared(new_page, voila_server):
    page = new_page()
    driving.visit(page, voila_server.voila("classroom"))
    cards = page.locator(".gf [data-card]")
    press(page, "Set up")

    page.get_by_role("textbox", name="Cards dealt to Bo").fill("queen, king")
    press(page, "Pick by clicking: Top of the ocean")
    press(page, "J")
    expect(page.get_by_role("textbox", name="Top of the ocean")).to_have_value("J")
    moves = page.get_by_role("textbox", name="Moves so far")
    moves.press_sequentially("ann asks bo for sevens: gives 1")
    idle(page)
    expect(status(page)).to_contain_text("line 1: That answer doesn't fit")
    press(page, "Demonstrate")
    press(page, "Set up")
    expect(moves).to_have_value("ann asks bo for sevens: gives 1")
    driving.assert_accessible(page)
    driving.assert_fits(page)
    moves.fill("ann asks bo for sevens")
    idle(page)
    press(page, "Show the class")
    expect(cards).to_have_count(0)

    press(page, "Inspector")
    click(page.get_by_role("button", name="Ann, 7s"))
    expect(status(page)).to_contain_text("Does Ann have a 7?")
    press(page, "Must have")
    assert "move 1" not in page.locator(".gf").inner_html()
    key(page, "PageDown")
    expect(status(page)).to_contain_text("move 1")
    driving.assert_accessible(page)
    driving.assert_fits(page)

    press(page, "Grid")
    click(page.get_by_role("button", name="Bo, 7s"))
    expect(page.locator(".gf-why")).to_contain_text("move 1")
    press(page, "All hands")
    expect(cards).to_have_count(6)
    driving.assert_fits(page)

    press(page, "Share")
    pupil = new_page(viewport=harness.PHONE)
    driving.visit(pupil, page.get_by_label("Link to this position").input_value())
    expect(pupil.locator(".gf [data-card]")).to_have_count(0)
    press(pupil, "Hand of Bo")
    expect(pupil.locator(".gf [data-card] b")).to_have_text(["Q", "K"])
    driving.assert_suits_fingers(pupil)


def test_a_move_is_taken_back_straight_after_it_is_typed(page, voila_server):
    driving.visit(page, voila_server.voila("classroom"))
    press(page, "Set up")
    moves = page.get_by_role("textbox", name="Moves so far")
    # In one go, so that the press comes before the pause in which typing is sent.
    moves.evaluate("""(it) => {
      it.focus();
      document.execCommand("insertText", false, "Ann asks Bo for 7s");
      it.form.querySelector("[value=erase]").click();
    }""")
    idle(page)
    expect(moves).to_have_value("")
    expect(page.get_by_role("textbox", name="Cards dealt to Ann")).to_have_value("A 7 7")


def test_a_long_name_is_whole_in_set_up_and_in_follow(page, voila_server):
    driving.visit(page, voila_server.voila("classroom"))
    is_whole = "(it) => it.scrollWidth <= it.clientWidth"
    press(page, "Set up")
    page.locator("[name=name0]").fill("Mohammed")
    assert page.locator(".gf-name b", has_text="Mohammed").evaluate(is_whole)
    press(page, "Follow a real game")
    press(page, "Players and deck")
    page.get_by_label("Players, in the order").fill("Mohammed, Bo")
    assert page.locator("[scope=row]", has_text="Mohammed").evaluate(is_whole)


def test_the_desk_opens_on_a_position_and_folds_the_rest(page, voila_server):
    driving.visit(page, voila_server.voila("classroom"))
    controls = page.locator(".gf :is(button, select, input, summary, a):visible")
    expect(controls).to_have_count(8)
    for fold in page.locator(".gf-more > summary").all():
        fold.click()
        expect(page.locator(".gf-more[open]")).to_have_count(1)
    page.keyboard.press("Escape")
    driving.key(page, "g")
    page.reload()
    expect(page.locator(".gf-grid .gf-maybe").first).to_be_visible()
