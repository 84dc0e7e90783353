"""What solving a puzzle brings: its catch on the table, and a star."""

import json
import re
from dataclasses import replace

import pytest

from gofish_core import events
from gofish_core.activities.puzzles.catch import catch
from gofish_core.activities.puzzles.kinds import AskPuzzle
from gofish_core.render.templating import stills
from tests.notebook_cells import activities

(PAGE,) = activities("08_puzzles")
EACH = range(len(PAGE.written))


def faces(page):
    return set(re.findall(r'data-card="(.*?)"', page.html()))


def earned(page):
    return re.findall(r'data-earned="(\w+)" data-name="" data-id="(.*?)"', page.html())


def solved(page):
    page = page.on_choose(page.puzzle.right[0])
    while "play_out" in page.html():
        page = page.on_play_out()
    return page


def test_a_sure_ask_is_played_out_and_back_takes_it_back():
    asked = PAGE.on_choose("Cy for 7s")
    caught = asked.on_play_out()
    assert faces(asked) == faces(PAGE)
    (new,) = faces(caught) - faces(PAGE)
    assert new.startswith("7")
    assert caught.on_play_out() == caught
    assert caught.reply() == asked.reply()
    assert faces(caught.on_back()) == faces(PAGE)
    assert caught.on_next().index == 1
    assert PAGE.resume(json.loads(json.dumps(caught.bookmark()))) == caught


@pytest.mark.parametrize("index", EACH)
def test_only_a_right_answer_moves_a_card_or_earns_a_star(index):
    page = PAGE.on_puzzle(index)
    puzzle = page.puzzle
    wrong = [page.on_choose(it) for it in puzzle.choices if it not in puzzle.right]
    linked = PAGE.resume(page.bookmark() | {"played": 2})
    for early in page, page.on_hint(), page.on_next(), linked, *wrong:
        assert early.on_play_out() == early
        assert faces(early) == set(map(str, puzzle.view.hand))
        assert not earned(early)
        assert "data-once" not in early.html()
    assert earned(solved(page)) == [("star", str(index))]
    assert not earned(solved(page.on_next()))


@pytest.mark.parametrize("index", EACH)
def test_a_catch_is_the_engines_and_stops_before_any_draw(index):
    puzzle = PAGE.written[index]
    answer, start = puzzle.right[0], len(puzzle.game.events)
    sights, claim = catch(puzzle, answer, 0), puzzle.claim(answer)
    if isinstance(puzzle, AskPuzzle):
        shown = sights[-1].events[start:]
        assert shown == puzzle.game.play(claim).view(0).events[start : start + len(sights)]
        assert isinstance(shown[-1], events.HandedOver | events.ToldToFish | events.Booked)
    elif claim:
        assert sights[0].hands[claim.target] == puzzle.game.hands[claim.target]
    else:
        assert not sights


def test_pupils_keep_the_position_that_the_reason_is_about():
    caught = solved(PAGE)
    with stills():
        assert caught.audience() == caught.on_back().audience()


def test_a_puzzle_of_each_level_finishes_the_page_and_a_found_one_has_its_own_star():
    page = solved(solved(PAGE).on_puzzle(5))
    assert ("done", "") not in earned(page)
    assert ("done", "") in earned(solved(page.on_puzzle(10)))
    one, other = (earned(solved(replace(PAGE, next_seed=it).on_new(1))) for it in (0, 1))
    assert len(one) == len(other) == 1
    assert one != other


def test_the_voice_tells_the_clues_and_then_the_reply():
    def said(page):
        (words,) = re.findall(r"data-speak>(.*?)</span>", page.html(), re.DOTALL)
        return words

    assert re.search("Cy asks Bo for 7s.*sure to succeed", said(PAGE))
    assert said(PAGE.on_hint()).strip() == PAGE.puzzle.hints[0]
