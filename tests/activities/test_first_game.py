"""The first game, along every path that a child's taps can take."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from gofish_core import events
from gofish_core.engine import Refusal
from gofish_core.notebook import first_game

FRONT_PAGE_TAPS = 1


def soup(state):
    return BeautifulSoup(str(state.html()), "html.parser")


def taps(state):
    """The buttons of the game itself."""
    return soup(state).select(".gf-table button, .gf-caption button")


def paths(state):
    ways = taps(state) or soup(state).select("[data-after]")
    if not ways:
        yield [state]
    for way in ways:
        for rest in paths(state.act(json.loads(way["data-do"]))):
            yield [state, *rest]


def words(path):
    """Each bubble, caption, name and link counts whenever it comes up."""
    count, before = 0, set()
    for state in path:
        page = soup(state)
        for unread in page.select(".gf-unseen, .gf-card"):
            unread.decompose()
        lines = {it.text for it in page.select(".gf-bubble, .gf-caption > *, .gf-name b, a")}
        count += sum(len(re.findall(r"[\w']+", line)) for line in lines - before)
        before = lines
    return count


PATHS = list(paths(first_game()))
STATES = list({(it.line.game.moves, it.line.shown): it for path in PATHS for it in path}.values())
each_path = pytest.mark.parametrize("path", PATHS)


def test_the_first_tap_is_a_real_choice_and_an_ask():
    assert len(PATHS) > 1
    for path in PATHS:
        assert isinstance(path[1].sight.last, events.Asked)
        assert words(path[:2]) <= 20


@each_path
def test_every_path_meets_each_rule_and_wins_in_30_taps_and_150_words(path):
    met = {(type(it.sight.last), getattr(it.sight.last, "player", None)) for it in path}
    for kind in events.HandedOver, events.ToldToFish:
        assert {(kind, 0), (kind, 1)} <= met
    assert {(events.Showed, 0), (events.Booked, 0)} <= met
    assert path[-1].sight.view.winners == (0,)
    assert FRONT_PAGE_TAPS + sum(bool(taps(it)) for it in path) <= 30
    assert words(path) <= 150


def test_every_moment_is_spoken_and_either_points_at_one_button_or_moves_on():
    for state in STATES:
        page = soup(state)
        assert page.select_one("[data-speak]").text.strip()
        assert all(bubble.select(".gf-card") for bubble in page.select(".gf-bubble"))
        waits = bool(taps(state))
        assert len(page.select("button > .gf-pointer")) == waits
        assert bool(page.select("[data-after]")) == (not waits and not state.sight.view.over)


@each_path
def test_only_the_end_earns_the_star_and_each_book_earns_its_creature(path):
    assert [it for it in path if soup(it).select('[data-earned="star"]')] == path[-1:]
    creatures = [it["data-name"] for it in soup(path[-1]).select('[data-earned="book"]')]
    assert sorted(creatures) == sorted(path[-1].line.game.books[0])


@each_path
def test_back_returns_to_the_last_tap(path):
    last_tap = path[0]
    for state in path:
        assert state.on_back() == last_tap
        last_tap = state if taps(state) else last_tap
    assert path[-1].on_again() == first_game()


def test_a_link_opens_the_same_moment():
    for state in STATES:
        assert first_game().resume(json.loads(json.dumps(state.bookmark()))) == state


@pytest.mark.parametrize("damage", [{"asks": []}, {"asks": ["8"]}, {"asks": 5}, {"shown": "x"}])
def test_a_damaged_link_is_refused(damage):
    with pytest.raises(Refusal, match="damaged"):
        first_game().resume(PATHS[0][-1].bookmark() | damage)
