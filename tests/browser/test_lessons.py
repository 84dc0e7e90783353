"""The four rule lessons, clicked through in Voila and in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from gofish_core.notebook import DealOut, Do, Predict
from tests.browser import driving
from tests.browser.driving import button, key, press, status, table
from tests.browser.harness import PROJECTOR
from tests.browser.learner import control_for, solution
from tests.notebook_cells import activities, cells

LESSONS = ["01_dealing", "02_asking", "03_fishing", "04_booking"]


def click_through(page, name, check=lambda page: None):
    (lesson,) = activities(name)
    for action, after in solution(lesson):
        driving.click(control_for(page, action))
        cue, said = after.cue(), " ".join(status(page).text_content().split())
        for words in cue.text, cue.how, cue.reply, cue.narration:
            assert words in said, f"{name}, step {after.index + 1}, after {action}"
        check(page)
    core = lesson.steps[: lesson.outline.core]
    tasks = sum(isinstance(step, Predict | Do | DealOut) for step in core)
    expect(page.locator(".gf").get_by_role("button", name="solved")).to_have_count(tasks)
    return page.locator(".gf").get_by_role("link", name=lesson.then[0])


def test_four_lessons_lead_to_a_game_and_fit_a_projector(new_page, voila_server):
    page = new_page(reduced_motion="reduce")
    driving.visit(page, voila_server.voila(LESSONS[0]))
    for name, following in zip(LESSONS, [*LESSONS[1:], "05_play"], strict=True):
        driving.assert_fits(page)
        assert "import" not in page.get_by_role("main").inner_text().split()
        click_through(page, name, driving.assert_fits).click()
        page.wait_for_url(f"**/{following}.ipynb*")
        driving.idle(page)
    expect(button(page, "New game")).to_be_visible()


def test_a_lessons_link_passes_from_a_spanish_browser_to_an_english_one(new_page, voila_server):
    page = new_page(reduced_motion="reduce", locale="es-MX")
    driving.visit(page, voila_server.voila("06_deduction"))
    expect(status(page)).to_contain_text("nadie ha hablado de jotas")
    press(page, "Paso 2")
    press(page, "Bo pidió jotas")
    expect(status(page)).to_contain_text("Bo aún no ha pedido nada")
    english = new_page(reduced_motion="reduce")
    driving.visit(english, page.url)
    expect(status(english)).to_contain_text("Bo hasn't asked for anything yet")


@pytest.mark.slow
@pytest.mark.parametrize("name", [*LESSONS, "06_deduction", "07_odds"])
def test_run_all_shows_a_live_table_and_its_inspector_on_the_first_screen(
    new_page, lab_server, name
):
    page = new_page(reduced_motion="reduce", viewport=PROJECTOR)
    page.goto(lab_server.lab(name))
    driving.run_all_cells(page)
    first = page.locator(".jp-CodeCell").first
    for part in ".jp-InputArea-editor", ".gf-table", ".gf-steps", ".gf-inspector":
        expect(first.locator(part)).to_be_in_viewport(ratio=1)
    if name in LESSONS:  # The others open after their last move.
        press(first, "Next")
        expect(first.locator(".gf-rule h3")).to_have_text(re.compile("Rule: (The deal|Ask)"))
    expect(page.locator(".jp-CodeCell:visible", has_text="title=")).to_have_count(0)


@pytest.mark.slow
def test_run_all_shows_the_whole_games_table_and_its_next_button(new_page, lab_server):
    page = new_page(reduced_motion="reduce", viewport=PROJECTOR)
    page.goto(lab_server.lab("whole_game"))
    driving.run_all_cells(page)
    for part in page.locator(".gf-table"), page.locator(".gf-inspector"), button(page, "Next"):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_table_leaves_a_reader_who_has_moved_on_where_she_is(new_page, lab_server):
    page = new_page(reduced_motion="reduce", viewport=PROJECTOR)
    page.goto(lab_server.lab("06_deduction"))
    page.get_by_text(re.compile(r"\| Idle$")).wait_for()
    page.locator(".jp-CodeCell .jp-InputPrompt").first.click()
    for _ in range(6):  # sooner than the kernel can draw the first table
        page.keyboard.press("Shift+Enter")
    driving.idle(page)
    expect(page.locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()


def test_a_lesson_in_jupyterlab(new_page, lab_server):
    page = new_page(reduced_motion="reduce", viewport={"width": 1500, "height": 1000})
    page.goto(lab_server.lab("02_asking"))
    driving.run_all_cells(page)
    lesson = page.locator(".jp-CodeCell:has(.gf-path)")
    press(lesson, "Step 3")
    before = table(lesson), status(lesson).text_content()

    # In JupyterLab these keys add cells, cut them and change their kind.
    outline = "[...document.querySelectorAll('.jp-Cell')].map((it) => it.matches('.jp-CodeCell'))"
    kinds = [cell.cell_type == "code" for cell in cells("02_asking")]
    for shortcut in "bxm":
        key(page, shortcut)
    key(page, "?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    key(page, "Escape")
    expect(page.get_by_role("dialog", name="Keys")).to_be_hidden()
    expect(page.locator(".jp-Cell")).to_have_count(len(kinds))  # they are drawn bit by bit
    assert page.evaluate(outline) == kinds

    page.reload()
    driving.run_all_cells(page)
    assert (table(lesson), status(lesson).text_content()) == before

    page.get_by_role("menuitem", name="Settings", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Theme", exact=True).click()
    page.get_by_text("JupyterLab Dark", exact=True).click()
    expect(lesson.locator(".gf-inspector")).to_have_css("background-color", "rgb(23, 39, 43)")
    press(lesson, "Step 1")
    driving.assert_accessible(page, ".gf:has(.gf-board)")

    onward = click_through(lesson, "02_asking")
    page.evaluate("window.neverReloaded = true")
    onward.click()
    expect(page.get_by_role("tab", name="03_fishing.ipynb")).to_be_visible()
    assert page.evaluate("window.neverReloaded")
