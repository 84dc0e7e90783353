"""Each house rule by name, and the combinations that make no sense."""

import pytest

from gofish_core import Game, ImpossibleGame, Rule, Rules, events
from gofish_core.engine.rules import VARIANTS
from tests.playing import VARIANT_TABLES, WORDS, finish, spell


def draws(game):
    return [(it.player, it.card.rank, it.rule) for it in game.events if type(it) is events.Drew]


def test_ranks_in_the_deck():
    game = finish(Game.deal(seed=1, rules=Rules(ranks="A K", hand_size=2)))
    assert sorted(sum(game.books, ())) == ["A", "K"]


def test_hand_size():
    assert Game.deal(4, 1, Rules(hand_size=13)).start.hand_sizes == (13,) * 4
    with pytest.raises(ImpossibleGame, match="need 56 cards"):
        Game.deal(4, 1, Rules(hand_size=14))


def test_after_a_miss_the_turn_goes_to_the_player_who_said_go_fish():
    start = Game.arrange(["7", "2", "3"], "4 ...", Rules(after_miss="asked"))
    assert start.ask(2, "7").events[-1] == events.TookTurn(2, Rule.PASS_TO_ASKED)


def test_a_player_asked_who_has_no_cards_takes_the_turn_and_draws():
    rules = Rules("7 K", after_miss="asked", lucky_draw="secret")
    game = Game.arrange(["7 7 K K K", "", ""], "7 7 K", rules).ask(2, "K")
    assert (game.turn, len(game.hands[2])) == (2, 1)


def test_a_lucky_draw_still_keeps_the_turn_from_the_player_asked():
    assert Game.arrange(["7", "2", "3"], "7 ...", Rules(after_miss="asked")).ask(2, "7").turn == 0


def test_a_lucky_draw_stays_secret_and_the_turn_passes():
    rules = Rules(lucky_draw="secret")
    lucky, unlucky = (Game.arrange(["7", "2"], f"{top} ...", rules).ask(1, "7") for top in "74")
    assert (lucky.turn, spell(lucky.hands[0])) == (1, "7♠ 7♥")
    assert lucky.view(1) == unlucky.view(1)


def test_a_secret_lucky_draw_that_completes_a_book_still_passes_the_turn():
    game = Game.arrange(["7 7 7 K", "2"], "7 ...", Rules(lucky_draw="secret")).ask(1, "7")
    assert (game.books[0], game.turn) == (("7",), 1)


def test_an_empty_hand_draws_at_once():
    game = Game.arrange(["7 K", "7", "3"], "4 ...", Rules(empty_hand="at once")).ask(1, "7")
    assert (draws(game), game.turn) == ([(1, "4", Rule.DRAW_AT_ONCE)], 0)


def test_when_two_hands_empty_at_once_the_player_asked_draws_first():
    game = Game.arrange(["7 7 7", "7"], "4 5 ...", Rules(empty_hand="at once")).ask(1, "7")
    assert draws(game) == [(1, "4", Rule.DRAW_AT_ONCE), (0, "5", Rule.DRAW_AT_ONCE)]


def test_hands_emptied_by_the_deal_draw_in_dealing_order():
    rules = Rules(empty_hand="at once")
    game = Game.arrange(["7 7 7 7", "2", "8 8 8 8"], "4 5 ...", rules, first=1)
    assert [player for player, *_ in draws(game)] == [2, 0]


def test_an_empty_hand_draws_a_fresh_hand():
    rules = Rules(refill="fresh hand", hand_size=3)
    game = Game.arrange(["7 7 7", "7 2"], "4 5 6 ...", rules).ask(1, "7")
    assert draws(game) == [(0, rank, Rule.FRESH_HAND) for rank in "456"]
    assert game.turn == 0


def test_a_fresh_hand_is_what_is_left_of_a_small_ocean():
    rules = Rules("7 K", refill="fresh hand")
    game = Game.arrange(["7 7 7", "7 K K"], "K K", rules).ask(1, "7")
    assert (len(game.hands[0]), game.ocean) == (2, ())


def test_a_fresh_hand_that_is_all_books_is_drawn_again():
    rules = Rules(book_size=2, refill="fresh hand", hand_size=2)
    game = Game.arrange(["7", "7 2"], "4 4 5 6 ...", rules).ask(1, "7")
    assert (game.books[0], game.view(0).ranks, game.turn) == (("7", "4"), ["5", "6"], 0)


def test_the_game_ends_when_a_hand_is_first_empty_and_books_still_count():
    game = Game.arrange(["7 7 7 K", "7", "3"], rules=Rules(ends="first empty")).ask(1, "7")
    assert game.events[-1] == events.Ended((0,), Rule.FIRST_EMPTY)


