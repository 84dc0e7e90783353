"""A browser's own translation leaves alone what is only a name, a card or a deck's word."""

import re

import pytest
from bs4 import BeautifulSoup

from gofish_core import Ask, Game, Rules
from gofish_core.notebook import Watch, lesson
from tests.clicker import drawn
from tests.locale import test_desk as desk
from tests.locale import test_play_and_sheets as play
from tests.notebook_cells import activities

ALONE = re.compile(r"(?:Ann|Bo|Cy|Di|(?:10|[2-9AJQK])[♠♥♦♣]|[AJQK♠♥♦♣]|[ +−])+")


def exposed(state):
    """The texts that a browser would translate."""
    page = BeautifulSoup(str(drawn(state)), "html.parser")
    for element in page.select("[translate=no], kbd"):
        element.extract()
    return set(page.stripped_strings)


def inspected():
    state = activities("02_asking")[0]
    for _ in range(12):
        yield (state := state.on_next())


@pytest.mark.parametrize(
    "walk",
    [inspected, desk.followings, play.forms, play.variant_lessons, play.every_sheet],
)
@pytest.mark.slow
def test_no_name_or_card_stands_alone_unmarked(walk):
    texts = set().union(*map(exposed, walk()))
    assert set(filter(ALONE.fullmatch, texts)) - {"+", "−"} == set()


def test_a_word_decks_question_is_left_alone():
    rules = Rules(
        ("gato", "perro", "rana", "pez", "oso"), cards="words", question="¿Tienes un ...?"
    )
    game = Game.deal(players=2, rules=rules, seed=1)
    asked = game.play(Ask(1, game.hands[0][0].rank))
    state = lesson("Pets", Watch("Listen.", asked, start=len(game.events) + 1))
    assert "¿Tienes un" in state.html()
    assert not any("¿Tienes un" in it for it in exposed(state))
