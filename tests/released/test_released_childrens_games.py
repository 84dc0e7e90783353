"""Places in the first game and the quick game, as e405d4f wrote them."""

import json
from pathlib import Path

import pytest

from gofish_core.notebook import first_game, play
from tests.pressing import Page

STORED = json.loads(Path(__file__).with_name("childrens_games_1.json").read_bytes())
PLACES = [(first_game, it) for it in STORED["first_game"]]
PLACES += [(play, it) for it in STORED["quick_game"]]


@pytest.mark.parametrize(("table", "place"), PLACES)
def test_a_place_opens_with_its_cards_on_the_small_table(table, place):
    page = Page(table(), link=place["link"])
    view = page.activity.sight.view
    assert not page.notice
    assert page.activity.is_small
    assert [card.rank for card in view.hand] == place["hand"]
    assert list(map(list, view.books)) == place["books"]


def test_the_link_to_a_quick_game_deals_one_on_the_small_table():
    table = Page(play(), link=STORED["quick_table"]).activity
    assert table.is_small
    assert table.line.game.rules.book_size == 2
