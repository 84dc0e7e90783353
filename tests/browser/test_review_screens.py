"""On a phone, a review shows an ask's comparison or its table, and a button swaps them."""

import pytest
from playwright.sync_api import expect

from gofish_core import Game
from gofish_core.notebook import play
from tests.browser import driving


@pytest.mark.smoke
def test_the_comparison_and_the_table_take_turns_on_a_phone(new_page, voila_server):
    game = Game.arrange(["5 5 K K K", "5 5 K"], ocean="", books=["A 2 3 4 6", "7 8 9 10 J Q"])
    over = play([("You", "person"), ("Bo", "random")], game=game.ask(1, "5").ask(1, "K"))
    page = new_page(viewport={"width": 360, "height": 640})
    driving.visit(page, voila_server.voila("05_play"), over)
    driving.press(page, "Review")
    driving.press(page, "Next")
    expect(page.locator(".gf-advice")).to_be_in_viewport()
    driving.assert_fits(page)
    driving.press(page, "Table")
    expect(page.locator(".gf-table")).to_be_in_viewport(ratio=1)
    driving.press(page, "Why")
    expect(page.locator(".gf-advice")).to_be_in_viewport()
