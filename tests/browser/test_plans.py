"""Teach from a plan by clicker, with its notes in a second window or on paper."""

import re

import pytest
from playwright.sync_api import expect

from gofish_core.activities.own_lesson.page import LessonPage
from gofish_core.locale import languages, speaking
from tests import clicker
from tests.browser import driving, screens
from tests.browser.driving import button
from tests.browser.test_class_room import join
from tests.browser.test_present import MEASURE
from tests.plans import PLANS, lesson_of

WATCH_FOR_BLANKS = """() => {
  window.blanks = 0;
  new MutationObserver(() => document.querySelector(".gf-present") || blanks++)
    .observe(document.body, { childList: true, subtree: true });
}"""


def beats_of(plan):
    return clicker.beats(LessonPage().playing(lesson_of(plan)))


def open_notes(page):
    with page.expect_popup() as popup:
        page.get_by_role("button", name="Notes window").click()
    return popup.value


def present(page):
    page.get_by_role("link", name="Present", exact=True).click()
    page.locator(".gf-present").wait_for()
    driving.idle(page)


def teach_deduction(page):
    """From the kit, to the last slide and back to the first."""
    page.get_by_role("link", name="Open the deduction plan").click()
    page.get_by_role("link", name="Back to Teach").wait_for()
    notes = open_notes(page)
    note, slide = notes.locator("[aria-current]"), page.locator(".gf-present")
    present(page)
    page.evaluate(WATCH_FOR_BLANKS)
    numbers = [str(it.slide().number) for it in beats_of("plan_deduction")]
    for key, reached in (("PageDown", numbers[1:]), ("PageUp", numbers[-2::-1])):
        for number in reached:
            driving.key(page, key)
            expect(slide).to_have_attribute("data-number", number)
            expect(note).to_have_attribute("data-number", number)
            expect(note).to_be_in_viewport()
    assert page.evaluate("blanks") == 0
    expect(note).to_contain_text("explain it yet")
    assert "explain it yet" not in page.content()

    page.keyboard.press("Escape")
    expect(slide).to_have_count(0)
    page.keyboard.press("F5")
    expect(notes.get_by_role("button", name="Next")).to_be_visible()
    expect(slide).to_be_visible()

    # A clicker's keys go to whichever window has the focus.
    notes.keyboard.press("PageDown")
    expect(note).to_contain_text("How to ask")
    notes.get_by_role("button", name="Next").click()
    expect(slide).to_contain_text("You hold no Jack")
    driving.assert_accessible(notes)


