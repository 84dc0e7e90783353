"""A slide fills a projector and fits it, and a clicker works whatever has the focus."""

from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from gofish_core.activities.library.step_position import StepPosition
from gofish_core.activities.library.steps import must
from gofish_core.locale import languages, speaking
from gofish_core.notebook import lesson
from tests import clicker
from tests.browser import driving, screens
from tests.browser.driving import press
from tests.notebook_cells import activities
from tests.plans import PLANS

PROJECTORS = [(1280, 720), (1024, 768), (1920, 1080)]
# For each slide: the question's type as a share of the screen, what is off it, and its controls.
MEASURE = """(slides) => slides.map((html) => {
  painter.paint(document.querySelector(".gf"), html);
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((it) => it.checkVisibility({ visibilityProperty: true }));
  const lead = getComputedStyle(document.querySelector(".gf-lead"));
  const size = parseFloat(lead.fontSize) * lead.getPropertyValue("--scale");
  const off = shown(".gf-present :is(p, li, .gf-card, .gf-cell, .gf-player)").filter((it) => {
    const box = it.getBoundingClientRect();
    return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
  });
  const controls = shown("a, button, select, input, summary")
    .filter((it) => it.tabIndex >= 0 && !it.closest(".gf-trials-form"));
  return [size / innerHeight, off.length, controls.length];
})"""


@cache
def slides(name):
    """The beats with a question, which are the fullest, and every third of the rest."""
    beats = clicker.beats(clicker.six_at_a_desk())[:45] if name == "six" else clicker.beats_of(name)
    return [clicker.drawn(it) for at, it in enumerate(beats) if at % 3 == 0 or it.slide().question]


@pytest.mark.parametrize("name", [*clicker.PRESENTABLE, "six"])
def test_every_slide_fits_in_large_type_with_one_control(new_page, name):
    page = new_page(reduced_motion="reduce")
    screens.open_shell(page, "classroom")
    for width, height in PROJECTORS:
        page.set_viewport_size({"width": width, "height": height})
        sizes, off, controls = zip(*page.evaluate(MEASURE, slides(name)), strict=True)
        assert min(sizes) > 1 / 30, (width, sizes.index(min(sizes)))
        assert (set(off), set(controls)) == ({0}, {1})


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("plan", PLANS)
def test_a_plan_has_no_type_under_24_pixels_and_nothing_cut_off(new_page, plan, language):
    page = new_page(reduced_motion="reduce")
    screens.open_shell(page, "own_lesson")
    page.set_viewport_size({"width": 1024, "height": 768})
    measure = Path(__file__).with_name("faults_of_slide.js").read_text("utf-8")
    walk = f"""(slides) => slides.map((html) => {{
      {measure}
      painter.paint(document.querySelector(".gf"), html);
      return faultsOfSlide(24);
    }})"""
    with speaking(language):
        beats = clicker.beats_of(plan)
        beats += [it.on_trials({"typed": "123/150"}) for it in beats if "<input" in it.html()]
        found = page.evaluate(walk, [*map(clicker.drawn, beats)])
    assert {press: faults for press, faults in enumerate(found) if faults} == {}


def test_a_few_moves_beside_the_hands_can_be_read_from_the_back(new_page):
    page = new_page(reduced_motion="reduce")
    screens.open_shell(page, "classroom")
    (desk,) = activities("classroom")
    game, names = desk.current.line.game, desk.current.script.names
    asked = must(StepPosition(game, names, len(game.events)), (0, "A"))
    for width, height in PROJECTORS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(MEASURE, [clicker.drawn(clicker.beats(lesson("Clues", asked))[0])])
        size = page.locator(".gf-told li").first.evaluate("""(it) => {
          const style = getComputedStyle(it);
          return parseFloat(style.fontSize) * style.getPropertyValue("--scale");
        }""")
        assert size > height / 30, width


