"""The variants page and whole games of three variants, in Voila."""

from random import Random

import pytest
from playwright.sync_api import expect

from gofish_core import Rules, bots
from gofish_core.activities import links
from gofish_core.engine.moves import Ask, Claim, Pass
from gofish_core.notebook import play
from gofish_core.render.narration import NAMES
from tests.browser import driving, learner
from tests.browser.driving import assert_fits, press, status
from tests.notebook_cells import activities

# Short decks, with the moves that the person has to make in each.
GAMES = [
    (Rules.named("pairs", ranks="2 3 4 5", hand_size=3), 2, 1, {Ask}),
    (Rules.named("authors", ranks="J Q K"), 3, 1, {Ask}),
    (Rules.named("literature", ranks="2 3 4"), 6, 6, {Ask, Claim, Pass}),
]


def test_a_whole_game_each_of_pairs_authors_and_literature(new_page, voila_server):
    page = new_page(reduced_motion="reduce")
    driving.visit(page, voila_server.voila("05_play"))
    for rules, count, seed, kinds in GAMES:
        players = [(NAMES[0], "person"), *((name, "memory") for name in NAMES[1:count])]
        start, rng, made = play(players, seed=seed, rules=rules, pace="step"), Random(1), set()
        link = links.pack(start.bookmark())
        page.evaluate("(link) => { location.hash = `game=${link}` }", link)
        expect(page.locator(".gf-place")).to_have_count(count)
        driving.idle(page)
        while not (now := driving.moment_in_address(page, start)).line.public.over:
            assert_fits(page)
            if now.line.due != 0:
                driving.key(page, "ArrowRight")
                continue
            move = bots.memory(now.chooser, rng)
            for action in learner.actions_for(now.chooser, move):
                driving.click(learner.control_for(page, action))
                assert_fits(page)
            assert driving.moment_in_address(page, start).line.game.moves[-1] == move
            made.add(type(move))
        assert now.line.game.rules == rules
        assert made >= kinds
        expect(status(page)).to_contain_text(now.narrator.latest(now.sight.events))
        expect(page.get_by_role("img", name="Winner")).to_have_count(len(now.line.game.winners))


def test_from_the_overview_through_a_lesson_to_its_game(new_page, voila_server):
    page, (start,) = new_page(reduced_motion="reduce"), activities("11_variants")
    driving.visit(page, voila_server.voila("11_variants"))
    assert_fits(page)
    driving.assert_accessible(page, ".gf")
    for door in ("Set it up", "Word decks"):
        driving.click(page.get_by_role("button", name=door))
        assert_fits(page)
        press(page, "All variants")
    press(page, "Learn Happy Families")
    for action, _ in learner.solution(start.modes["Happy Families"]):
        driving.click(learner.control_for(page, action))
        assert_fits(page)
    assert driving.moment_in_address(page, start).current.finished
    page.get_by_role("link", name="Play this").click()
    page.wait_for_url("**/05_play.ipynb*")
    driving.idle(page)
    assert driving.moment_in_address(page, play()).line.game.rules == Rules.named("happy-families")


@pytest.mark.smoke
def test_on_a_phone_a_lesson_from_far_down_the_list_opens_in_view(new_page, voila_server):
    page = new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    driving.visit(page, voila_server.voila("11_variants"))
    press(page, "Learn Happy Families")
    expect(page.locator(".gf-table")).to_be_in_viewport(ratio=1)
    expect(status(page)).to_be_in_viewport(ratio=1)


def test_on_a_phone_two_large_hands_lie_apart(new_page, voila_server):
    page = new_page(viewport={"width": 360, "height": 800}, reduced_motion="reduce")
    players = [(NAMES[0], "person"), *((name, "memory") for name in NAMES[1:3])]
    driving.visit(
        page, voila_server.voila("05_play"), play(players, seed=1, rules=Rules.named("authors"))
    )
    bo, cy = (it.locator(".gf-card") for it in page.locator(".gf-others .gf-backs").all())
    last, first = bo.last.bounding_box(), cy.first.bounding_box()
    assert last["x"] + last["width"] < first["x"]
