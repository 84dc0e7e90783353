"""Lessons are built before the language is known, and worded as they are drawn."""

import ast
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

from gofish_core import Ask, Game, bots
from gofish_core.activities.library import notebooks
from gofish_core.activities.library.shipped import shipped
from gofish_core.activities.questions.question import Question
from gofish_core.locale import speaking
from gofish_core.locale.direction import verbatim
from gofish_core.locale.late import late_text
from gofish_core.locale.notebooks import looked_up
from gofish_core.locale.upkeep import sources
from gofish_core.notebook import (
    Do,
    Experiment,
    Predict,
    Trial,
    chance,
    first_game,
    lesson,
    listed,
    one,
    plural,
    words,
)
from tests.browser import screens
from tests.made_up import english_in, speaking_made_up
from tests.notebook_cells import NOTEBOOKS, activities

LESSONS = [
    "01_dealing",
    "02_asking",
    "03_fishing",
    "04_booking",
    "06_deduction",
    "07_odds",
    "unasked",
    "whole_game",
]
GAME = Game.arrange(["4 K", "2 K"], ocean="9 ...")


def said(page):
    return " ".join(BeautifulSoup(str(page.html()), "html.parser").get_text(" ").split())


@pytest.mark.parametrize("name", ["first_game", *LESSONS, "starter"])
@pytest.mark.slow
def test_no_moment_of_a_lesson_has_english(name):
    activities(name)[0].html()
    with speaking_made_up():
        drawn = screens.drawings(name).values()
    assert set().union(*map(english_in, drawn)) == set()


@pytest.mark.parametrize("name", LESSONS)
def test_every_question_is_the_same_in_each_language_and_has_no_english(name):
    (start,) = activities(name)
    for opened in map(start.on_step, range(len(start.steps))):
        if english := opened.question:
            with speaking_made_up():
                asked = opened.question
                reasons = asked.replies if asked else ()
                assert (asked.choices, asked.right) == (english.choices, english.right)
                shown = [asked.text, asked.reason, *asked.labels, *reasons]
                assert english_in("<br>".join(shown)) == set()


def test_a_trial_has_no_english_before_during_or_after_its_run():
    trial = Trial({"Aimer": bots.random, "Careless": bots.random}, players=3, games=6)
    start = lesson("Strategy", Experiment("Whom to ask", trial=trial))
    with speaking_made_up():
        running = start.on_choose("It helps")
        pages = [start, running, running.on_mark(0).on_choose("Stop")]
        pages.append(running.on_mark(0).on_mark(0))
        assert pages[-1].question.revealed
        assert set().union(*(english_in(page.html()) for page in pages)) == set()


def test_the_library_lists_its_steps_in_the_readers_language():
    groups = shipped().groups
    texts = [text for group in groups for it in group.items for text in (it.title, it.text)]
    with speaking_made_up():
        shown = map(looked_up, [*texts, *(group.title for group in groups)])
        assert english_in("<br>".join(shown)) == set()


@pytest.mark.parametrize(
    "reference",
    [("08_puzzles", "listen"), ("08_puzzles", "two-to-draw"), ("away", "paper"), ("x", "y")],
)
def test_a_step_of_the_library_has_no_english(reference):
    start = lesson("", shipped().step(*reference))
    with speaking_made_up():
        pages = [start, start.on_hint(), start.on_next()]
        assert set().union(*(english_in(page.html()) for page in pages)) == set()


def test_a_link_made_in_spanish_is_the_english_one():
    (start,) = activities("02_asking")
    english = start.on_step(1).on_choose("Kings")
    with speaking("es"):
        spanish = start.on_step(1).on_choose("Kings")
        assert spanish.bookmark() == english.bookmark()
        assert "Cuatros Seises Nueves Reyes" in said(start.resume(english.bookmark()))
    assert "4s 6s 9s Kings" in said(spanish)


def test_a_sentence_is_english_until_it_is_drawn_whenever_it_was_made():
    with speaking("es"):
        text = words("Bo asked for {wanted}", wanted=plural("Q"))
        helpers = one("Q"), listed(["You", "Bo"]), chance(Fraction(1, 2))
    assert (text, *helpers) == ("Bo asked for Queens", "a Queen", "You and Bo", "50%")
    assert looked_up(text) == text
    with speaking("es"):
        assert looked_up(text) == "Bo pidió reinas"
        assert looked_up(helpers[1]) == "Tú y Bo"


def test_a_notebook_with_f_strings_reads_as_it_was_written():
    def why_not(game):
        return f"Not {plural(game.moves[-1].wanted)}."

    task = Do("Win {one} card #now", GAME, won=Ask(1, "K"), why_not=why_not)
    with speaking("es"):
        page = said(lesson("Mine", task).on_ask_for("4").on_next().on_next().on_next())
    assert "Win {one} card #now" in page
    assert "Not 4s." in page


def test_a_teachers_own_words_are_never_looked_up():
    choices = [verbatim("Kings"), verbatim("Yes")]
    step = Predict(verbatim("Ask Bo for Kings."), GAME, choices=choices, answer="Yes")
    with speaking("es"):
        page = lesson("Mine", step).on_choose("Kings")
        assert page.question.labels == ("Kings", "Yes")
        assert page.question.label("Kings") == "Kings"
        assert page.cue().text == "Ask Bo for Kings."
        assert page.cue().reply == "Casi. La respuesta es «Yes»."


def test_a_choice_keeps_its_value_under_any_label():
    asked = Question("", (late_text("a bet", "It hurts"), "Kings"), frozenset(), "", False)
    with speaking("es"):
        assert asked.choices == ("It hurts", "Kings")
        assert asked.labels == ("Perjudica", "Reyes")
        assert asked.label("It hurts") == "Perjudica"


def test_the_first_game_speaks_whole_spanish_sentences():
    with speaking("es"):
        asked = first_game().on_ask_for("4")
        assert asked.beat.quote == "¿Tienes tortugas?"
        assert asked.on_next().on_next().beat.caption == "¡Cuatro tortugas hacen un cuarteto!"


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_no_page_builds_its_words_with_an_f_string(path):
    code = ast.parse("\n".join(cell["source"] for cell in notebooks.code_cells(path.stem)))
    assert [ast.unparse(it) for it in ast.walk(code) if isinstance(it, ast.JoinedStr)] == []


def test_a_notebooks_words_are_told_from_its_other_strings():
    code = '''
def reply(game):
    """A docstring."""
    return words("You drew {card}.", card=tables["3 players"]) if "Joker" in game else "No."

step = Do("Win.", Game.arrange(["Mum Crab"]).ask(1, "Dad Crab"), name="win", tab="Log", title="Go")
lesson("Mine", step, then=("Next", "05_play.ipynb"))
'''
    found = {"You drew {card}.", "No.", "Win.", "Go", "Mine", "Next"}
    assert set(sources._texts(ast.parse(code))) == found
