"""Ranks, cards and positions as people type them."""

import pytest

from gofish_core import Ask, Card, Game, ImpossibleGame, Rules, Unreadable
from tests.playing import TABLES, random_positions, spell

SPELLINGS = {
    "J": ["j", "J", "jack", "Jacks", "JACKS", " jack ", "Js", "J's", "jacks?", "\uff2a"],
    "10": ["10", 10, "T", "t", "ten", "Tens", "10s", "10’s", "\uff11\uff10", "10\r\n"],
    "A": ["a", "ace", "Aces", "As", "1", "\ufeffA", "ace\u200b"],
    "6": ["six", "sixes", "6s", "\u00a06"],
    "3": ["three", "threes"],
    "9": ["nine", "nines"],
}


@pytest.mark.parametrize(
    ("rank", "typed"),
    [(rank, typed) for rank, all_typed in SPELLINGS.items() for typed in all_typed],
)
def test_a_rank_is_read_however_it_is_typed(rank, typed):
    assert Game.arrange(["A 3 6 9 10 J", "2"]).ask(1, typed).moves == (Ask(1, rank),)
    assert set(Rules(ranks=[typed, "K"]).ranks) == {rank, "K"}


@pytest.mark.parametrize("typed", ["", "0", "11", "1 0", "joker", "s", "J Q", "7♥", None, True])
def test_what_is_not_a_rank_is_not_guessed(typed):
    with pytest.raises(Unreadable, match="is not a rank"):
        Game.arrange(["A 7 10 J", "2"]).ask(1, typed)


@pytest.mark.parametrize(
    "typed",
    [
        "AS 10H QC",
        "as,th,qc",
        " qc;  10h;\tas\r\n",
        "A♠\ufe0f 10♥\ufe0f Q♣\ufe0f",
        "A♤ 10♡ Q♧",
        "Ace of Spades, ten of hearts and queen of clubs",
        "\ufeffA♠\u00a010♥\u00a0Q♣",
        ["AS", "ten of hearts", Card("Q", "♣")],
    ],
)
def test_a_hand_is_read_however_it_is_typed(typed):
    assert spell(Game.arrange([typed, "2"]).hands[0]) == "A♠ 10♥ Q♣"


@pytest.mark.parametrize("typed", ["A K Q", "q,k,a", "Aces, Kings and Queens", ["K", 1, "queen"]])
def test_a_short_deck_is_read_however_it_is_typed(typed):
    assert Rules(ranks=typed).ranks == ("A", "Q", "K")


@pytest.mark.parametrize("ocean", ["4 9 ...", "4, 9...", "4 9 …", [4, 9, "..."]])
def test_an_ocean_may_end_with_the_rest(ocean):
    assert Game.arrange(["7", "2"], ocean) == Game.arrange(["7", "2"], "4♠ 9♠ ...")


def test_a_card_without_a_suit_never_takes_one_named_elsewhere():
    assert list(map(spell, Game.arrange(["7 7", "7♠"], "7♥ ...").hands)) == ["7♦ 7♣", "7♠"]


def test_any_position_can_be_written_down_and_arranged():
    for game in random_positions(tables=[table for table in TABLES if table[1].book_size == 4]):
        hands, ocean = list(map(spell, game.hands)), spell(game.ocean)
        again = Game.arrange(hands, ocean, game.rules, books=game.books, first=game.turn or 0)
        assert (again.hands, again.ocean) == (game.hands, game.ocean)
        assert (again.scores, again.turn) == (game.scores, game.turn)


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ("7 X", "“x” is not one card"),
        ("3 kings", "“kings”"),
        (7, "not a list"),
        ("7 " * 1001, "2,000"),
    ],
    ids=["stranger", "plural", "number", "too long"],
)
def test_an_unreadable_hand_names_the_cause(hand, cause):
    with pytest.raises(Unreadable, match=cause):
        Game.arrange([hand, "2"])


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"hands": ["7 7 7", "7 7"]}, "5 7s"),
        ({"hands": ["7", "2"], "books": ["7"]}, "5 7s"),
        ({"hands": ["7♥", "2"], "ocean": "7H ..."}, "7♥ is there twice"),
        ({"hands": ["7", "A"], "rules": Rules(ranks="A K")}, "no 7s"),
        ({"hands": ["A A", "K K"], "ocean": "A A K", "rules": Rules(ranks="A K")}, "nowhere: K♣"),
        ({"hands": ["7"]}, "2 to 6"),
        ({"hands": ["7", *[""] * 6]}, "2 to 6"),
        ({"hands": "7 2"}, "one text for each hand"),
        ({"hands": ["7", "2", "3"], "books": "A K"}, "each player's books"),
        ({"hands": ["7", "2"], "books": ["A", "K", "Q"]}, "books for 3"),
        ({"hands": ["7", "2"], "first": 2}, "no seat 2"),
    ],
)
def test_an_impossible_position_names_the_cause(position, cause):
    with pytest.raises(ImpossibleGame, match=cause):
        Game.arrange(**position)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ranks": "A"}, "at least 2"),
        ({"ranks": "A K ace"}, "A is listed twice"),
        ({"book_size": 3}, "2 or 4"),
        ({"hand_size": 0}, "hand size"),
        ({"hand_size": "5"}, "hand size"),
        ({"hand_size": 10**12}, "deck has only 52"),
        ({"ranks": "A K Q"}, "need 14 cards"),
    ],
)
def test_impossible_rules_name_the_cause(options, cause):
    with pytest.raises(ImpossibleGame, match=cause):
        Game.deal(rules=Rules(**options))
