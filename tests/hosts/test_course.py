"""A notebook says for itself whether it is in the course, and every page follows."""

import json
import random
import re
import shutil
from itertools import pairwise

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook

from gofish_core.activities import links
from gofish_core.activities.first_game.games import GAMES
from gofish_core.activities.lessons.lesson import Lesson
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.play.ladder import LADDER
from gofish_core.hosts import course
from gofish_core.hosts.site import pages
from gofish_core.hosts.web import navigation
from gofish_core.hosts.web.doors.drawing import bend
from gofish_core.hosts.web.templating import environment, needs_kernel
from gofish_core.notebook import play
from tests.notebook_cells import COURSE, NOTEBOOKS, activities, cells, lessons, tags

PASTED = "# {}\n\n[Home](index.ipynb) · **{}** · [Odds](07_odds.ipynb) · [Mine](mine.ipynb)"


@pytest.fixture
def folder(tmp_path):
    """A few of our notebooks, which are enough to have neighbours."""
    for name in "index", "learn", "07_odds", "08_puzzles", "classroom", "starter":
        shutil.copy(NOTEBOOKS / f"{name}.ipynb", tmp_path)
    return tmp_path


def prose(text, *tags):
    return new_markdown_cell(text, metadata={"tags": list(tags)})


def write(folder, name, *cells):
    nbformat.write(new_notebook(cells=list(cells)), folder / f"{name}.ipynb")


def order(folder):
    return [it.file.removesuffix(".ipynb") for it in course.read(folder).listed]


def page(folder, name):
    """The top bar and the prose, as a browser gets them."""
    notebook = pages.read(folder / f"{name}.ipynb")
    templates = environment(folder, autoescape=False)
    parts = [templates.get_template("masthead.html.j2").render(nb=notebook)]
    cell = templates.get_template("markdown.html.j2")
    parts += [
        cell.render(cell=it, nb=notebook) for it in notebook.cells if it.cell_type == "markdown"
    ]
    return BeautifulSoup("".join(parts), "html.parser")


def texts(page, selector):
    return [it.get_text().strip() for it in page.select(selector)]


def addresses(page, selector):
    return [it["href"] for it in page.select(selector)]


def test_one_new_notebook_is_found_by_every_page(folder):
    write(folder, "bluffing", prose("# Bluffing\n\nKeep a straight face.", "lesson-7.5"))
    own, before, front = (page(folder, name) for name in ("bluffing", "07_odds", "learn"))
    assert texts(front, ".path [data-name] > a > b") == ["Odds", "Bluffing", "Puzzles"]
    assert (texts(own, "h1"), texts(own, "[aria-current]")) == (["Bluffing"], ["Learn"])
    assert addresses(own, ".next a") == ["08_puzzles.ipynb"]
    assert addresses(before, ".next a, #onward") == ["bluffing.ipynb"] * 2
    assert texts(before, ".next a") == ["Next: Bluffing →"]
    assert texts(front, ".resume > :last-child")[1] == "Bluffing Keep a straight face."
    assert "bluffing.ipynb" in course.read(folder).published


@pytest.mark.parametrize("tag", ["lesson-7.5", "Lesson 7,5", " lesson_07.50", "lesson:7.5"])
def test_a_place_is_read_as_people_type_it(folder, tag):
    notebook = new_notebook(cells=[prose("# A", "lesson"), prose("More")])
    notebook.cells[1].metadata.tags.append(tag)  # nbformat's own writer would refuse a comma
    (folder / "a.ipynb").write_text(json.dumps(notebook))
    assert order(folder) == ["07_odds", "a", "08_puzzles", "classroom"]


def test_lessons_go_by_number_and_each_leads_to_the_next(tmp_path):
    numbers = random.Random(3).sample(range(12, 200), 20)
    for name, number in enumerate(numbers):
        write(tmp_path, name, prose(f"# {number}", f"lesson-{number}"))
    whole = course.read(tmp_path)
    assert [int(it.title) for it in whole.lessons] == sorted(numbers)
    assert [whole.after(it.file) for it in whole.lessons] == [*whole.lessons[1:], None]


