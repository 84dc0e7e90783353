"""The replies that a site draws ahead are those that Python would give."""

import json
from copy import copy
from functools import cache
from itertools import islice
from random import Random

import pytest

from gofish_core.activities import links
from gofish_core.activities.play.play import play
from gofish_core.hosts.session import Session
from gofish_core.hosts.site import openings
from gofish_core.hosts.site.kernel import Kernel
from gofish_core.hosts.site.openings import explore, first_part, offers
from tests import notebook_cells
from tests.browser import learner

AGAIN = '{"do":"again"}'  # a fresh deal


def drawn(opening, page):
    pieces = (it for first, length in page["runs"] for it in opening["pieces"][first:][:length])
    return {**page["reply"], "html": "".join(pieces)}


@cache
def opening_of(name):
    (first,) = notebook_cells.activities(name)
    return json.loads(explore(first, first))


def skimming(lesson):
    while not lesson.finished:
        yield {"do": "next"}, (lesson := lesson.on_next())


def without_moment(reply):
    return {key: it for key, it in reply.items() if key not in ("moment", "start")}


@pytest.mark.parametrize("name", ["first_game", "01_dealing", "03_fishing"])
@pytest.mark.slow
def test_any_walk_through_an_opening_is_what_python_would_draw(name):
    (first,) = notebook_cells.activities(name)
    opening, rng = opening_of(name), Random(name)
    assert len(opening["pages"]) > 20
    for page in rng.choices([it for it in opening["pages"] if it.get("resumes")], k=12):
        session = Session(first)
        reply = session.receive({"open": page["reply"]["link"]})
        for _ in range(12):
            assert without_moment(reply) == drawn(opening, page)
            if not page["next"]:
                break
            action, number = rng.choice(list(page["next"].items()))
            reply = session.receive({"action": json.loads(action), "moment": session.moment})
            page = opening["pages"][number]


def test_every_press_of_the_first_game_is_drawn():
    (game,) = notebook_cells.activities("first_game")
    opening = opening_of("first_game")
    pages = [it for it in opening["pages"] if links.unpack(it["reply"]["link"])["key"] == "first"]
    assert len(pages) > 20
    for page in pages:
        offered = offers(drawn(opening, page)["html"], game.moves).keys()
        assert page["next"].keys() == offered - {AGAIN}


def test_the_second_games_first_fifteen_presses_are_drawn_whatever_the_child_chooses():
    (game,) = notebook_cells.activities("first_game")
    opening = opening_of("first_game")
    reached = {opening["entrances"][game.entrances()[0]]}
    for _ in range(15):
        pages = [opening["pages"][it] for it in reached]
        for page in pages:
            assert page["next"].keys() == offers(drawn(opening, page)["html"], game.moves).keys()
        reached = {it for page in pages for it in page["next"].values()}


def test_a_long_opening_comes_in_two_parts_and_the_first_has_every_entrance():
    whole, rests = opening_of("first_game"), []
    first = json.loads(first_part(json.dumps(whole), lambda it: rests.append(it) or "there"))
    (rest,) = map(json.loads, rests)
    assert first["rest"] == "there"
    assert all(first[it] + rest[it] == whole[it] for it in ("pages", "pieces"))
    for page in first["pages"]:
        assert drawn(first, page) == drawn(whole, page)
    assert max(first["entrances"].values()) < len(first["pages"]) < len(rest["pages"])


@pytest.mark.parametrize("name", ["01_dealing", "02_asking", "03_fishing", "04_booking"])
@pytest.mark.parametrize("skims", [False, True])
def test_a_learners_first_ten_presses_are_drawn(name, skims):
    (lesson,) = notebook_cells.activities(name)
    pages, page = opening_of(name)["pages"], 0
    for action, after in islice(skimming(lesson) if skims else learner.solution(lesson), 10):
        nexts = [to for sent, to in pages[page]["next"].items() if json.loads(sent) == action]
        assert nexts, f"{action} was not drawn"
        (page,) = nexts
        assert pages[page]["reply"]["link"] == links.pack(after.bookmark())


def test_an_opening_keeps_to_its_size(monkeypatch):
    (lesson,) = notebook_cells.activities("02_asking")
    monkeypatch.setattr(openings, "MOST_BYTES", 30_000)
    assert 30_000 < len(explore(lesson, lesson).encode()) < 45_000


def test_a_state_is_drawn_only_once(monkeypatch):
    (lesson,) = notebook_cells.activities("02_asking")
    twin, states, draw = copy(lesson), [], type(lesson).html
    monkeypatch.setattr(type(lesson), "html", lambda it: states.append(it) or draw(it))
    monkeypatch.setattr(openings, "MOST_BYTES", 60_000)
    explore(lesson, twin)
    drawn = [(it, it.bookmark()) for it in states if it is not twin]
    assert len(drawn) > 10
    assert all(drawn.count(it) == 1 for it in drawn)


def test_a_tool_is_drawn_only_as_far_as_its_clicker_goes():
    (desk,) = notebook_cells.activities("classroom")
    pages = json.loads(explore(desk, desk, only_next=True))["pages"]
    assert [[*it["next"]] for it in pages] == [['{"do":"next"}']] * openings.SKIMMED + [[]]


def test_a_timer_that_makes_moves_is_left_to_python():
    page = '<button hidden data-after="30" data-do="{&#34;do&#34;: &#34;mark&#34;}">'
    assert offers(page, frozenset()) == {'{"do":"mark"}': 1}
    assert offers(page, frozenset({"mark"})) == {}


def test_a_table_that_differs_from_run_to_run_has_no_opening():
    assert explore(play(seed=1), play(seed=2)) == ""


def test_only_what_can_be_pressed_is_offered_and_the_urged_comes_first():
    page = """<button class="gf-primary" data-do="{&#34;do&#34;: &#34;é&#34;}">
    <button data-do="{&#34;do&#34;: &#34;aside&#34;}">
    <button data-do="{&#34;do&#34;: &#34;back&#34;}" aria-disabled="true">
    <select data-do="{&#34;do&#34;: &#34;see&#34;}">"""
    chances = offers(page, frozenset())
    assert sorted(chances, key=chances.get) == ['{"do":"aside"}', '{"do":"é"}']
    assert sum(chances.values()) == pytest.approx(1)


def test_python_ends_at_the_pages_link_even_if_the_presses_lead_elsewhere():
    (lesson,) = notebook_cells.activities("02_asking")
    link = Session(lesson.on_step(3)).receive({"open": ""})["link"]
    kernel = Kernel.__new__(Kernel)  # Starting one would switch to a site's templates.
    kernel.tables = [session := Session(lesson)]
    messages = [{"open": ""}, {"action": {"do": "next"}, "moment": 0}]
    kernel.catch_up(0, json.dumps({"messages": messages, "link": link}))
    assert (session.activity.index, session.moment) == (3, 0)