@pytest.mark.parametrize("host", ["voila_server", "binder_server"])
def test_a_clicker_takes_a_plan_there_and_back_and_the_notes_follow(host, request, new_page):
    page = new_page(reduced_motion="reduce")
    page.goto(request.getfixturevalue(host).voila("kit"))
    teach_deduction(page)


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("plan", PLANS)
def test_a_plan_prints_on_two_pages(new_page, voila_server, plan, language):
    page = new_page(locale=language)
    page.goto(voila_server.voila(plan))
    page.locator(f"html[lang={language}] .next a").wait_for()
    driving.assert_accessible(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("plan", PLANS)
def test_every_slide_of_a_plan_fits_in_large_type(new_page, plan, language):
    page = new_page(reduced_motion="reduce")
    screens.open_shell(page, "classroom")
    with speaking(language):
        slides = list(map(clicker.drawn, beats_of(plan)))
    sizes, off, _ = zip(*page.evaluate(MEASURE, slides), strict=True)
    assert min(sizes) > 1 / 30
    assert set(off) == {0}


def test_a_copy_of_a_plan_has_its_notes_in_the_window(new_page, voila_server):
    page = new_page(reduced_motion="reduce")
    page.goto(voila_server.voila("plan_young"))
    page.get_by_role("link", name="Edit a copy").click()
    notes = open_notes(page)
    button(page, "Present").click()
    expect(notes.locator("[aria-current]")).to_contain_text("Bo's are a secret")
    notes.get_by_role("button", name="Next").click()
    expect(page.locator(".gf-present")).to_contain_text("You ask Bo for 7s")
    assert "are a secret" not in page.content()


def test_a_clicker_blanks_the_screen_from_the_notes_window(page, voila_server):
    page.goto(voila_server.voila("plan_young"))
    notes = open_notes(page)
    present(page)
    blank, blanked = notes.get_by_role("button", name="Blank screen"), page.locator("[data-blank]")
    words = page.locator(".gf-present").text_content()
    for key, is_blank in ("b", True), ("PageDown", False), (".", True), ("B", False):
        expect(blank).to_be_visible()
        notes.keyboard.press(key)
        expect(blanked).to_have_count(int(is_blank))
        expect(blank).to_have_attribute("aria-pressed", str(is_blank).lower())
    driving.idle(page)
    assert page.locator(".gf-present").text_content() == words
    blank.click()
    expect(blanked).to_have_count(1)


def test_the_notes_are_those_of_what_is_presented_after_a_reload(page, voila_server):
    page.goto(voila_server.voila("plan_young"))
    notes = open_notes(page)
    note = notes.locator("[aria-current]")
    page.goto(voila_server.voila("plan_deduction"))
    present(page)
    expect(note).to_contain_text("explain it yet")

    page.goto(voila_server.voila("plan_young"))
    page.get_by_role("link", name="Edit a copy").click()
    for text in "Ask who has a pet.", "Ask who has a fish.":
        driving.press(page, "Edit step 1")
        page.locator("[name=notes]").fill(text)
        driving.press(page, "Save the step")
        page.reload()
        driving.press(page, "Present")
        expect(note).to_contain_text(text)
        driving.key(page, "Escape")
        driving.press(page, "← My lesson")


def test_a_class_follows_a_plan_and_never_gets_its_notes(new_page, voila_server):
    teacher = new_page(reduced_motion="reduce")
    panel = teacher.get_by_role("complementary", name="Live class")
    driving.visit(teacher, voila_server.voila("classroom"))
    driving.press(teacher, "Start a live class")
    ada, heard = join(new_page, teacher.get_by_label("Invite link").input_value(), "Ada")
    button(teacher, "Close").click()
    for name in ("index", "kit", "plan_bots"):
        teacher.goto(voila_server.voila(name))
        expect(panel.get_by_role("button", name="1 joined")).to_be_in_viewport(ratio=1)
    present(teacher)
    button(ada, "Ask Cy for 6s").click()
    expect(panel).to_contain_text("1 answered")
    teacher.keyboard.press("PageDown")
    expect(driving.status(ada)).to_contain_text("You got it!")
    teacher.keyboard.press("PageDown")
    expect(ada.locator(".gf-audience")).to_contain_text("Run each cell")
    assert "Go over the rule card" not in "".join(heard.received)


def test_a_plan_presented_in_spanish_reaches_a_pupil_in_english(new_page, voila_server):
    teacher = new_page(reduced_motion="reduce", locale="es-MX")
    driving.visit(teacher, voila_server.voila("classroom"))
    driving.press(teacher, "Abrir una sala virtual")
    ada, _ = join(new_page, teacher.get_by_label("Enlace de invitación").input_value(), "Ada")
    button(teacher, "Cerrar").click()
    teacher.goto(voila_server.voila("plan_young"))
    with teacher.expect_popup() as popup:
        teacher.get_by_role("button", name="Ventana de notas").click()
    teacher.get_by_role("link", name="Presentar", exact=True).click()
    expect(teacher.locator(".gf-present")).to_contain_text("Queremos dos iguales")
    expect(popup.value.locator("[aria-current]")).to_contain_text("Las de Bo son secretas")
    expect(popup.value.get_by_role("button", name="Siguiente")).to_be_visible()
    expect(ada.locator(".gf-audience")).to_contain_text("We want two the same")


def test_teach_leads_with_the_unit_and_a_tile_opens_my_lesson(page, voila_server):
    page.goto(voila_server.voila("kit"))
    for width, height in screens.SIZES:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_role("link", name="Open the deduction plan")).to_be_in_viewport(ratio=1)
        for tile in page.locator(".tiles a").all():
            assert tile.bounding_box()["width"] >= 300
    page.get_by_role("link", name="Build a lesson").click()
    expect(button(page, "From the course")).to_be_visible()


def test_the_counting_pack_leaves_the_ways_for_pupils_to_list(page, voila_server):
    page.goto(voila_server.voila("plan_counting"))
    page.get_by_role("link", name="Print the pack").click()
    page.locator("[data-print]:enabled").wait_for()
    page.emulate_media(media="print")
    expect(page.locator(".gf-printed-step", has_text="Now you count")).to_be_visible()
    expect(page.locator(".gf-printed .gf-tile:visible")).to_have_count(0)
