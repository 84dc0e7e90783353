"""One test for each rule and each ruling in docs/rules.md."""

import pytest

from gofish_core import Ask, Game, IllegalMove, ImpossibleGame, Match, Rule, Rules, events
from tests.playing import finish

AKQ = Rules(ranks="A K Q")
AK = Rules(ranks="A K")


def ranks(cards):
    return " ".join(card.rank for card in cards)


def story(before, after):
    return " ".join(type(event).__name__ for event in after.events[len(before.events) :])


def broken_rule(game, target, wanted):
    with pytest.raises(IllegalMove) as refusal:
        game.ask(target, wanted)
    return refusal.value.rule


@pytest.mark.parametrize("players", [0, 1, 7])
def test_the_table_seats_two_to_six(players):
    with pytest.raises(ImpossibleGame, match="2 to 6 players"):
        Game.deal(players)


@pytest.mark.parametrize(("players", "each"), [(2, 7), (3, 7), (4, 5), (5, 5), (6, 5)])
def test_the_deal_is_seven_each_or_five_for_four_or_more(players, each):
    game = Game.deal(players, seed=1)
    assert [len(hand) for hand in game.hands] == [each] * players
    assert len(game.ocean) == 52 - each * players


def test_you_ask_another_player_for_a_rank_that_you_hold():
    game = Game.arrange(["7 7 K", "2", "3"])
    assert game.legal_asks() == [Ask(1, "7"), Ask(1, "K"), Ask(2, "7"), Ask(2, "K")]
    assert broken_rule(game, 1, "2") is Rule.HOLD_THE_RANK
    assert broken_rule(game, 0, "7") is Rule.ASK_ANOTHER
    for nobody in (3, -1, True, "1", None, 1.0):
        assert broken_rule(game, nobody, "7") is Rule.ASK_A_PLAYER


def test_every_card_of_the_rank_is_handed_over_and_the_asker_goes_again():
    start = Game.arrange(["7♠ K", "7♥ 7♣ 2"])
    game = start.ask(1, "7")
    assert list(map(ranks, game.hands)) == ["7 7 7 K", "2"]
    assert (game.turn, game.ocean) == (0, start.ocean)
    assert story(start, game) == "Asked HandedOver TookTurn"
    assert game.events[-1].rule is Rule.GO_AGAIN


def test_a_miss_draws_the_top_card_and_the_turn_passes_left():
    start = Game.arrange(["7", "2", "3"], "4 9 ...")
    game = start.ask(2, "7")
    assert (ranks(game.hands[0]), game.ocean, game.turn) == ("4 7", start.ocean[1:], 1)
    assert story(start, game) == "Asked ToldToFish Drew TookTurn"
    assert game.ask(0, "2").ask(0, "3").turn == 0


def test_an_unlucky_draw_stays_secret():
    game = Game.arrange(["7", "2"], "4♣ ...").ask(1, "7")
    assert repr(game.view(0).events[-2].card) == "4♣"
    assert game.view(1).events[-2] == game.view(None).events[-2] == events.Drew(0, None)


def test_a_lucky_draw_is_shown_and_the_asker_goes_again():
    start = Game.arrange(["7", "2"], "7♣ ...")
    game = start.ask(1, "7")
    assert game.turn == 0
    assert game.view(1).events[-2] == events.Showed(0, start.ocean[0])


@pytest.mark.parametrize(("other", "ocean"), [("7 2", "..."), ("2", "7 ...")])
def test_a_book_goes_down_at_once_by_asking_or_by_fishing(other, ocean):
    game = Game.arrange(["7 7 7 K", other], ocean).ask(1, "7")
    assert (game.books, ranks(game.hands[0]), game.turn) == ((("7",), ()), "K", 0)


def test_an_empty_hand_sits_out_once_the_ocean_is_empty():
    start = Game.arrange(["A A A", "K K Q Q", "A K K Q Q"], "", AKQ)
    game = start.ask(2, "A")
    assert story(start, game) == "Asked HandedOver Booked SatOut TookTurn"
    assert game.turn == 1


def test_the_game_ends_at_the_last_book_and_most_books_wins():
    game = Game.arrange(["K K K", "K"], "", books=["A 2 3 4 5", "6 7 8 9 10 J Q"])
    assert (game.over, game.winners) == (False, ())
    game = game.ask(1, "K")
    assert (game.over, game.turn, game.scores, game.winners) == (True, None, (6, 7), (1,))
    assert game.legal_asks() == []
    assert broken_rule(game, 1, "K") is Rule.END


def test_a_match_adds_up_the_books():
    first = Game.arrange(["A A A", "A"], "", AKQ, books=["K Q"]).ask(1, "A")
    second = Game.arrange(["A A A", "A"], "", AKQ, books=["", "K Q"]).ask(1, "A")
    match = Match(2).after(first)
    assert (match.totals, match.over, match.winners) == ((3, 0), False, ())
    match = match.after(second)
    assert (match.totals, match.over, match.winners) == ((4, 2), True, (0,))


