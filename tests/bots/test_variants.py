"""The cast under every variant and house rule."""

from random import Random

import pytest

from gofish_core import Ask, Game, Rules, bots
from gofish_core.activities.board.bot_turn import dice, said
from gofish_core.bots.cast import CAST
from gofish_core.bots.expert.policy import is_fitted
from gofish_core.bots.recall import recall
from gofish_core.render.narration import NAMES, Narrator
from tests.playing import (
    HOUSE_TABLES,
    SHORT_VARIANT_TABLES,
    VARIANT_TABLES,
    WORDS,
    look_alikes,
    positions,
    random_deals,
    random_positions,
)


def choices(bot, game):
    return {bot(game.view(game.turn), Random(seed)) for seed in range(20)}


@pytest.mark.parametrize("kind", CAST)
def test_every_bot_finishes_every_variant(kind):
    tables = SHORT_VARIANT_TABLES + HOUSE_TABLES[:8] if kind == "likeliest" else VARIANT_TABLES
    for game in random_deals(1, tables):
        rng = Random(1)
        while not game.over:
            game = game.play(CAST[kind].bot(game.view(game.turn), rng))
            assert len(game.moves) < 1000


@pytest.mark.parametrize("character", CAST.values(), ids=CAST)
def test_every_move_has_its_thought_in_words(character):
    for start in random_deals(1, SHORT_VARIANT_TABLES):
        game, narrator = start, Narrator(start.rules, NAMES[: start.players])
        while not game.over:
            view, made = game.view(game.turn), len(game.moves)
            move = character.bot(view, dice(1, made))
            private = said(character, view, move, 1, made, narrator)
            assert private.endswith("”")
            assert said(character, game.view(None), move, 1, made, narrator) in ("", private)
            game = game.play(move)


@pytest.mark.parametrize("character", CAST.values(), ids=CAST)
def test_no_move_depends_on_what_is_hidden(character):
    compared = 0
    for game, twin, seat in look_alikes(2, SHORT_VARIANT_TABLES):
        if seat == game.turn and not game.over:
            moves = [character.bot(it.view(seat), Random(1)) for it in (game, twin)]
            assert moves[0] == moves[1]
            compared += 1
    assert compared


def test_nothing_recalled_is_ever_false():
    for start in random_deals(1, VARIANT_TABLES):
        for game in list(positions(start))[:60]:
            for hand, holds, lacks in zip(game.hands, *recall(game.view(None)), strict=True):
                held = {repr(card) if game.rules.exact else card.rank for card in hand}
                assert holds <= held
                assert not lacks & held


@pytest.mark.parametrize("bot", [bots.memory, bots.forgetful])
def test_in_make_ten_asking_for_a_4_shows_a_6(bot):
    game = Game.arrange(["6 2", "4 3", "2"], "A ...", Rules.named("make-ten")).ask(2, "4")
    assert choices(bot, game) == {Ask(0, "6")}


@pytest.mark.parametrize("bot", [bots.memory, bots.forgetful])
def test_an_exact_card_is_taken_back_from_whoever_was_seen_to_get_it(bot):
    game = Game.arrange(["7♠ 2♠", "7♥ 7♦ K♠", "3♠"], "A ...", Rules.named("suits"))
    assert choices(bot, game.ask(1, "7♥").ask(2, "2♥")) == {Ask(0, "7♥")}


def test_an_ask_for_an_exact_card_shows_another_of_its_rank():
    game = Game.arrange(["7♠ 2♠", "7♥ K♠", "3♠"], "A ...", Rules.named("suits")).ask(2, "7♦")
    assert choices(bots.memory, game) == {Ask(0, "7♠"), Ask(0, "7♦"), Ask(0, "7♣")}


def test_the_expert_plays_as_memory_where_it_was_not_fitted():
    assert is_fitted(Rules(cards="words", ranks=WORDS, book_size=2))
    for rules in (Rules(lucky_draw="secret"), Rules.named("make-ten"), Rules.named("authors")):
        assert not is_fitted(rules)
        for game in random_positions(2, [(3, rules)]):
            assert choices(bots.expert, game) == choices(bots.memory, game)
