import pytest

from gofish_core import Ask, Game, Unreadable
from gofish_core.engine.history import PastAsk
from tests.playing import random_positions


def test_opponents_and_ranks_make_up_the_legal_asks():
    for game in random_positions():
        if not game.over:
            view = game.view(game.turn)
            asks = [Ask(seat, rank) for seat in view.opponents for rank in view.ranks]
            assert asks == game.legal_asks()
            assert sum(map(view.count, view.ranks)) == len(view.hand)


def test_history_agrees_with_a_replay_and_is_the_same_for_everyone():
    for game in random_positions(each=1):
        expected, now = [], game.rewind(0)
        for move in game.moves:
            held = sum(card.rank == move.wanted for card in now.hands[move.target])
            expected.append(PastAsk(now.turn, *move, held))
            now = now.play(move)
        assert game.view(0).history == game.view(None).history == expected


def test_an_ask_joins_the_history_once_it_is_answered():
    start = Game.arrange(["7 K", "7 7 2"], "...")
    game, dealt = start.ask(1, "7"), len(start.events)
    assert game.view(0, at=dealt + 1).history == []
    assert game.view(0, at=dealt + 2).history == [PastAsk(0, 1, "7", 2)]


def test_count_reads_ranks_as_people_write_them():
    view = Game.arrange(["7 7 K", "2"], "...").view(0)
    assert [view.count(rank) for rank in ("7", 7, "sevens", "k", "Q")] == [2, 2, 2, 1, 0]
    with pytest.raises(Unreadable, match="not a rank"):
        view.count("fish")


def test_a_spectator_holds_nothing_and_asks_nobody():
    view = Game.deal(seed=1).view(None)
    assert (view.ranks, view.opponents, view.count("A")) == ([], [], 0)
