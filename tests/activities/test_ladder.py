"""New game's row of faces, and what a finished game earns."""

import re
from itertools import combinations
from pathlib import Path

import pytest

from gofish_core import Game, Refusal, Rules
from gofish_core.activities import links
from gofish_core.activities.play.ladder import LADDER
from gofish_core.activities.play.play import play
from gofish_core.activities.play.table_links import quick_game_link, table_link, usual_players
from gofish_core.bots.cast import CAST
from gofish_core.engine.rules import STANDARD, VARIANTS
from gofish_core.rooms.seat import SeatBoard
from gofish_core.rooms.shared_game import Seat, SharedGame
from tests.activities.test_play import ONE_PERSON, SHORT, finished, opened, setup_form, states
from tests.activities.test_set_aside import reloaded
from tests.pressing import Page

THREE = Rules(ranks="A 2 3", hand_size=3)
WIN = Game.arrange(["AS AH AD 2S 2H 2D 3S 3H 3D", "AC 2C 3C"], rules=THREE)
LOSS = Game.arrange(["AC 2C 3C", "AS AH AD 2S 2H 2D 3S 3H 3D"], rules=THREE, first=1)
BOOKS = [("book", "2"), ("book", "3"), ("book", "A")]


def earned(table):
    return sorted(re.findall(r'data-earned="(\w+)" data-name="(\w*)"', table.html()))


def test_the_ladder_is_in_order_of_measured_strength():
    page = (Path(__file__).parents[2] / "benchmarks" / "README.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| \*\*(\w+)\*\* \|(.*%.*)$", page, re.MULTILINE))
    assert sorted(LADDER) == sorted(CAST) == sorted(rows)
    for weaker, stronger in combinations(LADDER, 2):
        share = rows[stronger].split("|")[list(rows).index(weaker)]
        assert int(share.partition("%")[0]) > 50, (stronger, weaker)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_face_deals_the_same_rules_against_that_bot(variant):
    rules = Rules.named(variant)
    table = play(usual_players(rules), rules=rules, deals=3).on_panel("new")
    table = table.act({"do": "against", "bot": "expert"})
    assert [kind for _, kind in table.players[1:]] == ["expert"] * (rules.player_counts[0] - 1)
    assert (table.line.game.rules, table.match.deals, table.seat, table.panel) == (rules, 1, 0, "")


def test_a_face_keeps_the_players_name_whatever_it_is():
    for name, bot in (("Mia", "Wise walrus"), ("Wise walrus", "Wise walrus 2")):
        table = play([(name, "person"), ("Bo", "random")]).forward("against", "expert")
        assert table.narrator.names == (name, bot)
    with pytest.raises(Refusal, match="no such bot"):
        table.forward("against", "wizard")


def test_a_bots_title_does_not_pass_to_another_player():
    form = setup_form(("You", "person"), ("Wise walrus", "random"), ("Sharp otter", "memory"))
    assert play().forward("setup", form).narrator.names == ("You", "Bo", "Sharp otter")


def test_the_quick_game_climbs_the_ladder_and_leads_back_to_the_standard_game():
    quick = play().forward("quick_game").forward("against", "memory")
    assert (quick.is_small, quick.line.game.rules.book_size) == (True, 2)
    standard = quick.forward("standard_game")
    assert (standard.line.game.rules, standard.options) == (STANDARD, play().options)
    assert standard.players == quick.players


def test_a_slip_on_a_face_is_one_tap_from_the_game_in_progress():
    middle = list(states(play(ONE_PERSON, seed=3, rules=SHORT)))[8]
    slipped = reloaded(middle.forward("against", "expert").forward("against", "random"))
    assert "Back to my last game" in slipped.html()
    back = slipped.on_bring_back(slipped.interrupted)
    assert (back.line, back.players, back.spent) == (middle.line, middle.players, False)
    assert list(states(slipped))[1].interrupted is None
    assert finished(middle).forward("new_deal").interrupted is None


def test_a_win_earns_its_rung_and_its_books_at_the_end_and_offers_the_next_rung():
    *before, end = states(play(ONE_PERSON, game=WIN))
    assert not any(map(earned, before))
    assert earned(end) == [("beat", "memory"), *BOOKS, ("done", "")]
    assert earned(end.on_see("everything")) == earned(end.on_back().on_next()) == earned(end)
    assert "Now play Wise walrus" in end.html()


def test_the_ladder_ends_at_a_table_of_four():
    page = Page(finished(play([ONE_PERSON[0], ("Bo", "expert")], game=WIN)))
    table = page.press("Now play a table of four").activity
    assert [kind for _, kind in table.players] == ["person", "memory", "memory", "memory"]
    sweep = Game.arrange(["AS AH AD 2S 2H 2D 3S 3H 3D", "AC", "2C", "3C"], rules=THREE)

    def won_against(*kinds):
        table = play([ONE_PERSON[0], *(("", kind) for kind in kinds)], game=sweep)
        for target, rank in enumerate("A23", 1):
            table = table.act({"do": "pick", "wanted": rank}).act({"do": "ask", "target": target})
            while table.can_next:
                table = table.on_next()
        return table

    top = won_against("memory", "expert", "memory")
    assert ("beat", "four") in earned(top)
    assert "Now play " not in top.html()
    assert ("beat", "four") not in earned(won_against("memory", "random", "memory"))


