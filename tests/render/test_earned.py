"""What a page says has been earned."""

from random import Random

import pytest
from bs4 import BeautifulSoup

from gofish_core import Game, Rules
from gofish_core.engine.cards import RANKS
from gofish_core.engine.decks import FAMILIES
from gofish_core.render.templating import ENVIRONMENT, stills

DECKS = [Rules(), Rules(book_size=2), Rules(cards="families")]


def books(view):
    html = ENVIRONMENT.get_template("earned.html").module.books(view)
    return [(it["data-name"], it["data-id"]) for it in BeautifulSoup(html, "html.parser")("i")]


def played(rules, seed):
    game, rng = Game.deal(2, rules=rules, seed=seed), Random(seed)
    while not game.over:
        game = game.play(rng.choice(game.view(game.turn).legal_asks()))
    return game


@pytest.mark.parametrize("rules", DECKS)
def test_each_book_is_one_creature_with_an_id_that_lasts_and_that_no_other_game_has(rules):
    seen = set()
    for seed in range(3):
        game, before = played(rules, seed), set()
        for shown in range(0, len(game.events) + 1):
            view = game.view(0, shown)
            now = set(books(view))
            assert before <= now
            assert len(now) == len(view.books[0])
            before = now
        won = [RANKS[FAMILIES.index(it)] if it in FAMILIES else it for it in view.books[0]]
        assert sorted(name for name, _ in now) == sorted(won)
        assert not seen & now
        seen |= now
    assert seen


def test_those_who_only_watch_earn_nothing():
    game = played(Rules(), 1)
    assert books(game.view(0))
    assert not books(game.view(None))
    with stills():
        assert not books(game.view(0))