def test_the_game_ends_when_the_ocean_is_first_empty_even_on_a_lucky_draw():
    rules = Rules("7 K", ends="first empty")
    game = Game.arrange(["7 7 7 K", "K K K"], "7", rules).ask(1, "7")
    assert game.events[-1] == events.Ended((0,), Rule.FIRST_EMPTY)


def test_first_empty_is_checked_straight_after_the_deal():
    assert Game.arrange(["7 7 7 7", "2"], rules=Rules(ends="first empty")).winners == (0,)


def test_first_empty_needs_an_ocean_unless_every_card_is_dealt():
    with pytest.raises(ImpossibleGame, match="would end at once"):
        Game.deal(4, 1, Rules(hand_size=13, ends="first empty"))
    assert not Game.deal(4, 1, Rules.named("authors", ends="first empty")).over


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("authors", {"hand_size": 5}, "no hand size"),
        ("authors", {"lucky_draw": "secret"}, "no ocean"),
        ("authors", {"empty_hand": "at once"}, "no ocean"),
        ("authors", {"refill": "fresh hand"}, "no ocean"),
        ("standard", {"ends": "first empty", "refill": "fresh hand"}, "never refills"),
        ("standard", {"ends": "first empty", "empty_hand": "at once"}, "never refills"),
        ("make-ten", {"ask_for": "card"}, "no suits"),
        ("suits", {"cards": "words", "ranks": WORDS}, "no suits"),
        ("pairs", {"ask_for": "card"}, "With pairs any card"),
        ("literature", {"ask_for": "rank"}, "as in Literature"),
        ("literature", {"deal": "hands"}, "as in Literature"),
        ("literature", {"after_miss": "left"}, "as in Literature"),
        ("literature", {"ends": "first empty"}, "as in Literature"),
        ("literature", {"ranks": "2 3 4 K A"}, "same number of cards"),
        ("literature", {"ranks": "2 3 8"}, "same number of cards"),
        ("literature", {"book_size": 4}, "a book is 6 cards"),
        ("authors", {"muddled_claim": "opponents"}, "Only Literature has claims"),
        ("standard", {"question": "Got a ...?"}, "Only a deck of words"),
        ("standard", {"book_size": 3}, "2 or 4"),
        ("make-ten", {"book_size": 4}, "a book is 2 cards"),
        ("make-ten", {"ranks": "2 3 7"}, "2s have nothing to make ten with"),
        ("make-ten", {"ranks": "5 K"}, "no Kings"),
        ("standard", {"after_miss": "right"}, "can be 'left' or 'asked'"),
        ("standard", {"after_miss": None}, "can be 'left' or 'asked'"),
        ("standard", {"jokers": 2}, "no rule called “jokers”"),
        ("Saudi Fish", {}, "no published rules"),
        ("snap", {}, "no rules for “snap”"),
    ],
)
def test_senseless_rules_are_refused_with_the_reason(name, changes, reason):
    with pytest.raises(ImpossibleGame, match=reason):
        Rules.named(name, **changes)


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Got one?", "three dots"),
        ("... or ...?", "once"),
        ("?" * 81, "at most 80"),
        (7, "must be text"),
        ("\ud800 ...", "can't be shown"),
    ],
    ids=ascii,
)
def test_a_question_that_cannot_be_asked_is_refused(question, reason):
    with pytest.raises(ImpossibleGame, match=reason):
        Rules(WORDS, cards="words", question=question)


@pytest.mark.parametrize("blank", ["...", "…", "....", "___"])
def test_the_blank_in_a_question_as_typed(blank):
    assert Rules(WORDS, cards="words", question=f" As-tu  {blank} ?").question == "As-tu … ?"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Happy  Families ", "happy-families"),
        ("happy_families", "happy-families"),
        ("Canadian Fish", "literature"),
        ("LITERATURE 54", "literature-54"),
        ("Make 10", "make-ten"),
        ("make\N{EN DASH}ten", "make-ten"),
        ("Go Fish with suits", "suits"),
        ("go fish", "standard"),
    ],
)
def test_variant_names_as_typed(typed, name):
    assert Rules.named(typed) == Rules.named(name)


def test_options_as_typed():
    typed = Rules(empty_hand="At_Once", refill=" fresh-hand")
    assert typed == Rules(empty_hand="at once", refill="fresh hand")


def test_rules_know_their_variant():
    assert [Rules.named(name).variant for name in VARIANTS] == list(VARIANTS)
    assert Rules.named("pairs", ranks="A K Q", after_miss="asked").variant == "pairs"
    assert Rules.named("literature-54", muddled_claim="nobody").variant == "literature-54"


def test_the_changes_rebuild_the_rules():
    for _, rules in VARIANT_TABLES:
        assert Rules(**rules.changes()) == rules == rules.but()