def test_a_copy_of_the_starter_is_the_last_lesson_and_the_starter_is_none(folder):
    shutil.copy(folder / "starter.ipynb", folder / "Año 3 #1.ipynb")
    assert order(folder) == ["07_odds", "08_puzzles", "Año 3 #1", "classroom"]
    assert addresses(page(folder, "08_puzzles"), ".next a") == ["A%C3%B1o%203%20%231.ipynb"]
    assert addresses(page(folder, "Año 3 #1"), ".next a") == ["classroom.ipynb"]
    assert "starter.ipynb" not in course.read(folder).published


def test_a_notebook_outside_the_course_has_a_title_and_the_bar_but_is_private(folder):
    write(folder, "marks", prose("# Class 3b\n\nAnn: 7"))
    write(folder, "empty")
    shutil.copy(folder / "07_odds.ipynb", folder / "07_odds with answers.ipynb")
    marks = page(folder, "marks")
    assert (texts(marks, "h1"), texts(marks, "p")) == (["Class 3b"], ["Ann: 7"])
    assert addresses(marks, "header a") == ["index.ipynb", "learn.ipynb", "08_puzzles.ipynb"]
    assert not marks.select("[aria-current]")
    assert texts(page(folder, "empty"), "h1") == ["empty"]
    assert course.read(folder).published == COURSE.published


def test_a_teachers_own_lesson_may_share_a_number_with_ours(folder):
    write(folder, "mine", prose("# Mine", "lesson-7"))
    assert order(folder) == ["07_odds", "mine", "08_puzzles", "classroom"]


def test_a_notebook_in_a_folder_below_links_up_to_the_course(folder):
    notebook = new_notebook(cells=[prose("# Draft", "lesson")])
    navigation.add(notebook, folder / "drafts" / "07_odds.ipynb", folder.parent)
    bar = notebook.metadata.masthead
    learn, _ = bar["doors"]
    assert (bar["home"], learn["address"]) == ("../index.ipynb", "../learn.ipynb")
    assert not learn["current"]


def test_a_title_stays_text_on_every_page(folder):
    written = r"# 5 \* \[a\] &lt;i&gt; & \_b\_"
    write(folder, "odd", prose(f"{written}\n\n`<b>` costs $5.", "lesson-7.5"))
    title = "5 * [a] <i> & _b_"
    assert title in texts(page(folder, "learn"), ".path b")
    assert f"{title} <b> costs $5." in texts(page(folder, "learn"), ".resume > :last-child")
    assert texts(page(folder, "07_odds"), ".next a") == [f"Next: {title} →"]


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b"\xff", b'{"nbformat": 4, "cells": [7]}'])
def test_a_damaged_notebook_is_left_out_until_it_is_mended(folder, damage, caplog):
    (folder / "08_puzzles.ipynb").write_bytes(damage)
    assert addresses(page(folder, "07_odds"), ".next a") == ["classroom.ipynb"]
    assert caplog.text.count("08_puzzles.ipynb can't be read") == 1
    shutil.copy(NOTEBOOKS / "08_puzzles.ipynb", folder)
    assert addresses(page(folder, "07_odds"), ".next a") == ["08_puzzles.ipynb"]


def test_only_a_changed_notebook_is_read_again(folder, monkeypatch):
    course.read(folder)
    read, describe = [], course.describe
    monkeypatch.setattr(
        course, "describe", lambda *given: read.append(given[0]) or describe(*given)
    )
    write(folder, "07_odds", prose("# Chances"))
    assert course.read(folder).lessons[0].title == "Chances"
    assert read == ["07_odds.ipynb"]


