import zlib
from base64 import urlsafe_b64encode

import pytest

from gofish_core.activities import links
from gofish_core.activities.play.play import Play, play
from gofish_core.hosts.session import Session


@pytest.fixture
def session():
    return Session(play(seed=1))


def click(session, name, /, moment=None, **arguments):
    moment = session.moment if moment is None else moment
    return session.receive({"action": {"do": name, **arguments}, "moment": moment})


def test_two_clicks_on_one_ask_make_one_move(session):
    click(session, "pick", wanted=session.activity.sight.view.hand[0].rank)
    first, second = (click(session, "ask", moment=0, target=1) for _ in range(2))
    assert "notice" not in first
    assert "already moved on" in second["notice"]
    assert len(session.activity.line.game.moves) == 1


def test_quick_presses_of_back_all_count(session):
    shown = session.activity.line.shown
    for _ in range(3):
        click(session, "back", moment=0)
    assert session.activity.line.shown == shown - 3


@pytest.mark.parametrize(
    "action",
    [
        {"do": "html"},
        {"do": "jump"},
        {"do": "jump", "value": "3"},
        {"do": "jump", "value": True},
        {"do": "jump", "value": 3, "self": 1},
        {"do": "see", "value": "7"},
        {"do": "pick", "wanted": "<b>"},
        {"do": "setup", "form": {"name0": []}},
        {"do": "open", "value": "é"},
        {"do": 5},
        None,
    ],
)
def test_a_malformed_action_is_refused_and_changes_nothing(session, action):
    before = session.activity
    reply = session.receive({"action": action, "moment": 0})
    assert "went wrong" not in reply["notice"]
    assert session.activity is before


def test_an_error_in_a_callback_reaches_the_page_and_the_log(session, monkeypatch, caplog):
    monkeypatch.setattr(Play, "on_back", lambda self: 1 / 0)
    before = session.activity
    assert "ZeroDivisionError" in click(session, "back")["notice"]
    assert "ZeroDivisionError" in caplog.text
    assert session.activity is before


GOOD = links.pack(play(seed=2).bookmark())


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (GOOD[:-12], "cut short"),
        (GOOD[:40] + GOOD[40:].swapcase(), "damaged|cut short"),
        ("héllo", "damaged"),
        ("A" * (links.MAX_LINK + 1), "too long"),
        (urlsafe_b64encode(zlib.compress(b" " * 20_000_000)).decode(), "too big"),
        (links.pack({**play().bookmark(), "version": 99}), "newer version"),
        (links.pack([1]), "not saved by Go Fish"),
    ],
    ids=["cut", "changed", "foreign", "long", "bomb", "newer", "other"],
)
def test_a_bad_link_names_its_cause_and_stays_in_the_address(session, link, cause):
    before = session.activity
    reply = session.receive({"open": link})
    assert any(words in reply["notice"] for words in cause.split("|"))
    assert reply["html"] == before.html()
    assert "link" not in reply


def test_a_good_link_opens(session):
    assert session.receive({"open": GOOD})["link"] == GOOD
