"""What a tap on the table does, on every page that has one."""

import json

import pytest
from bs4 import BeautifulSoup

from gofish_core import Ask, Game, Rules
from gofish_core.engine import Refusal
from gofish_core.notebook import Do, lesson, play

TWO = [("You", "person"), ("Bo", "random")]
GAME = Game.arrange(["7 K", "7 7 2"], ocean="K ...")


def find(page, selector):
    return BeautifulSoup(str(page.html()), "html.parser").select(selector)


def tap(page, selector):
    (button,) = find(page, selector)
    return page.act(json.loads(button["data-do"]))


def pictured(page):
    return [[it.b.text for it in bubble.select(".gf-card")] for bubble in find(page, ".gf-bubble")]


@pytest.mark.parametrize(
    "page", [play(TWO, game=GAME), lesson("A", Do("Ask.", GAME, won=Ask(1, "7")))]
)
def test_with_one_opponent_a_tap_on_a_card_is_the_ask(page):
    assert not find(page, "button[data-seat]")
    assert tap(page, '[data-rank="7"]').line.game.moves == (Ask(1, "7"),)


def test_with_two_opponents_a_card_waits_for_a_player():
    page = play([*TWO, ("Cy", "random")], game=Game.arrange(["7", "2", "3"]))
    assert not tap(page, '[data-rank="7"]').line.game.moves
    with pytest.raises(Refusal):
        page.on_ask_for("7")


def test_one_tap_asks_as_soon_as_it_is_clear_that_you_go_again():
    asked = tap(play(TWO, game=GAME), '[data-rank="7"]')
    assert tap(asked, '[data-rank="K"]').remark
    assert tap(asked.on_next(), '[data-rank="K"]').line.game.moves[-1] == Ask(1, "K")


def test_a_refused_ask_leaves_no_card_picked():
    refused = play(TWO, game=GAME).on_ask_for("3")
    assert "You have no 3s" in refused.remark
    assert not refused.choosing.begun


def test_a_bubble_pictures_the_cards_that_it_speaks_of():
    page = play(TWO, game=GAME)
    assert pictured(page.on_ask_for("7").on_next()) == [["7", "7"], ["7"]]
    told = page.on_ask_for("K").on_next()
    assert pictured(told) == [["K"], ["K"]]
    assert len(find(told, ".gf-others .gf-lacked")) == len(find(told, ".gf-lacked")) == 1


def test_a_bubble_shows_a_suit_only_if_the_ask_named_it():
    assert find(play(TWO, game=GAME).on_ask_for("7"), ".gf-pictured i")[0].text == ""
    exact = play(TWO, game=Game.arrange(["7♠", "2♥"], rules=Rules.named("suits")))
    assert find(exact.on_hold("7").on_ask_for("7♦"), ".gf-pictured i")[0].text == "♦"


@pytest.mark.parametrize("viewer", ["0", "everything"])
def test_a_tap_on_the_ocean_draws(viewer):
    told = play(TWO, game=GAME).on_see(viewer).on_ask_for("K").on_next()
    assert len(tap(told, "button.gf-ocean").sight.view.events) == told.line.shown + 1


@pytest.mark.parametrize(("viewer", "name"), [("1", "Bo"), ("spectator", "a spectator")])
def test_other_eyes_say_why_the_cards_cannot_be_tapped_and_one_press_comes_back(viewer, name):
    page = play(TWO, game=GAME)
    away = page.on_see(viewer)
    assert f"what {name} sees" in find(away, ".gf-way-back")[0].text
    assert tap(away, ".gf-way-back").may_ask
    assert not find(page, ".gf-way-back") + find(page.on_see("everything"), ".gf-way-back")


def test_a_bubble_does_not_say_a_word_twice():
    page = play(TWO, seed=1, rules=Rules(cards="words", ranks=("cat", "dog", "owl"), hand_size=2))
    word = page.sight.view.hand[0].rank
    assert find(page.on_ask_for(word), ".gf-bubble")[0].text.count(word) == 1
