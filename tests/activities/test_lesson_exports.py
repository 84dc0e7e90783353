"""A teacher's lesson as a worksheet, a key and a notebook."""

import ast
from dataclasses import replace
from functools import cache
from random import Random

import mistune
import nbformat
import pytest
from bs4 import BeautifulSoup

from gofish_core import Ask, Game, Refusal, Rules
from gofish_core.activities.export.notebook_file import notebook_file
from gofish_core.activities.export.quoting import markdown, python
from gofish_core.activities.library.shipped import shipped
from gofish_core.activities.library.step_position import StepPosition
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import Kind, Option, OwnStep, Shipped, tidied
from gofish_core.activities.sheets.page import lesson_sheets
from gofish_core.hosts import course
from gofish_core.notebook import solved_step
from tests.pressing import Page, options

AWKWARD = """"); 1/0 # ''' <img src=x> $5 \\(x\\) $6 *a* [b](c) {0} &lt; www.a.io محمد"""
NAMES = ("Mia", 'O"Neil <b>')
DEAL = Game.arrange(["J K", "Q K"], "Q J J K ...", Rules("J Q K"), first=1)
GAME = DEAL.play(Ask(0, "Q"))


def at(game, seen_by="spectator", shown=None, names=NAMES):
    return StepPosition(game, names, len(game.events) if shown is None else shown, seen_by)


def sample():
    choices = (Option("1/2", True, AWKWARD[::-1]), Option("<i>no</i>", False, "Think again."))
    return OwnLesson(
        AWKWARD[:60],
        (
            OwnStep(
                "1", at(GAME, "everything"), start=len(DEAL.events), notes=f"1. a\n\n{AWKWARD}"
            ),
            OwnStep("2", at(GAME), Kind.MUST, "Bo must", spot=(1, "Q"), hint="Secret hint"),
            OwnStep("3", at(GAME, 0), Kind.LIKELY, words="What chance? " * 20, spot=(1, "K")),
            OwnStep("4", at(GAME), Kind.WHICH_ASK, notes="Private"),
            OwnStep(
                "9", at(GAME, 1, len(DEAL.events) + 1), Kind.CHOICES, words=AWKWARD, choices=choices
            ),
            OwnStep("x", Shipped("06_deduction", "clue-2"), name=AWKWARD[:40], words="Fill it in."),
            OwnStep(
                "7", at(Game.deal(3, seed=4), 2, 5, ("A", "B", "C")), words="Dealing", hint="Hm"
            ),
        ),
    )


def sheet(own, key=False):
    page = lesson_sheets(own).on_kind("key" if key else "worksheet")
    while chore := page.chore():
        assert "gf-printed" not in page.html()
        chore()
    return page


def sections(own, key=False):
    return BeautifulSoup(sheet(own, key).html(), "html.parser").select(".gf-printed section")


def text_of(soup):
    return soup.get_text().translate(dict.fromkeys(map(ord, "\u200e\u200f\u2068\u2069")))


@cache
def one_of_each_kind():
    """A shipped step of each class, with each picture and tab."""
    kinds = {}
    for item in (item for group in shipped().groups for item in group.items):
        step = shipped().step(item.notebook, item.name)
        kinds.setdefault((type(step), type(step.picture), step.tab), Shipped(*item[:2]))
    return OwnLesson("All", tuple(OwnStep(str(at), it) for at, it in enumerate(kinds.values())))


@pytest.mark.parametrize("make", [sample, one_of_each_kind])
@pytest.mark.slow
def test_the_key_has_the_answers_and_the_worksheet_only_the_questions(make):
    own = make()
    work, key = (list(map(text_of, sections(own, it))) for it in (False, True))
    assert len(work) == len(key) == len(own.steps)
    for step, question in own.questions.items():
        for right in question.right:
            assert question.label(right) in key[step]
            assert question.reply(right) in key[step]
            assert question.reply(right) not in work[step]


def test_a_worksheet_gives_the_clues_of_its_viewer_and_keeps_words_as_text():
    own = sample()
    work = sections(own)
    cards = [[it.get_text() for it in step.select(".gf-card")] for step in work]
    assert cards[1] == []
    assert cards[2:4] == [list(map(str, hand)) for hand in GAME.hands]
    assert 'O"Neil <b> asks Mia for Queens' in text_of(work[1].ol)
    assert "Go fish" in text_of(work[1].ol)
    assert "Go fish" not in text_of(work[4])
    assert [it.get_text() for it in work[4].select(".gf-printed-choice")] == ["1/2", "<i>no</i>"]
    assert len(work[5].select(".gf-printed-cell")) == len(own.step(5).asked)
    assert AWKWARD in text_of(work[4].h3)
    page = sheet(own)
    assert not any(it in page.html() for it in ("Private", "Secret hint", "Bo must", "<img"))
    assert "Private" in page.on_kind("key").html()
    assert "Private" not in str(page.bookmark())


