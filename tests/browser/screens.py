"""Every moment of the course that must fit a screen, and a page to measure it on."""

from dataclasses import replace
from pathlib import Path

import nbformat

from gofish_core.activities.first_game.first_game import FirstGame, begun
from gofish_core.activities.first_game.games import GAMES
from gofish_core.activities.lessons.lesson import Lesson
from gofish_core.activities.puzzles.page import Puzzles
from gofish_core.activities.variants.page import Variants
from gofish_core.hosts.web import cells, navigation, templating
from gofish_core.hosts.web.script import script
from gofish_core.render.style import stylesheet
from tests.browser import learner
from tests.notebook_cells import NOTEBOOKS, activities

SIZES = [(360, 640), (390, 720), (1024, 768), (1280, 720)]
SIDEWAYS = [(640, 360), (844, 390)]
_SHELL = """{% extends "page.html" %}
{% block meta %}<style>{{ styles }}</style>{% endblock %}
{% block main %}
{% for cell in opening %}{% include "cell.html.j2" %}{% endfor %}
<div class="output live"><div class="gf"></div></div>
{% endblock %}"""
_MEASURE = Path(__file__).with_name("faults_of_fit.js").read_text("utf-8")


def open_shell(page, name):
    """A notebook's page, as far as its first table, which is left empty."""
    path = NOTEBOOKS / f"{name}.ipynb"
    notebook = nbformat.read(path, as_version=4)
    navigation.add(notebook, path, NOTEBOOKS)
    cells.trim(notebook)
    first_code = [it.cell_type for it in notebook.cells].index("code")
    shell = templating.environment(NOTEBOOKS, autoescape=False).from_string(_SHELL)
    html = shell.render(nb=notebook, opening=notebook.cells[:first_code], styles=stylesheet())
    page.route(
        "http://127.0.0.1/", lambda route: route.fulfill(body=html, content_type="text/html")
    )
    page.goto("http://127.0.0.1/")
    page.evaluate(f"window.painter = {script('table/paint')}")
    page.evaluate(f"() => {{ {_MEASURE}; Object.assign(window, {{ faultsOfFit, lengthened }}); }}")


def faults(page, drawn, *, may_scroll=False, longer=False):
    """What is wrong with each of these named drawings, at the page's size."""
    found = page.evaluate(
        """([drawn, mayScroll, longer]) => drawn.map((html) => {
          painter.paint(document.querySelector(".gf"), longer ? lengthened(html) : html);
          painter.keepInSight(document.querySelector(".gf"));
          return faultsOfFit(mayScroll);
        })""",
        [list(drawn.values()), may_scroll, longer],
    )
    return {name: wrong for name, wrong in zip(drawn, found, strict=True) if wrong}


def faults_at_each_size(page, drawn, sizes):
    """The same for each of these screens, on one page that is resized."""
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found |= {f"{width}x{height}, {at}": it for at, it in faults(page, drawn).items()}
    return found


def drawings(name):
    """The HTML of each moment of a notebook's table, by a name that says where it is."""
    activity = activities(name)[0]
    return drawn(_MOMENTS[type(activity)](activity))


def drawn(moments):
    """The HTML of each of these named moments, without repeats."""
    named = {}
    for where, moment in moments:
        while chore := moment.chore():
            chore()
        named.setdefault(str(moment.html()), where)
    return {where: html for html, where in named.items()}


def _of_lesson(lesson):
    """Each step as it opens, after each choice, after Next, and all along its right answer."""
    for index in range(len(lesson.steps)):
        opened, where = lesson.on_step(index), f"step {index + 1}"
        yield where, opened
        yield f"{where}, Next", opened.on_next()
        for number, choice in enumerate(opened.cue().choices, 1):
            yield f"{where}, choice {number}", opened.on_choose(choice.label)
        for number, (_, moment) in enumerate(learner.solution(opened), 1):
            if moment.index != index:
                break
            yield f"{where}, tap {number}", moment


def _of_variants(page):
    for title, mode in page.modes.items():
        if isinstance(mode, Lesson):
            for where, moment in _of_lesson(mode):
                yield f"{title}: {where}", replace(page, mode=title, modes={title: moment})


def _of_puzzles(page):
    """Each puzzle as it opens, with each hint, and after each answer."""
    for index, puzzle in enumerate(page.written):
        opened, where = page.on_puzzle(index), f"puzzle {index + 1}"
        yield where, opened
        hinted = opened
        while (more := hinted.on_hint()).hints > hinted.hints:
            hinted = more
            yield f"{where}, hint {hinted.hints}", hinted
        for number, answer in enumerate(puzzle.answers, 1):
            answered = opened.on_choose(answer)
            yield f"{where}, answer {number}", answered
            for event in range(1, 5):
                answered = answered.on_play_out()
                yield f"{where}, answer {number}, event {event}", answered


def _of_first_game(game):
    """Each beat of the first, the biggest and the last game, for a child who follows the hand."""
    for short in GAMES[0], GAMES[-2], GAMES[-1]:
        game = begun(short, short.first_deal())
        while not game.sight.view.over:
            yield f"{short.key}, event {game.line.shown}", game
            game = game.made(game.advice) if game.may_ask else game.on_next()
        yield f"{short.key}, the end", game


_MOMENTS = {
    FirstGame: _of_first_game,
    Lesson: _of_lesson,
    Puzzles: _of_puzzles,
    Variants: _of_variants,
}
