"""Each rule of Literature by name."""

import pytest

from gofish_core import (
    Claim,
    DamagedSave,
    Game,
    IllegalMove,
    ImpossibleGame,
    Pass,
    Rule,
    Rules,
    Unreadable,
    events,
)
from tests.playing import VARIANT_TABLES, finish, random_games

LITERATURE, WITH_JOKERS = Rules.named("literature"), Rules.named("literature-54")
SHORT = LITERATURE.but(ranks="2 3")  # four sets of two cards
START = Game.arrange(["2♠ 2♥", "3♥ 2♦", "3♠", "3♦", "2♣", "3♣"], rules=SHORT)


def position(*hands, first=0):
    return Game.arrange(hands, rules=SHORT, first=first)


def broken_rule(action, *arguments):
    with pytest.raises(IllegalMove) as refused:
        action(*arguments)
    return refused.value.rule


def settled(game):
    event = next(event for event in reversed(game.events) if type(event) is events.Settled)
    return event.scorer, event.rule


@pytest.mark.parametrize(("players", "each"), [(6, 8), (8, 6)])
def test_six_or_eight_players_in_alternate_seats_share_all_48_cards(players, each):
    game = Game.deal(players, 1, LITERATURE)
    assert (list(map(len, game.hands)), game.ocean) == ([each] * players, ())
    assert game.view(1).team == list(range(1, players, 2))


@pytest.mark.parametrize(("rules", "players"), [(LITERATURE, 4), (LITERATURE, 7), (WITH_JOKERS, 8)])
def test_other_tables_are_refused(rules, players):
    with pytest.raises(ImpossibleGame, match="needs 6"):
        Game.deal(players, 1, rules)


def test_the_sets_are_the_eight_half_suits():
    sets = LITERATURE.pack.groups
    assert len(sets) == 8
    assert repr(sets["low ♥"]) == "(2♥, 3♥, 4♥, 5♥, 6♥, 7♥)"
    assert repr(sets["high ♣"]) == "(9♣, 10♣, J♣, Q♣, K♣, A♣)"


def test_with_54_cards_the_8s_and_two_jokers_are_a_ninth_set():
    assert repr(WITH_JOKERS.pack.groups["8s and jokers"]) == (
        "(8♠, 8♥, 8♦, 8♣, Red Joker, Black Joker)"
    )
    game = Game.arrange(["8♠ black joker", "Red Joker", "", "", "", ""], rules=WITH_JOKERS)
    assert game.ask(1, "red joker").view(0).count("Joker") == 2
    assert sum(finish(game).scores[:2]) == 9


def test_ask_an_opponent_for_a_card_that_you_lack_of_a_set_that_you_hold():
    assert broken_rule(START.ask, 2, "3♠") is Rule.ASK_AN_OPPONENT
    assert broken_rule(START.ask, 1, "2♠") is Rule.LACK_THE_CARD
    assert broken_rule(START.ask, 1, "2♦") is Rule.HOLD_THE_RANK
    assert broken_rule(START.ask, 1, "8♠") is Rule.HOLD_THE_RANK


def test_the_opponent_asked_must_have_cards():
    game = position("2♠ 2♥", "3♥ 2♦ 3♦", "3♠", "", "2♣", "3♣")
    assert broken_rule(game.ask, 3, "3♠") is Rule.ASK_WHO_HAS_CARDS


def test_a_hit_goes_again_and_a_set_is_never_laid_automatically():
    game = START.ask(1, "3♥")
    assert (repr(game.hands[0]), game.turn, sum(game.scores)) == ("(2♠, 2♥, 3♥)", 0, 0)


def test_a_miss_gives_the_turn_to_the_player_asked():
    assert START.ask(5, "3♥").turn == 5


