"""A notebook says for itself whether it is in the course, and every page follows."""

import json
import random
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook

from gofish_core.hosts import course
from gofish_core.hosts.site import pages
from gofish_core.hosts.web import navigation
from gofish_core.hosts.web.templating import environment
from tests.notebook_cells import COURSE, NOTEBOOKS, cells, tags

PASTED = "# {}\n\n[Home](index.ipynb) · **{}** · [Odds](07_odds.ipynb) · [Mine](mine.ipynb)"


@pytest.fixture
def folder(tmp_path):
    """A few of our notebooks, which are enough to have neighbours."""
    for name in "index", "07_odds", "08_puzzles", "classroom", "starter":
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
    parts += [cell.render(cell=it) for it in notebook.cells if it.cell_type == "markdown"]
    return BeautifulSoup("".join(parts), "html.parser")


def texts(page, selector):
    return [it.get_text() for it in page.select(selector)]


def addresses(page, selector):
    return [it["href"] for it in page.select(selector)]


def test_one_new_notebook_is_found_by_every_page(folder):
    write(folder, "bluffing", prose("# Bluffing\n\nKeep a straight face.", "lesson-7.5"))
    own, before, front = (page(folder, name) for name in ("bluffing", "07_odds", "index"))
    for each in own, before, front:
        assert texts(each, "nav > *") == ["Home", "Odds", "Bluffing", "Puzzles", "Classroom"]
    assert texts(own, "h1") == texts(own, "[aria-current]") == ["Bluffing"]
    assert addresses(own, ".next a") == ["08_puzzles.ipynb"]
    assert addresses(before, ".next a, #onward") == ["bluffing.ipynb"] * 2
    assert texts(before, ".next a") == ["Next: Bluffing →"]
    assert texts(front, ".contents li")[1] == "Bluffing Keep a straight face."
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
    assert texts(marks, "nav a") == ["Home", "Odds", "Puzzles", "Classroom"]
    assert texts(page(folder, "empty"), "h1") == ["empty"]
    assert course.read(folder).published == COURSE.published


def test_a_teachers_own_lesson_may_share_a_number_with_ours(folder):
    write(folder, "mine", prose("# Mine", "lesson-7"))
    assert order(folder) == ["07_odds", "mine", "08_puzzles", "classroom"]


def test_a_notebook_in_a_folder_below_links_up_to_the_course(folder):
    notebook = new_notebook(cells=[prose("# Draft", "lesson")])
    navigation.add(notebook, folder / "drafts" / "07_odds.ipynb", folder.parent)
    home, odds, *_ = notebook.metadata.masthead["links"]
    assert (home["address"], odds["address"]) == ("../index.ipynb", "../07_odds.ipynb")
    assert not odds["is_current"]


def test_a_title_stays_text_on_every_page(folder):
    written = r"# 5 \* \[a\] &lt;i&gt; & \_b\_"
    write(folder, "odd", prose(f"{written}\n\n`<b>` costs $5.", "lesson-7.5"))
    title = "5 * [a] <i> & _b_"
    assert title in texts(page(folder, "index"), "nav a")
    assert f"{title} <b> costs $5." in texts(page(folder, "index"), ".contents li")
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

    pasted("index", "Home", prose("[Puzzles](08_puzzles.ipynb)"))
    pasted("07_odds", "Odds", prose("[Skip to the desk](classroom.ipynb)", "next"))
    pasted("08_puzzles", "Puzzles", prose("[Try mine](mine.ipynb)", "next"))
    write(folder, "mine", prose("Hello"))
    odds = page(folder, "07_odds")
    assert texts(odds, "nav > *") == ["Home", "Odds", "Puzzles", "Classroom", "Mine"]
    assert texts(odds, ".next a") == ["Skip to the desk"]
    assert texts(page(folder, "08_puzzles"), ".next a") == ["Try mine"]
    assert "mine.ipynb" in course.read(folder).published
    assert not page(folder, "index").select(".contents")

    write(folder, "bluffing", prose("# Bluffing", "lesson-7.5"))
    assert addresses(page(folder, "07_odds"), ".next a") == ["bluffing.ipynb"]
    assert texts(page(folder, "index"), ".contents li a") == ["Bluffing"]


def test_read_as_plain_notebooks_ours_have_a_title_and_a_way_back_and_on():
    for name in (it.stem for it in course.notebooks_in(NOTEBOOKS)):
        top = cells(name)[0].source
        assert top.startswith("# ")
        assert name == "index" or "index.ipynb" in [it.file for it in course.links_in(top)]
    for lesson in COURSE.lessons:
        (onward,) = (it for it in cells(lesson.file.removesuffix(".ipynb")) if "next" in tags(it))
        (link,) = course.links_in(onward.source)
        assert link.file in COURSE.entries
        assert lesson.summary
