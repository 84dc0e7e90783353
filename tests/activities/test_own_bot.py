"""At the table, a student's bot answers for its own mistakes."""

from functools import partial
from html import unescape

import pytest

from gofish_core import Ask, Game
from gofish_core.activities.play import play as playing
from gofish_core.bots.guard import guarded_move

GAME = Game.arrange(["7 K", "3 4"], first=1)


def sly(view, rng):
    return Ask(0, "2")


def crasher(view, rng):
    return view.hand[99]


def spinner(view, rng):
    while True: pass  # fmt: skip  # noqa: E701


def silent(view, rng):
    return None


@pytest.mark.parametrize(
    ("bot", "code"),
    [
        (sly, 'return Ask(0, "2")'),
        (crasher, "return view.hand[99]"),
        (spinner, "while True: pass"),
        (silent, "return None"),
    ],
)
def test_a_bots_mistake_names_the_bot_and_its_line(monkeypatch, bot, code):
    monkeypatch.setattr(playing, "guarded_move", partial(guarded_move, seconds=0.2))
    table = playing.play([("You", "person"), ("Bo", bot)], game=GAME)
    stopped = table.on_next()
    page = unescape(stopped.html())
    assert f"The bot {bot.__name__}, playing as Bo, " in page
    assert f"Line {bot.__code__.co_firstlineno + 1}, in {bot.__name__}: {code}" in page
    assert stopped.line == table.line
    assert table.delay
    assert not stopped.delay
    assert not stopped.forward("tab", "Log").delay
    assert not stopped.forward("new_deal").fault