def test_a_right_claim_scores_for_the_team_and_the_turn_goes_on():
    game = START.claim("low ♠", [0, 2])
    assert (settled(game), game.scores, game.turn) == ((0, Rule.RIGHT_CLAIM), (1, 0) * 3, 0)
    assert game.hands[2] == ()
    assert game.view(0).claimable() == ["low ♥", "low ♦", "low ♣"]
    assert broken_rule(game.claim, "low ♠", [0, 2]) is Rule.CLAIM


def test_you_may_claim_a_set_of_which_you_hold_nothing():
    game = position("2♥", "3♥ 2♦", "2♠", "3♦", "3♠ 2♣", "3♣").claim("low ♠", [2, 4])
    assert settled(game) == (0, Rule.RIGHT_CLAIM)


def test_if_an_opponent_holds_a_card_the_one_with_the_lowest_is_credited():
    game = START.claim("low ♦", [0, 0])
    assert (settled(game), game.scores, game.turn) == ((1, Rule.STOLEN_CLAIM), (0, 1) * 3, 0)
    assert settled(START.claim("low ♣", [4, 4])) == (5, Rule.STOLEN_CLAIM)


def test_a_misplaced_card_scores_for_nobody():
    game = START.claim("low ♠", [0, 4])
    assert (settled(game), sum(game.scores)) == ((None, Rule.MUDDLED_CLAIM), 0)
    assert game.events[-2].holders == (0, 2)


def test_with_54_cards_every_wrong_claim_scores_for_the_opponents():
    game = Game.arrange(["2♠ 3♠ 4♠ 5♠ 6♠", "", "7♠", "", "", ""], rules=WITH_JOKERS)
    assert settled(game.claim("low ♠", [0] * 6)) == (1, Rule.MUDDLED_CLAIM)


@pytest.mark.parametrize("holders", [[0], [0, 2, 4], [0, 1], [0, 6], [0, -2], [False, 2], "02"])
def test_a_claim_names_a_teammate_for_each_card(holders):
    assert broken_rule(START.claim, "low ♠", holders) is Rule.CLAIM


def test_if_a_claim_empties_your_hand_you_choose_a_teammate_with_cards():
    game = position("2♠", "3♥ 2♦", "3♠", "3♦", "2♣ 2♥", "3♣").claim("low ♠", [0, 2])
    view = game.view(0)
    assert (view.legal_passes(), view.legal_asks(), view.claimable()) == ([Pass(4)], [], [])
    for move in (Pass(2), Pass(1), Claim("low ♣", (4, 4))):
        assert broken_rule(game.play, move) is Rule.CHOOSE_PLAYER
    assert game.play(Pass(4)).events[-1] == events.TookTurn(4, Rule.CHOSEN)


def test_you_cannot_pass_while_you_have_cards():
    assert broken_rule(START.play, Pass(2)) is Rule.CHOSEN


def test_when_the_other_team_has_no_cards_the_player_on_turn_claims_the_rest_unaided():
    game = position("2♠", "3♠", "2♥ 3♥ 2♦", "", "3♦ 2♣ 3♣", "").ask(1, "3♠")
    assert game.legal_asks() == []
    assert broken_rule(game.ask, 1, "3♥") is Rule.CLAIM_THE_REST
    game = game.claim("low ♠", [0, 0])
    assert (game.hands[0], game.turn, game.view(0).legal_passes()) == ((), 0, [])
    game = game.claim("low ♥", [2, 2]).claim("low ♦", [2, 4]).claim("low ♣", [4, 4])
    assert game.events[-1] == events.Ended((0, 2, 4), Rule.END)


def test_when_your_team_has_no_cards_you_pick_the_opponent_who_claims_the_rest():
    game = position("2♠", "2♥ 3♥ 2♦", "3♠", "3♦ 2♣ 3♣", "", "").claim("low ♠", [0, 2])
    assert game.view(0).legal_passes() == [Pass(1), Pass(3)]
    assert game.play(Pass(3)).events[-1] == events.TookTurn(3, Rule.CLAIM_THE_REST)


