from html import unescape

import pytest

from gofish_core import Game, Rules, analysis
from gofish_core.activities.advice import figures
from gofish_core.rooms.classroom.duel import Duel
from gofish_core.rooms.room import HOST
from gofish_core.rooms.shared_game import Seat, SharedGame
from tests.rooms.class_driving import Class


def after_choosing(label, hand, other="J Q", ranks="J Q K"):
    game = Game.arrange([hand, other], rules=Rules(ranks))
    seats = Seat("The class", HOST), Seat("Otter")
    group = Class(1)
    group.share(group.room.playing(Duel(SharedGame(seats, game, 1))))
    group.act(HOST, "panel", name="game")
    group.answer(1, [*map(str, group.room.poll.choices)].index(label))
    group.act(HOST, "close_vote", poll=group.room.poll.number)
    return group


def worked(group):
    while chore := group.pages[HOST].chore():
        chore()
    return unescape(group.html(HOST))


@pytest.mark.parametrize(
    ("label", "hand", "verdict"),
    [
        ("Kings", "J J Q K K K", "your chance of winning is 70%. That is the best choice."),
        ("Queens", "J J Q K K K", "It is to ask Otter for Kings. “Go for the book”"),
        ("Jacks", "J J Q Q K K", "It makes no difference"),
        ("Kings", "K K", "There was nothing else to ask for."),
    ],
)
def test_the_verdict_is_on_the_choice_whatever_followed(label, hand, verdict):
    group = after_choosing(label, hand)
    assert verdict in worked(group)
    group.let_bots_play()
    group.share(group.restarted())
    assert verdict in worked(group)


def test_only_a_chore_analyses_and_the_game_goes_on_without_it(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(analysis, "_check", lambda *_: pytest.fail("Analysed on the main thread"))
        group = after_choosing("Aces", "A 2 3", "4 5 6", ranks="A 2 3 4 5 6")
        group.let_bots_play()
        assert group.room.poll
        assert "Working it out" in group.html(HOST)
        group.act(HOST, "compare")
        assert "Show the table" in group.html(HOST)
        assert group.pages[HOST].chore()
        assert group.pages[1].chore() is None
    assert "no choice is clearly better than another." in worked(group)
    assert not figures.ready(group.room.duel.last_ask.view).exact


def test_the_next_ask_puts_the_table_back():
    group = after_choosing("Queens", "J J Q K K K")
    group.act(HOST, "compare")
    assert "gf-story" not in worked(group)
    group.answer(1, 0)
    group.act(HOST, "close_vote", poll=group.room.poll.number)
    assert "gf-story" in group.html(HOST)
