"""Printed events and views use the words of their own game."""

import pickle
import re

import pytest

from gofish_core import Game, Rules, events
from gofish_core.render.text import numbered
from tests.playing import SHORT_VARIANT_TABLES, finish


def test_a_pair_is_called_a_pair():
    game = Game.arrange(["7♠ K♠", "7♥ 2♠"], "...", Rules.named("pairs")).ask(1, "7")
    pair = game.events[-2]
    assert str(pair) == "Seat 0 lays down a pair of 7s!"
    assert "a pair of 7s" in pair._repr_html_()
    assert str(pickle.loads(pickle.dumps(pair))) == str(pair)
    assert "pairs: 7" in str(game.view(1))
    assert pair == events.Booked(0, "7", pair.cards)
    assert str(events.Booked(0, "7", pair.cards)) == "Seat 0 lays down a book of 7s!"


@pytest.mark.parametrize(("players", "rules"), SHORT_VARIANT_TABLES)
def test_every_event_and_view_is_told_in_its_games_words(players, rules):
    game, narrator = finish(Game.deal(players, 1, rules)), numbered(rules)
    told = [str(game), str(game.view(1))]
    for event in (*game.events, *game.view(1).events, *Game.from_json(game.to_json()).events):
        assert event.rules == rules
        told.append(str(event))
    text = " ".join(told).lower()
    assert bool(re.search(r"\bbooks?\b", text)) == (narrator.words["book"] == "book")
    assert ("ocean" in text) == (rules.deal != "all")