def test_a_match_refuses_what_it_cannot_add_up():
    two, three = finish(Game.deal(2, 1)), finish(Game.deal(3, 1))
    for attempt, cause in [
        (lambda: Match(0), "1 to 12"),
        (Match(2).next_deal, "first deal"),
        (Match(1).after(two).next_deal, "is over"),
        (lambda: Match(2).after(Game.deal()), "to its end"),
        (lambda: Match(2).after(two).after(three), "same number of players"),
    ]:
        with pytest.raises(ImpossibleGame, match=cause):
            attempt()


def test_ruling_seat_0_starts_and_cards_go_round_one_at_a_time():
    deck = Rules().deck
    game = Game.from_deck(deck, 3)
    assert game.turn == 0
    assert game.hands == (deck[0:21:3], deck[1:21:3], deck[2:21:3])
    assert game.ocean == deck[21:]


def test_ruling_in_a_match_the_start_moves_one_seat_a_deal():
    match, game, starts = Match(5), Game.deal(3, seed=1), []
    for seed in range(4):
        starts.append((game.turn, game.events[0].player))
        match = match.after(finish(game))
        game = match.next_deal(seed)
    assert starts == [(0, 0), (1, 1), (2, 2), (0, 0)]


def test_ruling_an_empty_hand_draws_one_card_only_when_due_to_ask():
    game = Game.arrange(["7 K", "7", "2"], "4 9 ...").ask(1, "7")
    assert game.hands[1] == ()
    game = game.ask(2, "K")
    assert (game.turn, ranks(game.hands[1])) == (1, "9")
    assert game.events[-1].rule is Rule.EMPTY_HAND


def test_ruling_an_empty_hand_draws_on_a_go_again_too():
    game = Game.arrange(["7 7 7", "7 2"], "4 ...").ask(1, "7")
    assert game.legal_asks() == [Ask(1, "4")]


def test_ruling_you_cannot_ask_an_empty_hand_while_another_has_cards():
    game = Game.arrange(["7", "", "2"])
    assert game.legal_asks() == [Ask(2, "7")]
    assert broken_rule(game, 1, "7") is Rule.ASK_WHO_HAS_CARDS


def test_ruling_when_no_opponent_has_cards_ask_any_and_go_fish():
    start = Game.arrange(["7", "", ""], "7 ...")
    assert start.legal_asks() == [Ask(1, "7"), Ask(2, "7")]
    game = start.ask(2, "7")
    assert story(start, game) == "Asked ToldToFish Drew Showed TookTurn"
    assert game.events[len(start.events)].rule is Rule.NOBODY_TO_ASK


def test_ruling_a_miss_with_an_empty_ocean_draws_nothing_and_passes_the_turn():
    start = Game.arrange(["A A", "K K", "A A K K"], "", AK)
    game = start.ask(1, "A")
    assert (game.hands, game.turn) == (start.hands, 1)
    assert story(start, game) == "Asked ToldToFish FoundOceanEmpty TookTurn"


def test_ruling_an_unlucky_draw_that_completes_a_book_still_passes_the_turn():
    start = Game.arrange(["7 K K K", "2"], "K ...")
    game = start.ask(1, "7")
    assert (game.books[0], game.turn) == (("K",), 1)
    assert story(start, game) == "Asked ToldToFish Drew Booked TookTurn"


def test_ruling_a_dealt_book_goes_down_and_is_not_replaced():
    game = Game.arrange(["2 3 4 5 6 7 8", "K K K K 2 3 4"])
    assert (game.books[1], ranks(game.hands[1]), len(game.ocean)) == (("K",), "2 3 4", 38)
    assert game.events[-2].rule is Rule.DEALT_BOOK


def test_ruling_a_tie_is_a_shared_win():
    game = Game.arrange(["A A A", "A", ""], "", AK, books=["", "", "K"]).ask(1, "A")
    assert game.winners == (0, 2)
    assert game.events[-1].rule is Rule.TIE


def test_ruling_people_may_play_on_without_end_up_to_the_move_limit():
    start = Game.arrange(["2 2 3 3", "3 3 4 4", "2 2 4 4"], "", Rules(ranks="2 3 4"))
    lap = [Ask(1, "2"), Ask(2, "3"), Ask(0, "4")]
    game = start.play(*lap * 3333)
    assert (game.hands, game.turn) == (start.hands, start.turn)
    with pytest.raises(IllegalMove, match="10,000 moves"):
        game.play(*lap)


def test_books_of_two_leave_one_of_three_dealt():
    game = Game.arrange(["7 7 7 K K K K", "2"], rules=Rules(book_size=2))
    assert (game.books[0], ranks(game.hands[0])) == (("7", "K", "K"), "7")
