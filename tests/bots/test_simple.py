from random import Random

import pytest

from gofish_core import Ask, Game, Rules, bots
from tests.playing import random_deals


def choices(bot, game):
    return {bot(game.view(game.turn), Random(seed)) for seed in range(60)}


def play_out(game, seated, rng):
    while not game.over:
        move = seated[game.turn](game.view(game.turn), rng)
        assert move in game.legal_asks()
        game = game.play(move)
        assert len(game.moves) < 1000
    return game


@pytest.mark.parametrize("bot", [bots.random, bots.memory])
def test_bots_finish_with_only_legal_moves_and_repeat_for_a_seed(bot):
    endless = Game.arrange(["2 2 3 3", "3 3 4 4", "2 2 4 4"], "", Rules(ranks="2 3 4"))
    for game in (endless, *random_deals()):
        assert play_out(game, [bot] * 6, Random(1)) == play_out(game, [bot] * 6, Random(1))


def test_random_may_make_any_legal_ask():
    game = Game.arrange(["7 7 K", "2", "3"])
    assert choices(bots.random, game) == set(game.legal_asks())


def test_memory_takes_a_card_that_it_heard_asked_for():
    game = Game.arrange(["7", "7 K K K", "2"], "4 ...").ask(2, "7")
    assert choices(bots.memory, game) == {Ask(0, "7")}


def test_memory_asks_anyone_for_the_rank_that_it_holds_most():
    game = Game.arrange(["7 K K", "2", "3"])
    assert choices(bots.memory, game) == {Ask(1, "K"), Ask(2, "K")}


def test_memory_avoids_an_ask_that_must_fail():
    game = Game.arrange(["7 7 K", "7 2"]).ask(1, "7")
    assert choices(bots.memory, game) == {Ask(1, "K")}


def test_memory_wins_most_games_against_three_random_bots():
    seated = [bots.memory, *[bots.random] * 3]
    games = [play_out(Game.deal(4, n, first=n % 4), seated, Random(n)) for n in range(60)]
    assert sum(game.winners == (0,) for game in games) >= 36
