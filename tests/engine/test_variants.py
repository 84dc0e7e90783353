"""Each rule of the variants without teams, by name."""

import pytest

from gofish_core import (
    Ask,
    Card,
    Claim,
    Game,
    IllegalMove,
    ImpossibleGame,
    Pass,
    Refusal,
    Rule,
    Rules,
    Unreadable,
    events,
)
from tests.playing import VARIANT_TABLES, WORDS, finish, random_deals, spell

PAIRS, SUITS, AUTHORS = map(Rules.named, ("pairs", "suits", "authors"))
FAMILIES, TENS = map(Rules.named, ("happy-families", "make-ten"))


def broken_rule(game, *ask):
    with pytest.raises(IllegalMove) as refused:
        game.ask(*ask)
    return refused.value.rule


def test_pairs_has_26_books_of_two():
    assert sum(finish(Game.deal(seed=1, rules=PAIRS)).scores) == PAIRS.total_books == 26


def test_pairs_in_the_deal_go_down_and_three_of_a_kind_leaves_one():
    game = Game.arrange(["7 7 7 K", "2 2 2 2 3"], rules=PAIRS)
    assert game.books == (("7",), ("2", "2"))
    assert game.view(0).ranks == ["7", "K"]


def test_suits_asks_for_a_card_that_you_lack_of_a_rank_that_you_hold():
    game = Game.arrange(["7♠ 7♥", "7♦ 7♣ 2♠"], rules=SUITS)
    assert game.legal_asks() == [Ask(1, "7♦"), Ask(1, "7♣")]
    assert broken_rule(game, 1, "7♠") is Rule.LACK_THE_CARD
    assert broken_rule(game, 1, "2♠") is Rule.HOLD_THE_RANK


def test_suits_hands_over_only_that_card():
    game = Game.arrange(["7♠", "7♦ 7♣"], rules=SUITS).ask(1, "7♦")
    assert (list(map(spell, game.hands)), game.turn) == (["7♠ 7♦", "7♣"], 0)


@pytest.mark.parametrize(("top", "turn"), [("7♥", 0), ("7♣", 1)])
def test_suits_only_the_exact_card_is_a_lucky_draw(top, turn):
    game = Game.arrange(["7♠", "7♦"], f"{top} ...", SUITS).ask(1, "7♥")
    assert game.turn == turn
    assert any(type(event) is events.Showed for event in game.events) == (turn == 0)


def test_authors_is_for_3_to_6_players():
    with pytest.raises(ImpossibleGame, match="3 to 6 players, not 2"):
        Game.deal(2, 1, AUTHORS)


def test_authors_deals_every_card_unevenly_if_need_be():
    game = Game.deal(5, 1, AUTHORS, first=4)
    assert (game.start.hand_sizes, game.ocean) == ((11, 10, 10, 10, 11), ())


@pytest.mark.parametrize(("after_miss", "turn"), [("left", 1), ("asked", 2)])
def test_authors_a_miss_draws_nothing_and_passes_the_turn(after_miss, turn):
    start = Game.arrange(["7♠", "7♥", "2♠"], rules=AUTHORS.but(after_miss=after_miss))
    game = start.ask(2, "7♥")
    assert (game.hands, game.turn, game.events[-2].rule) == (start.hands, turn, Rule.MISS)


def test_authors_an_empty_hand_is_out():
    rules = AUTHORS.but(ranks="7 K")
    game = Game.arrange(["7♠ 7♣ K♠ K♥", "7♥", "7♦ K♦ K♣"], rules=rules).ask(1, "7♥")
    assert broken_rule(game, 1, "7♦") is Rule.ASK_WHO_HAS_CARDS
    game = Game.arrange(["7♠ K♠ K♥", "", "7♦ 7♥ K♦", "7♣ K♣"], rules=rules).ask(2, "7♣")
    assert game.events[-2:] == (events.SatOut(1), events.TookTurn(2, Rule.PASS_TURN))


def test_happy_families_has_11_named_families_of_four():
    assert [len(cards) for cards in FAMILIES.pack.groups.values()] == [4] * 11
    assert sum(finish(Game.deal(3, 1, FAMILIES)).scores) == 11


def test_happy_families_a_miss_passes_to_the_player_asked():
    game = Game.arrange(["Mum Crab", "Dad Crab", "Gran Crab"], rules=FAMILIES)
    assert game.ask(2, "Dad Crab").events[-1] == events.TookTurn(2, Rule.PASS_TO_ASKED)


def test_happy_families_a_player_who_is_out_is_never_asked_and_so_never_gets_the_turn():
    rules = FAMILIES.but(ranks="Crab, Snail")
    hands = ["Mum Crab, Mum Snail, Dad Snail", "", "Dad Crab, Gran Crab, Baby Crab, Snail, Snail"]
    game = Game.arrange(hands, rules=rules)
    assert broken_rule(game, 1, "Dad Crab") is Rule.ASK_WHO_HAS_CARDS
    assert Game.arrange(hands, rules=rules, first=1).turn == 2