def test_copies_with_a_pasted_bar_keep_their_places_and_their_own_links(folder):
    def pasted(name, title, *cells):
        write(folder, name, prose(PASTED.format(title, title), "masthead"), *cells)

    (folder / "learn.ipynb").unlink()
    pasted("index", "Home", prose("[Puzzles](08_puzzles.ipynb)"))
    pasted("07_odds", "Odds", prose("[Skip to the desk](classroom.ipynb)", "next"))
    pasted("08_puzzles", "Puzzles", prose("[Try mine](mine.ipynb)", "next"))
    write(folder, "mine", prose("Hello"))
    odds = page(folder, "07_odds")
    assert texts(odds, "nav a") == ["Learn", "Puzzles", "Mine"]
    assert addresses(odds, "[aria-current]") == ["index.ipynb"]
    assert texts(odds, ".next a") == ["Skip to the desk"]
    assert texts(page(folder, "08_puzzles"), ".next a") == ["Try mine"]
    assert "mine.ipynb" in course.read(folder).published
    assert not page(folder, "index").select(".path")

    write(folder, "bluffing", prose("# Bluffing", "lesson-7.5"))
    assert addresses(page(folder, "07_odds"), ".next a") == ["bluffing.ipynb"]
    assert "bluffing.ipynb" in addresses(page(folder, "index"), ".path a")


def test_read_as_plain_notebooks_ours_have_a_title_and_a_way_back_and_on():
    for name in (it.stem for it in course.notebooks_in(NOTEBOOKS)):
        top = cells(name)[0].source
        assert top.startswith("# ")
        assert name == "index" or "index.ipynb" in [it.file for it in course.links_in(top)]
    (listed,) = (it for it in cells("learn") if "contents" in tags(it))
    assert course.links_in(listed.source) == [(it.title, it.file) for it in COURSE.lessons]
    for lesson in COURSE.lessons:
        (onward,) = (it for it in cells(lesson.file.removesuffix(".ipynb")) if "next" in tags(it))
        (link,) = course.links_in(onward.source)
        assert link.file in COURSE.entries
        assert lesson.summary


def test_every_page_has_the_four_doors_and_is_within_two_presses_of_any_other():
    drawn = {it: page(NOTEBOOKS, it.removesuffix(".ipynb")) for it in COURSE.published}
    (bar,) = {tuple(addresses(it, "header a")) for it in drawn.values()}
    assert texts(drawn["index.ipynb"], "nav a") == ["Learn", "Play", "Puzzles", "Teach"]
    assert {it for door in bar for it in addresses(drawn[door], "a")} >= COURSE.published
    marked = {file: texts(it, "nav [aria-current]") for file, it in drawn.items()}
    assert marked.pop("index.ipynb") == marked.pop("own_lesson.ipynb") == []
    assert all(len(it) == 1 for it in marked.values())
    doors = {"02_asking": "Learn", "05_play": "Play", "sheets": "Teach", "plan_bots": "Teach"}
    doors["whole_game"] = "Learn"
    assert {name: marked[f"{name}.ipynb"][0] for name in doors} == doors
    assert not needs_kernel(pages.read(NOTEBOOKS / "learn.ipynb"))


@pytest.mark.parametrize("toolbox", ["index", "kit"])
def test_a_teachers_tool_gets_a_tile(folder, toolbox):
    shutil.copy(NOTEBOOKS / f"{toolbox}.ipynb", folder)
    write(folder, "my timer", prose("# &lt;b&gt;Timer\n\nFive minutes.", "tool"))
    tiles = page(folder, toolbox)
    assert texts(tiles, ".tiles li")[-1] == "<b>Timer Five minutes."
    assert addresses(tiles, ".tiles a")[-1] == "my%20timer.ipynb"
    assert addresses(tiles, ".tiles a").count("classroom.ipynb") == 1