def test_six_long_names_and_the_last_move_can_be_read_at_the_desk(new_page):
    page = new_page(reduced_motion="reduce")
    screens.open_shell(page, "classroom")
    asking = next(it for it in clicker.beats(clicker.six_at_a_desk()) if it.slide().question)
    screens.faults(page, {"six": str(asking.activity.html())})
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)
    expect(page.locator(".gf-recap li").last).to_be_in_viewport(ratio=1)
    names = page.locator(".gf-name b, .gf-whose bdi, .gf-grid [scope=row]")
    whole = "(all) => all.map((it) => it.scrollWidth <= it.clientWidth && it.clientHeight < 28)"
    assert names.evaluate_all(whole) == [True] * 18


@pytest.mark.smoke
def test_a_clicker_presents_the_desk(new_page, voila_server):
    page = new_page(reduced_motion="reduce")
    driving.visit(page, voila_server.voila("classroom"))
    positions, slide = page.get_by_label("Position"), page.locator(".gf-present")
    table = page.locator(".gf-table")
    positions.focus()
    positions.select_option("1")
    expect(page.get_by_role("status")).to_contain_text("One of these draws")
    dealt = int(table.get_attribute("data-moment"))
    for events, key in enumerate(["ArrowDown", "ArrowRight", "PageDown"], dealt + 1):
        positions.focus()
        page.keyboard.press(key)
        expect(table).to_have_attribute("data-moment", str(events))
    expect(positions).to_have_value("1")

    press(page, "Present")
    expect(slide).to_have_attribute("data-number", "2")
    for key in (
        "PageUp",
        "b",
        "PageDown",
        "F5",
        "ArrowLeft",
    ):  # The press after B only ends the blank.
        page.keyboard.press(key)
    expect(table).to_have_attribute("data-moment", str(dealt + 1))
    page.reload()
    expect(slide.locator(".gf-table")).to_have_attribute("data-moment", str(dealt + 1))
    page.keyboard.press("Escape")
    expect(positions).to_be_visible()
    page.keyboard.press("F5")
    expect(slide.locator(".gf-table")).to_have_attribute("data-moment", str(dealt + 1))


def test_presenting_earns_no_star_even_on_the_way_out(new_page, voila_server):
    page = new_page(reduced_motion="reduce")
    driving.visit(page, voila_server.voila("02_asking"))
    page.locator(".gf-more > summary").click()
    press(page, "Present")
    expect(page.locator(".gf-present")).to_be_visible()
    for _ in range(9):
        page.keyboard.press("PageDown")
    expect(page.locator(".gf-present")).to_have_attribute("data-number", "3")
    page.get_by_role("button", name="Stop presenting").click()
    expect(page.locator(".gf-path")).to_be_visible()
    expect(page.locator(".gf-dot[data-got]")).to_have_count(0)


@pytest.mark.smoke
def test_typing_a_class_s_trials_on_a_slide_presses_none_of_the_clicker_s_keys(
    new_page, voila_server
):
    page = new_page(reduced_motion="reduce")
    driving.visit(page, voila_server.voila("09_strategy"))
    press(page, "Present")
    slide, field = page.locator(".gf-present"), page.get_by_label("Hits and trials")
    press(page, "Class trials")
    expect(field).to_be_focused()
    page.keyboard.type("b. 3 of 5")
    page.keyboard.press("Enter")
    expect(driving.notice(page)).to_contain_text("like 3/5")
    for key in ["ArrowLeft"] * 6 + ["Backspace"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    expect(slide).to_contain_text("Our class: 3 of 5")
    expect(field).to_have_value("")
    page.keyboard.type("4/5\n")
    expect(slide).to_contain_text("Our class: 7 of 10")
    expect(page.locator("[data-blank]")).to_have_count(0)
    expect(slide).to_have_attribute("data-revealed", "false")
    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("Luck usually gives", timeout=60_000)
    page.reload()
    press(page, "Undo 4/5")
    expect(slide).to_contain_text("Our class: 3 of 5")