def test_make_ten_deals_five_cards_each_from_ace_to_9():
    game = Game.deal(2, 1, TENS)
    assert (game.start.hand_sizes, TENS.ranks) == ((5, 5), ("A", *"23456789"))
    assert sum(finish(game).scores) == 18


def test_make_ten_a_book_is_two_cards_that_add_to_ten():
    game = Game.arrange(["A 9 5 5 5 3 3", "2"], rules=TENS)
    assert (game.books[0], spell(game.hands[0])) == (("1+9", "5+5"), "3♠ 3♥ 5♦")


def test_make_ten_asks_for_what_makes_ten_with_a_card_held():
    game = Game.arrange(["6 5", "4"], rules=TENS)
    assert game.legal_asks() == [Ask(1, "5"), Ask(1, "4")]
    assert broken_rule(game, 1, "6") is broken_rule(game, 1, "K") is Rule.HOLD_THE_RANK


def test_make_ten_hands_over_one_card():
    game = Game.arrange(["6 6", "4 4"], rules=TENS).ask(1, "four")
    assert (game.books[0], list(map(len, game.hands)), game.turn) == (("4+6",), [1, 1], 0)


@pytest.mark.parametrize(("top", "book", "turn"), [("4", "4+6", 0), ("7", "3+7", 1)])
def test_make_ten_only_the_number_asked_for_is_a_lucky_draw(top, book, turn):
    game = Game.arrange(["6 3", "2"], f"{top} ...", TENS).ask(1, "4")
    assert (game.books[0], game.turn) == ((book,), turn)


@pytest.mark.parametrize("move", [Claim("low ♠", (0,) * 6), Pass(1)])
def test_only_literature_has_claims_and_passes(move):
    with pytest.raises(IllegalMove, match="Only Literature"):
        Game.deal(3, 1, AUTHORS).play(move)


@pytest.mark.parametrize(
    ("rules", "typed", "wanted"),
    [
        *((SUITS, it, "10♥") for it in ("10H", "th", " Ten of Hearts ", "the 10♥️?", "10♡")),
        (SUITS, Card("10", "♥"), "10♥"),
        (SUITS, "7s", "7♠"),
        *((FAMILIES, it, "Mum Crab") for it in ("mum crab", " MUM  Crabs", "Mum Crab?")),
        (Rules.named("literature-54"), "the red  joker", "Red Joker"),
        *((TENS, it, "A") for it in ("1", "one", "Ace", 1)),
        (Rules(WORDS, cards="words"), " E\u0301TÉ", "été"),
    ],
)
def test_what_is_asked_for_as_typed(rules, typed, wanted):
    assert rules.asking.read(typed) == wanted


@pytest.mark.parametrize(
    ("rules", "typed", "cause"),
    [
        (SUITS, "7", "one exact card"),
        (SUITS, "kings", "not one card"),
        (FAMILIES, "Crabs", "one exact card"),
        (FAMILIES, "Mum Whale", "not a family"),
        (Rules(WORDS, cards="words"), "chien", "not one of this deck's words"),
    ],
)
def test_an_unreadable_ask_names_its_cause(rules, typed, cause):
    with pytest.raises(Unreadable, match=cause):
        rules.asking.read(typed)


def test_any_deal_of_any_variant_can_be_arranged_from_its_cards():
    for game in random_deals(1, VARIANT_TABLES):
        dealt = [event for event in game.events if type(event) is events.Dealt]
        hands = [[it.card for it in dealt if it.player == seat] for seat in range(game.players)]
        ocean = game.start.deck[len(dealt) :]
        assert Game.arrange(hands, ocean, game.rules) == game
        as_text = [", ".join(map(repr, pile)) for pile in (*hands, ocean)]
        assert Game.arrange(as_text[:-1], as_text[-1], game.rules) == game


def test_arranging_with_books_down_and_an_open_ocean():
    words = Game.arrange(["chat, pomme de terre", "猫"], "été ...", Rules(WORDS, cards="words"))
    assert (words.view(0).ranks, words.ocean[0].rank) == (["chat", "pomme de terre"], "été")
    tens = Game.arrange(["2", "4"], rules=TENS, books=["3 + 7, 5+5", "9"])
    assert tens.books == (("3+7", "5+5"), ("1+9",))
    families = Game.arrange(["Crab", "Mum Snail", ""], rules=FAMILIES, books=["", "octopuses"])
    assert (families.books[1], families.ocean) == (("Octopus",), ())


@pytest.mark.parametrize(
    ("rules", "position", "cause"),
    [
        (TENS, {"books": ["3+4"]}, "does not make ten"),
        (TENS, {"books": ["K"]}, "does not make ten"),
        (AUTHORS, {"ocean": "7 ..."}, "no ocean"),
        (Rules.named("literature"), {"books": ["low ♠"]}, "have to be claimed"),
    ],
)
def test_a_position_that_does_not_fit_the_variant_is_refused(rules, position, cause):
    with pytest.raises(Refusal, match=cause):
        Game.arrange([""] * 6, rules=rules, **position)
