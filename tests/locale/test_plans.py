"""A plan's words are ours, so they follow each reader. A copy of one is the teacher's."""

import re
from collections import Counter

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html

from gofish_core.activities import links
from gofish_core.activities.builder.work import Work
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.page import LessonPage
from gofish_core.hosts.web import navigation, plans
from gofish_core.locale import gettext, languages, pgettext, speaking
from gofish_core.locale.notebooks import looked_up, paragraphs, prose
from tests import clicker
from tests.made_up import english, english_in, speaking_made_up
from tests.notebook_cells import NOTEBOOKS, cells, tags
from tests.plans import PLANS, UNIT, lesson_of

PAGES = (*PLANS, "kit", "hand_ins")
NAMES = {"Ann"}


def drawn(name):
    path = NOTEBOOKS / f"{name}.ipynb"
    notebook = nbformat.read(path, as_version=4)
    navigation.add(notebook, path, NOTEBOOKS)
    shown = (it for it in notebook.cells if it.cell_type == "markdown" and "coders" not in tags(it))
    html = (markdown2html(it.source) + it.metadata.get("picture", "") for it in shown)
    return BeautifulSoup("".join(html), "html.parser")


def slides_and_copy(plan):
    slides, copy = (it["href"].partition("=")[2] for it in drawn(plan).select(".plan-buttons a"))
    (builder,) = links.unpack(copy)["modes"].values()
    return OwnLesson.from_link(slides), OwnLesson.from_data(builder["opens"])


def test_a_plan_has_one_link_to_present_and_a_copy_in_each_language():
    slides, copy = slides_and_copy("plan_young")
    with speaking("es"):
        same, spanish = slides_and_copy("plan_young")
        opened = Work().opening(slides).lesson
        assert copy.heading == "Pairs and tens"
        assert "We want two the same" in LessonPage().playing(copy).html()
    assert same == slides
    assert opened == spanish.for_pupils()
    assert spanish.fingerprint == copy.fingerprint == slides.fingerprint
    assert spanish.heading == "Parejas y decenas"
    assert "Queremos dos iguales" in LessonPage().playing(spanish).html()
    assert "Las de Bo son secretas" in spanish.steps[0].notes


@pytest.mark.parametrize("plan", PLANS)
def test_slides_that_a_teacher_reached_in_english_are_drawn_in_a_pupils_language(plan):
    beats = clicker.beats(LessonPage().playing(lesson_of(plan)))
    assert lesson_of(plan).steps[0].name in clicker.drawn(beats[0])
    with speaking_made_up():
        for beat in beats:
            assert english_in(clicker.drawn(beat), NAMES) == set()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_no_english(name):
    with speaking_made_up():
        assert english_in(drawn(name)) == set()


@pytest.mark.parametrize("language", languages()[1:])
@pytest.mark.parametrize("plan", PLANS)
def test_a_slide_says_what_its_notes_say_it_does(plan, language):
    notebook = nbformat.read(NOTEBOOKS / f"{plan}.ipynb", as_version=4)
    with speaking(language):
        for cell in notebook.cells:
            cell.source = prose(cell.source)
        copy = lesson_of(plan).as_written()
    (top,) = (it for it in notebook.cells if "present" in tags(it))
    printed = plans.lesson_in(notebook, top)
    assert printed.title == copy.title
    assert [(it.name, it.words) for it in printed.steps] == [
        (it.name, it.words) for it in copy.steps
    ]


@pytest.mark.parametrize("language", languages()[1:])
@pytest.mark.parametrize("name", PAGES)
def test_a_translation_keeps_every_link_fraction_time_and_piece_of_code(name, language):
    def facts(markdown):
        return Counter(re.findall(r"\d+[/–]\d+|`[^`]*`", markdown))

    def addresses(page):
        return [it["href"] for it in page.select("a:not(.anchor-link, .plan-buttons a)")]

    original = drawn(name)
    with speaking(language):
        assert addresses(drawn(name)) == addresses(original)
        for cell in cells(name):
            for text in paragraphs(cell.source):
                assert facts(text) <= facts(looked_up(text))


BUTTONS = {
    "kit": ("Present", "Edit a copy", "Hand-ins", "Print the notes", "Notes window"),
    "hand_ins": ("Hand in",),
    **dict.fromkeys(UNIT, ("Print the pack", "Set the homework")),
    "plan_bots": ("Open it in JupyterLab",),
}


@pytest.mark.parametrize("language", languages()[1:])
@pytest.mark.parametrize("name", BUTTONS)
def test_a_page_names_buttons_as_they_are_translated(name, language):
    with speaking(language):
        bold = {it.get_text() for it in drawn(name).select("strong")}
        for label in BUTTONS[name]:
            contexts = (it.context for it in english() if it.id == label)
            assert bold & {pgettext(it, label) if it else gettext(label) for it in contexts}, label