@pytest.mark.parametrize("variant", VARIANTS)
def test_new_game_seats_four_in_any_variant(variant):
    rules = Rules.named(variant)
    page = Page(play(usual_players(rules), rules=rules)).press("New game")
    table = page.press(do="table_of_four").activity
    assert len(table.players) == 4
    assert table.line.game.rules == (STANDARD if rules.teams else rules)


def test_a_reload_at_any_moment_before_the_end_costs_nothing():
    *before, end = states(play(ONE_PERSON, game=WIN))
    for state in before:
        assert earned(finished(reloaded(state))) == earned(end)


def test_a_loss_a_tie_and_other_peoples_games_earn_no_rung():
    assert earned(finished(play(ONE_PERSON, game=LOSS))) == [("done", "")]
    assert not earned(finished(play([("", "random"), ("", "memory")], game=WIN)))
    two = finished(play([("Ann", "person"), ("Bo", "person")], game=WIN))
    assert earned(two) == [*BOOKS, ("done", "")]
    ends = (finished(play(ONE_PERSON, seed=seed, rules=SHORT)) for seed in range(40))
    tie = next(end for end in ends if len(end.line.game.winners) == 2)
    assert [kind for kind, _ in earned(tie)] == ["book"] * 3 + ["done"]


def test_a_match_earns_its_rung_only_at_its_end():
    assert earned(finished(play(ONE_PERSON, game=WIN, deals=2))) == [*BOOKS, ("done", "")]


def test_in_a_room_each_friend_earns_their_own_books_and_a_watcher_none():
    *_, nearly, end = (state.line.game for state in states(play(ONE_PERSON, game=WIN)))
    seats = (Seat("Ann", 0), Seat("Mia", 1))
    assert not earned(SeatBoard.at(SharedGame(seats, nearly.rewind(-1), 0), 0))
    boards = [SeatBoard.at(SharedGame(seats, end, 0), member) for member in range(3)]
    assert list(map(earned, boards)) == [BOOKS, [], []]


def swapped(table):
    form = setup_form(("You", "person"), ("Bo", "expert"), then="keep")
    return list(states(table))[2].forward("setup", form)


ROUTES = {
    "a finished link": lambda it: play().resume(finished(it).shared()),
    "a finished file": lambda it: opened(play(), finished(it).line.game.to_json().encode()),
    "a finished game from Python": lambda it: play(ONE_PERSON, game=finished(it).line.game),
    "undo in a finished link": lambda it: reloaded(reloaded(finished(it)).on_undo()),
    "the same deal again": lambda it: finished(it).forward("same_deal"),
    "try again": lambda it: finished(it).on_review().act({"do": "next"}).on_retry(),
    "every card shown": lambda it: it.on_see("everything"),
    "one look, and a reload": lambda it: reloaded(it.on_see("1").on_see("0")),
    "one look, and a restart": lambda it: it.on_see("1").forward("new_deal").on_bring_back(0),
    "another bot half way": swapped,
}


@pytest.mark.parametrize("route", ROUTES)
def test_a_deal_whose_cards_were_seen_earns_nothing_but_the_next_one_does(route):
    end = finished(ROUTES[route](play(ONE_PERSON, game=WIN)))
    assert (end.line.game.winners, earned(end)) == ((0,), [])
    assert not end.forward("new_deal").spent


def test_a_link_keeps_the_inspector_open_or_shut():
    shut = play(inspector=False)
    assert shut.resume(play().bookmark()).inspector.open
    assert not play().resume(shut.bookmark()).inspector.open


@pytest.mark.parametrize("game", ["quick", "pairs", "make-ten"])
def test_the_inspector_shuts_for_a_small_childs_game_and_comes_back(game):
    start = play(inspector=None)
    link = quick_game_link() if game == "quick" else table_link(Rules.named(game))
    small = start.resume(links.unpack(link.partition("=")[2]))
    assert not small.inspector.open
    assert 'data-kept-switch="inspector"' not in small.html()
    assert not small.forward("new_deal").inspector.open
    grown = small.forward("standard_game")
    assert grown.inspector == play().resume(grown.bookmark()).inspector == start.inspector


def test_a_small_child_draws_for_themselves():
    table = play().forward("quick_game")
    game = Game.arrange(["2 3", "4 5"], ocean="6 ...", rules=table.line.game.rules)
    fishing = play(ONE_PERSON, game=game, inspector=False).on_ask_for("2").on_next()
    assert fishing.about_to_fish
    assert "data-after" not in fishing.html()
    assert fishing.act({"do": "ask_for", "wanted": "2"}) == fishing
