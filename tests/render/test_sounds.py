"""Which sound each moment makes."""

import re
from random import Random

import pytest

from gofish_core import Ask, Game, bots
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.sight import SPECTATOR, Sight
from gofish_core.render.table import table_html
from gofish_core.render.templating import stills
from tests.playing import look_alike


def sounds(game, viewer):
    narrator = Narrator(game.rules, NAMES[: game.players])
    sights = (Sight.at(game, viewer, shown + 1) for shown in range(len(game.events)))
    tables = (table_html(sight, narrator) for sight in sights)
    return ["".join(re.findall(r'data-sound="(\w+)"', table)) for table in tables]


def played(game, moves=1000):
    while not game.over and len(game.moves) < moves:
        game = game.play(bots.memory(game.view(game.turn), Random(0)))
    return game


def test_a_catch_a_book_a_splash_and_a_card():
    start = Game.arrange(["7 7 7 K", "7 2"], ocean="3 ...")
    heard = sounds(start.play(Ask(1, "7"), Ask(1, "K")), 0)[len(start.events) :]
    assert [it for it in heard if it] == ["catch", "book", "splash", "card"]


def test_a_win_is_cheered_a_loss_is_soft_and_a_still_is_silent():
    game = played(Game.deal(2, 1))
    (winner,) = game.winners
    endings = [sounds(game, viewer)[-1] for viewer in (winner, 1 - winner, SPECTATOR)]
    assert endings == ["win", "end", "win"]
    with stills():
        assert not any(sounds(game, winner))


@pytest.mark.parametrize("seed", range(3))
def test_no_sound_tells_a_hidden_card(seed):
    game = played(Game.deal(3, seed), moves=6)
    twin = look_alike(game, 0)
    assert twin.hands != game.hands
    assert sounds(twin, 0) == sounds(game, 0)
