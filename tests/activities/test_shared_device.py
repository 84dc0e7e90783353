"""Several people at one device: nothing is said or shown of another's hand."""

import re
from html import unescape

import pytest

from gofish_core import Game
from gofish_core.activities.play.play import play
from tests.activities.test_play import ONE_PERSON, SHORT, TWO_PEOPLE, finished, states
from tests.playing import SHORT_VARIANT_TABLES, TABLES, look_alikes
from tests.pressing import Page


def speech(table):
    [said] = re.findall(r"data-speak>(.*?)</span>", table.html(), re.DOTALL)
    return unescape(said)


def test_read_aloud_does_not_name_the_card_drawn_or_picked():
    game = Game.arrange(["7 K", "2 3"], ocean="AH ...")
    table = play(TWO_PEOPLE[:2], game=game)
    assert speech(table) == "Ann goes first. Pass the device to Ann."
    table = table.on_uncover()
    assert (
        speech(table.on_pick("K"))
        == speech(table.on_pick("2").forward("ask", 1))
        == "Ann goes first."
    )
    drew = table.on_pick("7").forward("ask", 1).on_next().on_next()
    assert "Ann draws the A♥" in drew.html()
    assert speech(drew) == "Ann draws a card from the ocean."


def test_read_aloud_is_the_same_whatever_the_hidden_cards():
    for game, twin, seat in look_alikes(tables=[*TABLES[:4], *SHORT_VARIANT_TABLES]):
        if seat is None:
            players = [("", "person")] * game.players
            one, other = (play(players, game=it).on_uncover() for it in (game, twin))
            one, other = (it.on_see("everything").on_peek() for it in (one, other))
            for shown in range(0, len(game.events), 9):
                assert speech(one.on_jump(shown)) == speech(other.on_jump(shown))


def test_someone_alone_hears_their_own_page():
    assert Page(play(ONE_PERSON)).soup.select("[role=status][data-speak]")


@pytest.mark.parametrize("viewer", ["1", "2", "everything"])
def test_seen_by_asks_before_it_shows_another_hand(viewer):
    covered = play(TWO_PEOPLE, seed=1, rules=SHORT)
    for table in (covered, covered.on_back(), covered.on_uncover()):
        asking = table.on_see(viewer)
        assert asking.sight == table.sight
        assert "Keep them hidden" in asking.html()
        assert asking.on_panel("").html() == asking.on_panel("").on_peek().html() == table.html()
        assert str(asking.on_peek().viewer) == viewer


def test_seen_by_does_not_ask_where_there_is_no_secret():
    table = play(TWO_PEOPLE, seed=1, rules=SHORT)
    assert table.on_see("0").panel == "peek"
    assert table.on_uncover().on_see("spectator").on_see("0").viewer == 0
    looking = finished(table).on_see("everything")
    assert looking.viewer == "everything"
    assert sum(hand is not None for hand in looking.on_undo().sight.hands) <= 1


def test_no_other_press_shows_a_hand_but_that_of_the_person_who_uncovered():
    for table in list(states(play(TWO_PEOPLE, seed=1, rules=SHORT)))[::3]:
        routes = [
            table.on_back(),
            table.on_jump(12),
            table.on_jump(12).on_resume_here(),
            table.on_undo(),
            table.on_hint(),
            table.forward("tab", "Log"),
            table.forward("new_deal").on_bring_back(0),
            play().resume(table.bookmark()),
        ]
        for after in routes:
            assert after.viewer in (table.seat, "spectator")
            assert after.thinker.seat in (table.seat, None)


def test_the_cover_forgets_the_square_that_was_being_studied():
    table = play(TWO_PEOPLE, seed=1, rules=SHORT).on_uncover().forward("cell", 1, "A")
    assert next(it for it in states(table) if it.covered).inspector.focus.cell is None


def test_a_remark_lasts_only_until_the_next_press():
    page = Page(play([("Ann", "person"), ("Bo", "person")], seed=1))
    assert "Hints come when" in page.press("Hint").text
    assert "Hints come when" in page.press("Hint").text
    page.press(do="uncover")
    assert "Hints come when" not in page.text
    assert page.activity.prompt in page.text
