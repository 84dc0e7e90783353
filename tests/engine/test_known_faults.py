"""Faults that other Go Fish programs have shipped. Ranks as typed are in test_notation.py."""

import copy

import pytest

from gofish_core import Ask, Game, Refusal, Rules
from tests.playing import finish


@pytest.mark.parametrize("seat", [1, None])
def test_what_a_player_sees_does_not_depend_on_a_secret_draw(seat):
    views = {
        Game.arrange(["7♠ 9♠", "2♠"], f"{drawn} ...").ask(1, "7").view(seat)
        for drawn in ("A♠", "2♥", "8♦", "9♥", "K♣")
    }
    assert len(views) == len(set(map(repr, views))) == 1


def test_the_order_of_cards_handed_over_does_not_tell_which_was_drawn():
    one, other = (
        Game.arrange([f"7♠ {held}", "9♦"], f"{drawn} ...").ask(1, "7").ask(0, "9")
        for held, drawn in (("9♠", "9♣"), ("9♣", "9♠"))
    )
    assert one.view(1) == other.view(1)


@pytest.mark.parametrize(
    "refused", [Ask(1, "2"), Ask(0, "7"), Ask(5, "7"), Ask(1, "fish"), Ask(1, None), (1, "7"), "7"]
)
def test_a_refused_ask_changes_nothing_now_or_later(refused):
    game = Game.arrange(["7 K", "7 2"], "4 ...")
    untouched = copy.deepcopy(game)
    for moves in ([refused], [Ask(1, "7"), refused]):
        with pytest.raises(Refusal):
            game.play(*moves)
    assert (game.table, game.events, game.moves) == (untouched.table, untouched.events, ())
    assert game.ask(1, "K").events == untouched.ask(1, "K").events


@pytest.mark.parametrize("rank", Rules().ranks)
def test_every_rank_can_be_booked(rank):
    assert Game.arrange([[rank] * 3, [rank]]).ask(1, rank).books[0] == (rank,)


def test_a_player_without_cards_is_never_left_with_the_turn():
    hands = ["", "A A", "", "K K", "A A K K"]
    game = Game.arrange(hands, "", Rules(ranks="A K"))
    assert game.turn == 1
    assert game.ask(3, "A").turn == 3
    assert Game.arrange(["", ""], "7 ...").legal_asks() == [Ask(1, "7")]


@pytest.mark.parametrize("count", range(2, 14))
def test_nothing_assumes_thirteen_ranks(count):
    rules = Rules(ranks=Rules().ranks[:count], hand_size=2)
    assert sum(finish(Game.deal(2, count, rules)).scores) == rules.total_books == count
