"""The course's own steps, puzzles and positions, as a teacher's lesson refers to them."""

import json
from random import Random

import pytest
from ipywidgets import Widget

from gofish_core.activities.lessons.lesson import lesson
from gofish_core.activities.library import notebooks
from gofish_core.activities.library import shipped as library
from gofish_core.activities.library.missing import Missing
from gofish_core.activities.library.shipped import renamed, shipped
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import OwnStep, Shipped
from gofish_core.hosts.site import bundle
from gofish_core.hosts.site.openings import offers
from gofish_core.locale import speaking
from tests import library_contents, notebook_cells
from tests.pressing import Page


def referring(*references, **options):
    steps = (OwnStep(f"s{at}", Shipped(*it), **options) for at, it in enumerate(references))
    return OwnLesson("Mine", tuple(steps))


@pytest.mark.parametrize(
    "reference",
    [
        ("08_puzzles", "the-last-ace"),
        ("08_puzzles", "a-book-behind"),
        ("classroom", "three-asks/0-7"),
        ("classroom", "long-shot/which-ask"),
    ],
)
@pytest.mark.parametrize("language", ["en", "es"])
def test_a_teachers_words_come_before_a_question_of_the_solvers(reference, language):
    with speaking(language):
        question = referring(reference).lesson().question.text
    page = Page(referring(reference, words="Work in pairs.").lesson(), language)
    assert f"Work in pairs. {question}" in page.text


@pytest.fixture
def opened(monkeypatch):
    """The notebooks that are read from here on, with nothing remembered from before."""
    caches = notebooks.values, library._makers, library._step
    names, read = [], notebooks.code_cells
    monkeypatch.setattr(notebooks, "code_cells", lambda name: names.append(name) or read(name))
    for cache in caches:
        cache.cache_clear()
    yield names
    for cache in caches:
        cache.cache_clear()


def test_the_list_is_that_of_the_notebooks():
    advice = "Run: uv run python tests/library_contents.py"
    assert library_contents.SAVED.read_text("utf-8") == library_contents.contents(), advice


def test_every_step_of_every_lesson_is_listed_once():
    listed = [(it.notebook, it.name) for group in shipped().groups for it in group.items]
    assert len(set(listed)) == len(listed)
    for name in notebook_cells.lessons():
        for step in notebook_cells.activities(name)[0].steps:
            assert shipped().step(name, step.name).text == step.text


@pytest.mark.parametrize("group", shipped().groups, ids=lambda it: it.title)
def test_each_step_plays_in_a_teachers_lesson_whatever_is_pressed(group):
    rng = Random(group.title)
    for item in group.items:
        own = referring((item.notebook, item.name))
        page = own.lesson()
        assert not isinstance(page.step, Missing)
        assert (page.question is not None) == item.asks
        for _ in range(3):
            pressed = map(json.loads, offers(page.html(), page.moves))
            page = page.act(rng.choice([it for it in pressed if it["do"] != "present"]))
            assert own.lesson().resume(page.bookmark()).choice == page.choice


def test_a_puzzle_keeps_its_answers_reasons_and_hints():
    (page,) = notebook_cells.activities("08_puzzles")
    (group,) = (it for it in shipped().groups if it.notebook == "08_puzzles")
    for puzzle, item in zip(page.written, group.items, strict=True):
        own = referring((item.notebook, item.name))
        asked, hinted = own.question(0), own.lesson()
        assert asked.choices == puzzle.choices
        assert asked.right == {*puzzle.right} & {*puzzle.choices}
        assert asked.replies == tuple(puzzle.why(it).text for it in puzzle.choices)
        for _ in range(3):
            hinted = hinted.act({"do": "hint"})
        assert hinted.record[0].hints == 2
        assert hinted.step.hints == puzzle.hints[:2]
        assert hinted.unanswered


@pytest.mark.parametrize(("name", "right"), [("three-asks/0-7", "Must"), ("all-four/1-7", "Can't")])
def test_a_desk_position_asks_about_its_own_players(name, right):
    page = lesson("", shipped().step("classroom", name))
    assert page.question.right == {right}
    assert "Ann asks Bo" in page.html()


def test_only_the_notebooks_referred_to_are_run_once_and_unseen(opened, capsys, monkeypatch):
    monkeypatch.setattr(Widget, "__init__", lambda *_, **__: pytest.fail("A widget was made."))
    assert shipped().item("07_odds", "bet").title == "A first bet"
    assert opened == []
    for name in "listen", "go-fish":
        assert not isinstance(shipped().step("08_puzzles", name), Missing)
    assert opened == ["08_puzzles"]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "reference",
    [
        ("02_asking", "renamed"),
        ("02_asking", "cards_won"),
        ("02_asking.ipynb", "your-ask"),
        ("../notebooks/02_asking", "your-ask"),
        ("starter", "watch"),
        ("10_write_a_bot", "game"),
    ],
)
def test_what_is_not_listed_reads_no_file(opened, reference):
    assert isinstance(shipped().step(*reference), Missing)
    assert opened == []


def test_a_missing_step_says_so_and_the_rest_opens():
    page = referring(("02_asking", "gone"), ("02_asking", "your-ask"), words="Try it").lesson()
    assert "has no step “gone” in “02_asking”" in page.html()
    assert page.on_next().step.position == shipped().step("02_asking", "your-ask").position
    assert "<b>" not in lesson("", shipped().step("<b>", "<b>")).step.stage(None)


def test_a_notebook_that_no_longer_runs_costs_only_its_own_steps(opened, monkeypatch, tmp_path):
    cell = {"cell_type": "code", "metadata": {}, "source": "step = 1 / 0"}
    (tmp_path / "02_asking.ipynb").write_text(json.dumps({"cells": [cell]}))
    monkeypatch.setattr(notebooks, "folder", lambda: tmp_path)
    assert all(type(shipped().step("02_asking", it)) is Missing for it in ("your-ask", "listen"))
    assert opened == ["02_asking"]


def test_a_teachers_copy_of_a_notebook_is_not_read(opened, monkeypatch, tmp_path):
    (tmp_path / "02_asking.ipynb").write_text('{"cells": []}')
    monkeypatch.chdir(tmp_path)
    assert shipped().step("02_asking", "your-ask").text == "Ask Bo for Kings."


def test_renaming_leaves_the_original_alone():
    step = shipped().step("02_asking", "your-ask")
    assert (renamed(step, name="mine").name, step.name) == ("mine", "your-ask")


def test_a_site_carries_the_code_of_every_listed_notebook():
    files = bundle.sources()
    for name in shipped().notebooks:
        carried = json.loads(files[f"gofish_core/notebooks/{name}.ipynb"])
        assert carried["cells"] == notebooks.code_cells(name)
