from random import Random

import pytest

from gofish_core import Game, Rules, bots, tournament
from gofish_core.bots.expert.features import TOPICS, describe, situation
from gofish_core.bots.expert.notes import take_notes
from gofish_core.render.narration import phrases
from tests.playing import look_alikes, random_deals, random_positions


def expert_positions(game, seed=0):
    rng = Random(seed)
    while not game.over:
        assert len(game.moves) < 400
        yield game
        game = game.play(bots.expert(game.view(game.turn), rng))


@pytest.fixture(scope="module")
def games():
    """Every position of experts playing each other, on long decks, short decks and pairs."""
    return [game for deal in random_deals(each=2) for game in expert_positions(deal)]


@pytest.mark.parametrize("first", range(3))
@pytest.mark.parametrize("seed", range(4))
def test_three_experts_finish_an_ending_that_can_go_round_for_ever(first, seed):
    hands = ["2 2 3 3", "3 3 4 4", "2 2 4 4"]
    game = Game.arrange(hands, rules=Rules(ranks="2 3 4"), first=first)
    assert 3 <= len(list(expert_positions(game, seed))) <= 9


def test_its_notes_claim_only_what_is_true(games):
    for game in [*games, *random_positions(each=4)]:
        notes = take_notes(game.view(None))
        for seat, hand in enumerate(game.hands):
            for at, rank in enumerate(game.rules.ranks):
                held = sum(card.rank == rank for card in hand)
                assert notes.known[seat][at] <= held
                assert notes.room[seat][at] > 0 or notes.known[seat][at] == held


def test_it_ignores_what_its_seat_has_not_seen():
    compared = 0
    for game, twin, seat in look_alikes(each=4):
        if seat is not None and seat == game.turn:
            thoughts = [bots.expert_think(each.view(seat), Random(1)) for each in (game, twin)]
            assert thoughts[0] == thoughts[1]
            compared += 1
    assert compared >= 5


def test_its_thought_is_about_the_move_it_makes_and_is_true(games):
    reasons = set()
    for seed, game in enumerate(games):
        view = game.view(game.turn)
        thought = bots.expert_think(view, Random(seed))
        assert thought.move == bots.expert(view, Random(seed))
        section, reason = thought.reason.split(".")
        assert reason in phrases()[section]
        hit = any(card.rank == thought.move.wanted for card in game.hands[thought.move.target])
        if reason in ("sure", "bigger_catch", "miss"):
            assert hit == (reason != "miss")
        assert (reason == "only") == (len(view.legal_asks()) == 1)
        reasons.add(reason)
    assert {"sure", "only", "chance_more", "shown_more"} <= reasons


def test_every_feature_has_a_topic_and_every_topic_has_words():
    view = Game.deal(3, seed=1).view(0)
    _, rows, _ = describe(take_notes(view), situation(view))
    assert {len(row) for row in rows} == {len(TOPICS)}
    keys = {f"{topic}_{way}" for topic in TOPICS for way in ("more", "less")}
    assert keys <= set(phrases()["expert_thought"])


def test_its_choices_are_the_asks_that_it_makes():
    view = Game.arrange(["2 5 9", "3 4 6"], ocean="...").view(0)
    made = {bots.expert(view, Random(seed)) for seed in range(30)}
    assert made == bots.expert_choices(view) == set(view.legal_asks())


@pytest.mark.parametrize("seat", [1, None])
def test_it_says_so_when_it_is_not_its_turn(seat):
    with pytest.raises(ValueError, match="whose turn it is"):
        bots.expert(Game.deal(2, seed=0).view(seat), Random(0))


@pytest.mark.parametrize(("players", "floor"), [(2, 0.52), (4, 0.3)])
@pytest.mark.slow
def test_it_beats_memory(players, floor):
    table = [bots.expert] + [bots.memory] * (players - 1)
    result = tournament(table, games=240, workers=1, progress=False)
    assert result.standings[0].share > floor