@pytest.mark.parametrize("columns", [3, 5])
def test_the_path_of_the_map_leads_from_each_stop_to_the_next(columns):
    path = [bend(stop, columns) for stop in range(40)]
    assert len({(it.row, it.column) for it in path if 1 <= it.column <= columns}) == 40
    for here, there in pairwise(path):
        assert (here.row + here.down, here.column + here.across) == (there.row, there.column)


def test_each_rung_of_the_ladder_deals_a_game_against_its_bot():
    rungs = addresses(page(NOTEBOOKS, "learn"), ".ladder a")
    games = [play().resume(links.unpack(it.partition("#game=")[2])) for it in rungs]
    tables = [[it.kind for it in game.players[1:]] for game in games]
    assert tables == [*([bot] for bot in LADDER), ["memory"] * 3]


def star_totals(folder):
    counts = page(folder, "learn").select(".path .count:has([data-total])")
    return {it["data-name"]: int(it.small["data-total"]) for it in counts}


def test_the_map_knows_how_many_stars_each_lesson_gives():
    totals = star_totals(NOTEBOOKS)
    assert totals.pop("08_puzzles") == len(activities("08_puzzles")[0].written)
    variants = (it for it in activities("11_variants")[0].modes.values() if isinstance(it, Lesson))
    assert totals.pop("11_variants") == sum(len(it.steps) for it in variants)
    assert totals == {name: len(activities(name)[0].steps) for name in lessons()}


def test_the_childs_games_come_first_and_are_no_part_of_the_lessons(folder):
    assert not page(folder, "learn").select(".games, [data-play-on]")
    shutil.copy(NOTEBOOKS / "first_game.ipynb", folder)
    drawn = page(folder, "learn")
    parts = [it["class"][0] for it in drawn.select(".course > section")]
    assert parts == ["games", "pond", "voyage", "certificate"]
    assert addresses(drawn, ".games li a") == [it.link for it in GAMES]
    assert addresses(drawn, ".resume") == ["07_odds.ipynb", "08_puzzles.ipynb"]
    assert drawn.select_one(".games [data-total]")["data-total"] == str(len(GAMES))


def test_each_present_has_a_picture_and_a_spot_in_the_pond():
    drawn = page(NOTEBOOKS, "learn")
    things = [it["class"][1] for it in drawn.select(".thing")]
    assert sorted(things) == sorted(it["id"] for it in drawn.select("defs > g"))
    assert all(f".{it} {{ --x:" in drawn.style.string for it in things)


def test_a_lesson_whose_code_was_changed_has_no_total(folder):
    assert "07_odds" in star_totals(folder)
    notebook = nbformat.read(folder / "07_odds.ipynb", as_version=4)
    next(it for it in notebook.cells if it.cell_type == "code").source += "\nmine = 1"
    write(folder, "07_odds", *notebook.cells)
    assert "07_odds" not in star_totals(folder)


def test_a_teachers_plan_is_presented_without_its_notes_and_copied_with_them(folder):
    step = prose("### Bet *0–5 min*\n\n#### Who has it?\n\nA secret.", "step:07_odds/bet")
    write(folder, "mine", prose("## Mine", "present"), step)
    slides, copy = (
        links.unpack(it.partition("=")[2])
        for it in addresses(page(folder, "mine"), ".plan-buttons a")
    )
    own = OwnLesson.from_data(slides)
    assert (own.title, own.steps[0].name, own.steps[0].words) == ("Mine", "Bet", "Who has it?")
    assert "A secret." not in str(slides)
    assert "A secret." in str(copy)


@pytest.mark.parametrize(
    ("tag", "flaw"),
    [("step:07_odds/bets", "Step 1 .* “07_odds/bets”"), ("stop", "nothing to present")],
)
def test_a_plan_that_cannot_be_presented_says_why_and_keeps_its_text(folder, tag, flaw):
    write(folder, "mine", prose("## Mine", "present"), prose("Take bets.", tag))
    drawn = page(folder, "mine")
    assert re.search(flaw, texts(drawn, "[role=alert]")[0])
    assert "Take bets." in drawn.get_text()