def test_equal_sets_are_a_tie():
    game = position("2♠ 3♠", "2♦ 3♦", "2♥ 3♥", "2♣ 3♣", "", "")
    game = game.claim("low ♥", [2, 2]).claim("low ♠", [0, 0]).play(Pass(1))
    game = game.claim("low ♦", [1, 1]).claim("low ♣", [3, 3])
    assert game.events[-1] == events.Ended(tuple(range(6)), Rule.TIE)


def test_random_games_meet_every_rule_of_literature():
    games = random_games(3, [table for table in VARIANT_TABLES if table[1].teams])
    met = {event.rule.name for game in games for event in game.events}
    assert met >= {"RIGHT_CLAIM", "STOLEN_CLAIM", "MUDDLED_CLAIM", "CHOSEN", "CLAIM_THE_REST"}


@pytest.mark.parametrize(
    ("typed", "book"),
    [
        *((it, "low ♠") for it in ("Low Spades", " low  s", "low-♠️", "LOW♤")),
        *((it, "8s and jokers") for it in ("8s", "Eights and Jokers", "jokers")),
    ],
)
def test_sets_as_typed(typed, book):
    assert WITH_JOKERS.pack.read_book(typed) == book


@pytest.mark.parametrize("typed", ["spades", "low", "low cups", "height", "18", ""])
def test_an_unreadable_set_is_refused(typed):
    with pytest.raises(Unreadable, match="is not a s"):
        START.claim(typed, [0, 2])


def test_claims_and_passes_are_saved_in_their_documented_form():
    game = position("2♠", "3♥ 2♦", "3♠", "3♦", "2♣ 2♥", "3♣").claim("Low spades", [0, 2])
    moves = game.play(Pass(4)).ask(5, "3c").to_data()["moves"]
    assert moves == [["claim", "low ♠", [0, 2]], ["pass", 4], [5, "3♣"]]


JUNK = [None, True, -1, 1.5, 10**30, "", "x" * 3000, [], [[]], {}, {"a": 1}]


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: repr(junk)[:12])
def test_junk_in_a_saved_move_is_damage(junk):
    for move in (
        junk,
        [junk, "low ♠", [0, 2]],
        ["claim", junk, [0, 2]],
        ["claim", "low ♠", junk],
        ["claim", "low ♠", [0, junk]],
        ["claim", "low ♠", [0, 2], junk],
        ["pass", junk],
        [junk, "3♥"],
        [1, junk],
    ):
        with pytest.raises(DamagedSave):
            Game.from_data(START.to_data() | {"moves": [move]})


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: repr(junk)[:12])
def test_junk_in_saved_rules_is_damage(junk):
    saved = START.to_data()
    # None and "" are what some of these options are when nobody sets them.
    harmless = [("book_size", None), ("hand_size", None), ("question", "")]
    for option in (*saved["rules"], "book_size", "hand_size", "question", "ends", "self"):
        if (option, junk) not in harmless:
            with pytest.raises(DamagedSave):
                Game.from_data(saved | {"rules": saved["rules"] | {option: junk}})
    with pytest.raises(DamagedSave):
        Game.from_data(saved | {"rules": junk})


def test_a_claim_that_empties_your_hand_and_the_other_team_leaves_you_to_pick_a_teammate():
    game = position("2♠", "3♠", "2♥ 3♥ 2♦", "", "3♦ 2♣ 3♣", "").claim("low ♠", [0, 0])
    assert game.view(0).legal_passes() == [Pass(2), Pass(4)]
    assert game.play(Pass(4)).events[-1] == events.TookTurn(4, Rule.CLAIM_THE_REST)


def test_with_only_whole_sets_you_must_claim():
    view = position("2♠ 3♠", "2♦", "2♥", "3♦", "3♥", "2♣ 3♣").view(0)
    assert (view.legal_asks(), view.legal_passes(), len(view.claimable())) == ([], [], 4)
