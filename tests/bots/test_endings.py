"""Every table of our bots ends, and no bot claims what anyone can see is impossible."""

from random import Random

import pytest

from gofish_core import Game, Rules, bots
from gofish_core.engine import Claim
from gofish_core.engine.literature import overclaimed
from tests.playing import SHORT_VARIANT_TABLES, VARIANT_TABLES

LITERATURE = Rules.named("literature")
QUICK = (bots.random, bots.forgetful, bots.memory, bots.expert)
MOST_MOVES = 1_500


def played_out(game, table, seed):
    rng = Random(seed)
    while not game.over:
        view = game.view(game.turn)
        move = table[game.turn](view, rng)
        if isinstance(move, Claim):
            assert all(move.holders.count(it) <= len(game.hands[it]) for it in move.holders)
            cards = game.rules.pack.groups[move.book]
            assert [it == view.seat for it in move.holders] == [it in view.hand for it in cards]
        game = game.play(move)
        assert len(game.moves) < MOST_MOVES
    return game


def test_six_forgetful_bots_get_out_of_passing_cards_to_and_fro():
    assert played_out(Game.deal(6, 9, LITERATURE), [bots.forgetful] * 6, 9).over


@pytest.mark.parametrize("seed", range(3))
def test_any_mix_ends_under_any_rules(seed):
    rng = Random(seed)
    for players, rules in VARIANT_TABLES:
        cast = (*QUICK, bots.likeliest) if (players, rules) in SHORT_VARIANT_TABLES else QUICK
        table = rng.choices(rng.sample(cast, seed + 1), k=players)
        assert played_out(Game.deal(players, seed, rules), table, seed).over


@pytest.mark.parametrize("bot", [bots.random, bots.forgetful, bots.memory])
def test_claims_fit_the_hands_as_they_run_out(bot):
    rules = Rules.named("literature", ranks="2 3 4 5")
    for seed in range(15):
        assert played_out(Game.deal(8, seed, rules), [bot] * 8, seed).over


def test_a_saved_game_with_an_impossible_claim_still_opens():
    hands = ["2♠", "2♥ 2♦", "3♠", "3♥ 3♦", "4♠ 2♣ 3♣", "4♥ 4♦ 4♣"]
    game = Game.arrange(hands, rules=Rules.named("literature", ranks="2 3 4"))
    slip, sizes = Claim("low ♠", (0, 2, 2)), game.view(0).hand_sizes
    assert overclaimed(slip, sizes) == 2
    assert overclaimed(Claim("low ♠", (0, 4, 4)), sizes) is None
    assert Game.from_json(game.play(slip).to_json()).moves == (slip,)
