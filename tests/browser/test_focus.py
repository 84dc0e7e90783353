"""A new question takes the focus to just before its answers, in every kind of step."""

from functools import cache

import pytest
from playwright.sync_api import expect

from gofish_core.activities.lessons.lesson import Lesson
from gofish_core.hosts.web.script import script
from gofish_core.notebook import play
from tests.browser import learner, screens
from tests.notebook_cells import activities, lessons

ANSWER = """.gf-choice, .gf-inviting, [data-mark], [data-rank], .gf-chooser button,
  .gf-choices > a"""
_LISTEN = """(keys) => {
  const root = document.querySelector(".gf"), listen = (it, ...how) => it.addEventListener(...how);
  keys.listenToKeys(root, { listen, ownsPage: true, isWaiting: () => false });
  window.pressed = [];
  listen(root, "click", ({ target }) => pressed.push(JSON.parse(target.dataset.do).do));
}"""


@pytest.fixture
def page(new_page):
    page = new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    screens.open_shell(page, "02_asking")
    page.evaluate(f"({_LISTEN})({script('table/keys')})")
    return page


def paint(page, state, *, owns_page=True):
    painting = "([html, owns]) => painter.paint(document.querySelector('.gf'), html, owns)"
    page.evaluate(painting, [str(state.html()), owns_page])


def is_on_an_answer(page):
    return page.evaluate("(answer) => document.activeElement.matches(answer)", ANSWER)


@cache
def questions():
    """For each kind of step and first action: the moments before and after Next brings it."""
    variants = activities("11_variants")[0].modes.values()
    course = [activities(name)[0] for name in lessons()]
    found = {}
    for lesson in (*course, *(it for it in variants if isinstance(it, Lesson))):
        walk = [({"do": ""}, lesson), *learner.solution(lesson)]
        for (_, before), (came, asked), (answer, _) in zip(walk, walk[1:], walk[2:], strict=False):
            if came["do"] == "next" != answer["do"]:
                found.setdefault(f"{type(asked.step).__name__}, {answer['do']}", (before, asked))
    puzzles = activities("08_puzzles")[0]
    found["puzzle"] = puzzles.on_puzzle(0), puzzles.on_puzzle(1)
    table = play(seed=1)
    found["game"] = table.on_back(), table
    return found


def test_one_tab_reaches_an_answer_and_one_press_too_many_chooses_none(page):
    assert len(questions()) > 10
    for kind, (before, asked) in questions().items():
        paint(page, before)
        page.locator("[data-home]").focus()
        paint(page, asked)
        for key in "Enter", "Space", "PageDown", "ArrowLeft":
            page.keyboard.press(key)
            paint(page, before)
            paint(page, asked)
        assert page.evaluate("pressed.splice(0)") == ["next", "next", "back"], kind
        page.keyboard.press("Tab")
        assert is_on_an_answer(page), kind


def test_a_picked_card_leads_to_the_players(page):
    table = play(seed=1)
    paint(page, table)
    page.keyboard.press("Tab")
    paint(page, table.on_pick(page.evaluate("document.activeElement.dataset.rank")))
    page.keyboard.press("Tab")
    expect(page.locator(".gf-inviting").first).to_be_focused()


def test_a_table_among_cells_takes_no_focus_that_it_did_not_have(page):
    before, asked = questions()["game"]
    paint(page, asked, owns_page=False)
    expect(page.locator("body")).to_be_focused()
    cell = page.locator(".masthead .home")
    cell.focus()
    for owns_page in False, True:
        paint(page, before, owns_page=owns_page)
        paint(page, asked, owns_page=owns_page)
        expect(cell).to_be_focused()


def test_whoever_is_in_the_menu_when_their_turn_comes_stays_there(page):
    before, asked = questions()["game"]
    paint(page, before)
    menu = page.locator(".gf-more > summary")
    menu.focus()
    paint(page, asked)
    expect(menu).to_be_focused()
