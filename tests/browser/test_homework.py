"""What only a browser can show of homework: where names are kept, and that they can be deleted."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from gofish_core.activities import links
from gofish_core.activities.homework.addresses import setting_link
from gofish_core.activities.homework.codes import PREFIX
from tests.browser.driving import assert_accessible, button, idle, key, press, settled, visit
from tests.homework.doing import LESSON, code, data_of

STORED = "() => Object.values(localStorage).join()"


def in_address(page):
    ((_, link),) = parse_qsl(urlsplit(page.url).fragment)
    return str(links.unpack(link))


@pytest.mark.smoke
def test_a_pupils_link_reaches_the_grid_and_the_next_pupil_starts_afresh(new_page, voila_server):
    pupil = new_page(permissions=["clipboard-read", "clipboard-write"])
    homework = f"{voila_server.voila('own_lesson')}#lesson={LESSON.link()}"
    visit(pupil, homework)
    pupil.get_by_label("Your name").fill("Ana")
    for name in ("Start", "Next", "Hint", "Draw"):
        press(pupil, name)
    pupil.reload()
    idle(pupil)
    press(pupil, "Hand in")
    press(pupil, "Copy")
    expect(button(pupil, "Copied")).to_be_visible()
    link = pupil.get_by_label("Your hand-in link").input_value()
    assert link.endswith("=" + pupil.evaluate("navigator.clipboard.readText()"))
    assert "Ana" not in in_address(pupil)
    pupil.goto("about:blank")
    visit(pupil, homework)
    expect(button(pupil, "Carry on as Ana")).to_be_visible()

    teacher = new_page()
    visit(teacher, link)
    assert PREFIX not in teacher.url + in_address(teacher)
    teacher.get_by_label("The link that you gave").fill(homework)
    press(teacher, "Open")
    expect(teacher.locator("tbody tr > *")).to_have_text(["Ana", "0 of 2", "✗ Draw Hints: 1", "–"])


def test_names_survive_a_reload_stay_off_the_projector_and_go_from_every_tab(page, voila_server):
    visit(page, f"{voila_server.voila('hand_ins')}#hand-ins={LESSON.link()}")
    for name in ("Ana", "Ben"):
        page.get_by_label("Paste hand-in codes").fill(code(name))
        button(page, "Add").dblclick()
        idle(page)
        expect(page.locator(".gf-receipts")).to_contain_text("New pupils: 1.")
    expect(page.get_by_label("Paste hand-in codes")).to_have_value("")
    settled(page)
    assert_accessible(page)
    press(page, "3 Sevens")
    page.reload()
    idle(page)
    expect(page.locator(".gf-present")).to_have_attribute("data-number", "3")
    assert "Ana" not in page.content()
    key(page, "Escape")
    expect(page.locator("tbody th")).to_have_text(["Ana", "Ben"])
    assert code("Ana").replace("-", "") in page.evaluate(STORED)
    assert PREFIX not in in_address(page)

    other = page.context.new_page()
    visit(other, page.url)
    expect(other.locator("tbody th")).to_have_count(2)
    press(page, "All homework")
    press(page, "Delete names and results")
    press(page, "Delete them")
    expect(other.locator("tbody th")).to_have_count(0)
    assert code("Ana").replace("-", "") not in page.evaluate(STORED)
    page.reload()
    settled(page)
    expect(page.locator(".gf-sets small")).to_have_text("Hand-ins: 0")


def test_deleting_names_reaches_a_pupil_who_worked_in_this_browser(page, voila_server):
    visit(page, f"{voila_server.voila('hand_ins')}#hand-ins={data_of(setting_link(LESSON))}")
    page.get_by_label("Class", exact=True).fill("3B")
    press(page, "Get the link")
    press(page, "Only on this computer")
    pupil = page.context.new_page()
    visit(pupil, page.get_by_role("textbox", name="Pupils' link").input_value())
    pupil.get_by_label("Your name").fill("Quimby")
    for name in ("Start", "Next", "Draw"):
        press(pupil, name)
    before = page.evaluate("Object.keys(localStorage)")

    for name in ("All homework", "Delete names and results", "Delete them"):
        press(page, name)
    expect(pupil.get_by_label("Your name")).to_be_visible()
    pupil.reload()
    idle(pupil)
    assert "Quimby" not in pupil.content() + page.evaluate(STORED)
    assert set(before) - set(page.evaluate("Object.keys(localStorage)"))
    expect(page.locator(".gf-sets b")).to_have_text(["Clues"])
