import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from gofish_core.activities.builder.addresses import builder_link
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import Kind, Option, OwnStep
from gofish_core.activities.sheets.page import GAMES, sheets
from gofish_core.activities.sheets.sheet import Sheet
from gofish_core.engine import Game, Rules
from tests.activities import test_lesson_exports as exports
from tests.browser import driving, screens
from tests.released.test_released_lesson_sheets import STORED

MM = 96 / 25.4

LONGEST_WORDS = Rules(
    [f"{letter}ammoth Wombat Wednesday mummy" for letter in "ABCDEFGHIJKLMNOPQRST"],
    cards="words",
    question="Would Mum " * 7 + "...",
)
_SHOWN_BESIDES = """() => [...document.body.querySelectorAll("*")]
  .filter((it) => it.checkVisibility())
  .filter((it) => !it.closest(".gf-papers") && !it.querySelector(".gf-papers"))
  .map((it) => it.outerHTML.slice(0, 80))"""


def assert_prints_on(page, count):
    expect(page.get_by_role("status")).to_contain_text(f"{count} page")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == count, page.url


def test_each_sheet_prints_alone_on_the_pages_that_it_promises(page, voila_server):
    address = voila_server.voila("sheets")
    driving.visit(page, address)
    driving.assert_fits(page)
    driving.assert_accessible(page, ".gf")

    page.evaluate("() => { window.print = () => document.body.dataset.printed = true }")
    driving.press(page, "Print")
    expect(page.locator("body")).to_have_attribute("data-printed", "true")

    for game in GAMES:
        page.get_by_role("combobox", name="Game").select_option(game)
        driving.idle(page)
        assert_prints_on(page, 1)
    driving.press(page, "Cut-out cards")
    assert_prints_on(page, 3)

    driving.press(page, "Worksheet")
    assert_prints_on(page, 2)
    driving.choose(page, "Level", "Hard")
    page.get_by_label("Seed").fill("2026")
    expect(page.get_by_text("Hard · Seed 2026")).to_have_count(3)
    assert_prints_on(page, 3)
    driving.press(page, "Answer key")
    assert_prints_on(page, 1)
    assert driving.moment_in_address(page, sheets()).sheet.seed == 2026
    page.get_by_label("Seed").fill("38")  # the longest key of the first hundred
    expect(page.get_by_text("Hard · Seed 38")).to_be_visible()
    assert_prints_on(page, 1)

    for sheet in "Best-ask trees", "Key to the trees":
        driving.press(page, sheet)
        expect(page.get_by_role("heading", name="Find the best ask")).to_have_count(2)
        assert_prints_on(page, 2)

    for kind, heading in (("rules", "How to play"), ("grid", "Who has what?")):
        longest = sheets().resume(Sheet(kind, LONGEST_WORDS, 6, title="Wombat " * 5).saved())
        driving.visit(page, address, longest)
        expect(page.get_by_text(heading)).to_be_visible()
        assert_prints_on(page, 1)

    page.emulate_media(media="print")
    assert page.evaluate(_SHOWN_BESIDES) == []
    assert page.locator(".gf-printed").bounding_box()["width"] > 700  # 186 mm, not shrunk


def test_no_step_of_a_lesson_is_too_big_for_a_page(page):
    game, rng = Game.deal(6, 3), Random(1)
    while len(game.moves) < 60:
        game = game.play(rng.choice(game.legal_asks()))
    names = tuple(f"Mohammed Wombat Wed{letter}" for letter in "ABCDEF")
    choices = tuple(Option("Mammoth " * 4 + letter, True) for letter in "abcdef")
    longest = OwnStep(
        "longest",
        exports.at(game, "everything", names=names),
        Kind.CHOICES,
        words="Wombat words " * 23,
        choices=choices,
    )
    own = OwnLesson("Every kind", (longest, *exports.one_of_each_kind().steps))
    screens.open_shell(page, "sheets")
    page.emulate_media(media="print")
    page.evaluate(
        "(html) => painter.paint(document.querySelector('.live .gf'), html)",
        str(exports.sheet(own).html()),
    )
    sizes = page.locator(".gf-printed-step").evaluate_all(
        """(steps) => steps.map((it) =>
          [it.scrollWidth, it.offsetHeight, getComputedStyle(it).breakInside])"""
    )
    assert len(sizes) == len(own.steps)
    for width, height, breaks in sizes:
        assert (width <= 187 * MM, height <= 253 * MM, breaks) == (True, True, "avoid")


@pytest.mark.smoke
def test_my_lesson_prints_its_worksheet_and_key(page, voila_server):
    own = exports.sample()
    driving.visit(page, f"{voila_server.voila('classroom')}#{builder_link(own).partition('#')[2]}")
    driving.press(page, "Print a worksheet and key")
    expect(page.locator(".gf-printed-step")).to_have_count(len(own.steps))
    expect(page.locator(".gf-printed-ocean .gf-card").first).to_have_css("outline-width", "3px")
    driving.assert_accessible(page, ".gf")
    driving.press(page, "Answer key")
    page.emulate_media(media="print")
    expect(page.get_by_text("Private")).to_be_visible()
    assert page.evaluate(_SHOWN_BESIDES) == []


def test_a_key_that_the_first_release_stored_is_not_shown_or_kept(page, voila_server):
    address, slot = voila_server.voila("sheets"), "gofish place sheets.ipynb sheets"
    driving.visit(page, address)
    origin = json.loads(page.evaluate("(it) => localStorage[it]", f"{slot} notes"))["origin"]
    notes = {"origin": origin, "played": True, "earlier": [STORED["link"]]}
    released = {slot: STORED["link"], f"{slot} notes": json.dumps(notes)}
    for mark in "", f"#sheets={STORED['link']}":
        page.evaluate("(it) => void Object.assign(localStorage, it)", released)
        page.goto("about:blank")
        driving.visit(page, address + mark)
        driving.settled(page)
        expect(page.get_by_text(STORED["words"][-1])).to_have_count(1 if mark else 0)
        assert STORED["link"] not in page.url + page.evaluate("Object.values(localStorage).join()")