def run(own):
    notebook = nbformat.reads(notebook_file(own).text, as_version=4)
    nbformat.validate(notebook)
    *cells, last = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    names = {}
    exec("\n".join(cells), names)
    return notebook, eval(last, names).session.activity


def playing(lesson, index):
    """All that a learner can meet in a step."""
    lesson = lesson.on_step(index)
    step = lesson.step
    told = lesson.cue(), lesson.question, tuple(step.hints), lesson.clues
    return type(step), step.name, step.game, step.first, step.last, lesson.sight, told


@pytest.mark.parametrize("make", [sample, one_of_each_kind])
def test_the_exported_notebook_runs_and_gives_the_same_lesson(make):
    own = make()
    notebook, exported = run(own)
    assert exported.title == course.describe("mine.ipynb", notebook).title == own.title
    assert len(exported.steps) == len(own.steps)
    for index in range(len(own.steps)):
        assert playing(exported, index) == playing(own.lesson(), index)


def drawn(page):
    """Without the dots, the stars and their tune, which each copy of a lesson keeps apart."""
    soup = BeautifulSoup(page.finish_chores().html, "html.parser")
    for it in soup.select(".gf-path, [data-earned], [data-once]"):
        it.extract()
    return str(soup)


def pages_of(lesson, index):
    """What is drawn on arrival, with the inspector open, and after a hint and two of Next."""
    page = Page(lesson.on_step(index))
    yield drawn(page)
    for action in "inspector", "hint", "next", "next":
        if any(it.action.get("do") == action for it in page.controls):
            yield drawn(page.press(do=action))


@pytest.mark.parametrize("make", [sample, one_of_each_kind])
def test_the_exported_notebook_draws_the_same_pages(make):
    own = make()
    _, exported = run(own)
    for index in range(len(own.steps)):
        assert [*pages_of(exported, index)] == [*pages_of(own.lesson(), index)], own.steps[index]


def test_the_sample_has_every_kind_of_step_that_a_teacher_can_make():
    assert {step.kind for step in sample().steps} == set(Kind)


def test_an_exported_watch_step_keeps_its_hands_hidden():
    _, exported = run(OwnLesson("No hands", (OwnStep("1", at(GAME), start=len(DEAL.events)),)))
    page = Page(exported).press(do="inspector")
    assert not page.soup.select("[data-card]")
    assert list(options(page.find(do="see").element)) == ["spectator"]


def test_any_position_is_exported_card_for_card():
    rng, steps = Random(0), []
    for seed in range(20):
        game = Game.deal(rng.randint(2, 6), seed)
        for _ in range(rng.randrange(12)):
            game = game.play(rng.choice(game.legal_asks()))
        shown, names = rng.randint(0, len(game.events)), tuple("UVWXYZ"[: game.players])
        steps.append(OwnStep(str(seed), at(game, 1, shown, names), start=rng.choice([None, 0])))
    own = OwnLesson("Positions", tuple(steps))
    _, exported = run(own)
    assert [playing(exported, it) for it in range(20)] == [
        playing(own.lesson(), it) for it in range(20)
    ]


def test_any_words_stay_text_in_code_and_in_markdown():
    rng = Random(0)
    pieces = [
        *"\\\"'`$%/;!?#*_-+=|~<>&[](){}.:@\n ",
        "1",
        "a",
        "😀",
        "```",
        "http://a.io",
        "&amp;",
        "ש",
    ]
    for _ in range(400):
        words = tidied("".join(rng.choices(pieces, k=rng.choice([3, 12, 150]))), 2000, lines=True)
        assert ast.literal_eval(python([words])) == [words]
        assert "$" not in markdown(words)
        drawn = BeautifulSoup(mistune.html(markdown(words)), "html.parser")
        assert {it.name for it in drawn.find_all()} <= {"p", "span", "br"}
        assert drawn.get_text().strip() == words.replace("\n", "")


def test_plain_prose_is_written_as_it_was_typed():
    prose = "Year 5: a warm-up (in pairs) for 50% of the class. The chance is 1/3."
    assert markdown(prose) == prose


def test_notes_are_only_in_cells_that_a_page_leaves_out():
    notebook, _ = run(sample())
    assert [it.metadata.tags for it in notebook.cells if "Private" in it.source] == [["coders"]]


def test_a_solved_step_follows_its_game_and_refuses_an_unknown_kind():
    steps = [solved_step("", it, kind="must", about=("Bo", "queens")) for it in (DEAL, GAME)]
    assert steps[0].right != steps[1].right
    with pytest.raises(Refusal, match="the kinds are must, likely, which_ask"):
        solved_step("", GAME, kind="watch")


@pytest.mark.parametrize("export", [notebook_file, lesson_sheets])
def test_an_empty_lesson_is_refused(export):
    with pytest.raises(Refusal, match="no steps yet"):
        export(replace(sample(), steps=()))
