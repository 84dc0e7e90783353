"""The three plans for ages 12 to 13 keep to their shape, and their notes to their slides."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise
from random import Random

import nbformat
import pytest
from bs4 import BeautifulSoup

from gofish_core import Game, Rules, analyse, bots, deduce
from gofish_core.activities.library import notebooks
from gofish_core.activities.library.away import Away
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.page import LessonPage
from gofish_core.activities.sheets.lesson_steps import printed_step
from gofish_core.engine import Refusal
from gofish_core.hosts.web import plans
from gofish_core.notebook import GrowTree, Sample
from tests import clicker
from tests.notebook_cells import NOTEBOOKS, cells, tags
from tests.plans import UNIT, lesson_of
from tests.pressing import Page

GAME = Rules(ranks="J Q K", hand_size=3)
FIGURE = re.compile(r"\d+ of the \d+ ways|\d+/\d+(?: [×+=] \d+/\d+)*|[\d.]+%")
each_plan = pytest.mark.parametrize("plan", UNIT)


def read(plan):
    return nbformat.read(NOTEBOOKS / f"{plan}.ipynb", as_version=4)


def homework_of(plan):
    return plans.homework_in(read(plan), "Homework")


def steps(own):
    return list(map(own.step, range(len(own.steps))))


@cache
def beats(plan):
    return clicker.beats(LessonPage().playing(lesson_of(plan)))


def slides(plan):
    """Each cell's Markdown, its step, and the screens that a clicker shows for it."""
    own = lesson_of(plan)
    notes = [it.source for it in cells(plan) if plans.source_of(it)]
    for note, kept, step in zip(notes, own.steps, steps(own), strict=True):
        yield note, step, [it for it in beats(plan) if it.slide().key == kept.id]


def shown(screens):
    page = BeautifulSoup(" ".join(map(clicker.drawn, screens)), "html.parser")
    return " ".join(page.get_text(" ").split())


def table(step):
    return step.game.view(0, step.last)


@each_plan
def test_a_plan_takes_at_most_25_presses(plan):
    assert len(beats(plan)) - 1 <= 25


@each_plan
def test_a_slide_has_about_25_words(plan):
    assert max(len(it.text.split()) for it in steps(lesson_of(plan))) <= 28


@each_plan
def test_one_deck_is_in_pupils_hands_from_the_first_slide(plan):
    own = lesson_of(plan)
    assert own.steps[0].source == ("away", "cards")
    games = [it.game for it in steps(own) + steps(homework_of(plan)) if not isinstance(it, Away)]
    assert {(it.rules.deck, it.players) for it in games} == {(GAME.deck, 2)}
    assert games[0].rules == GAME, "The pack's rule card is that of the first table."


@each_plan
def test_pupils_have_something_to_do_every_five_minutes(plan):
    """Only their own work, away from the screen, may last longer."""
    sections = []
    for note, step, screens in slides(plan):
        if span := re.search(r"(\d+)–(\d+) min", note):
            sections.append((int(span[2]) - int(span[1]), []))
        sections[-1][1].append((step, screens[-1].slide().question))
    for minutes, parts in sections:
        assert minutes <= 5 or all(isinstance(step, Away) for step, _ in parts)
        assert any(asked or isinstance(step, Away | GrowTree | Sample) for step, asked in parts)


@each_plan
def test_every_question_has_its_answer_in_the_notes(plan):
    for note, _, screens in slides(plan):
        question = screens[-1].slide().question
        right = [question.label(it) for it in question.right] if question else []
        assert re.findall(r"\*\*Answer: (.+?)\.\*\*", note) == right


@each_plan
def test_every_figure_and_idea_in_the_notes_is_on_its_slide(plan):
    """Apart from pupils' mistakes, which are quoted."""
    for note, _, screens in slides(plan):
        claimed = re.sub(r"Wrong: \*“.*?”\*", "", note)
        text = shown(screens)
        assert set(FIGURE.findall(claimed)) <= set(FIGURE.findall(text)), note
        assert all(it in text for it in re.findall(r"this idea \*\*(.+?)\*\*", note)), note


@each_plan
def test_the_cards_that_the_notes_list_are_those_of_the_slide(plan):
    for note, step, _ in slides(plan):
        for hidden, listed in re.findall(r"(hidden cards are )?`([JQK ]+)`", note):
            ours = table(step).hand
            booked = {rank for books in table(step).books for rank in books}
            others = [it for it in GAME.deck if it not in ours and it.rank not in booked]
            assert Counter(listed.split()) == Counter(
                it.rank for it in (others if hidden else ours)
            )


@each_plan
def test_the_homework_is_five_questions_that_no_slide_asked(plan):
    own = homework_of(plan)
    assert [bool(own.lesson(at).question) for at in range(len(own.steps))] == [True] * 5
    seen = [(it.game, it.text) for name in UNIT for it in steps(lesson_of(name))]
    assert not [it for it in steps(own) if (it.game, it.text) in seen]


@each_plan
def test_a_plan_offers_its_pack_and_its_homework(plan):
    notebook = read(plan)
    (top,) = (it for it in notebook.cells if "present" in tags(it))
    page = BeautifulSoup(plans.buttons(notebook, top, ""), "html.parser")
    pages = {it.get_text(): it["href"].partition("#")[0] for it in page.select("a")}
    assert (pages["Print the pack"], pages["Set the homework"]) == (
        "sheets.ipynb",
        "hand_ins.ipynb",
    )


def test_homework_that_the_course_lacks_is_named():
    notebook = read(UNIT[0])
    notebook.cells[-1].metadata.tags.append("homework:unit/nothing")
    with pytest.raises(Refusal, match="unit/nothing"):
        plans.homework_in(notebook, "Homework")


def test_the_answers_that_were_written_by_hand_are_true():
    unit = notebooks.values("unit")
    asks = {it.wanted for it in table(unit["first_ask"]).legal_asks()}
    assert (asks, unit["first_ask"].right) == ({"Q", "K"}, {"Jacks"})
    odds = deduce(table(unit["likelier"]))
    assert (odds.holds(1, "Q"), odds.holds(1, "K")) == (Fraction(3, 4), Fraction(1, 4))


def test_the_class_deals_and_plays_what_the_slides_beside_it_count():
    unit, odds = notebooks.values("unit"), notebooks.values("07_odds")
    assert table(unit["ten_deals"]).hand == table(odds["count_queens"]).hand
    ending = table(notebooks.values("choosing")["likeliest_loses"])
    assert analyse(ending).best == analyse(table(unit["kings_tree"])).best
    assert ending.hand == table(unit["kings_tree"]).hand
    assert unit["big_or_small"].trial.schedule.rules == GAME


def test_the_counting_homework_has_ten_ways_or_fewer():
    for step in steps(homework_of("plan_counting")):
        view, odds = table(step), deduce(table(step))
        hidden = [it for it in GAME.deck if it not in view.hand and odds.most(1, it.rank)]
        assert len(list(combinations(hidden, len(step.game.hands[1])))) <= 10


def test_a_game_has_about_ten_asks_and_a_sure_catch_is_sometimes_a_mistake():
    lengths = []
    for seed in range(40):
        game, rng = Game.deal(2, seed, GAME), Random(seed)
        while not game.over:
            game = game.play(bots.random(game.view(game.turn), rng))
        lengths.append(len(game.moves))
    assert 8 <= sum(lengths) / len(lengths) <= 12
    game = notebooks.values("unit")["played"](["J J Q", "K K K"], "Q J Q Q K J", "J K Q")
    found = analyse(game.view(0))
    assert [it for it in found.asks if found.catches(it) == 1 and it not in found.best]


def test_each_plan_leads_to_the_next():
    for plan, following in pairwise(UNIT):
        assert any(f"({following}.ipynb)" in it.source for it in cells(plan))


def test_the_class_works_out_the_chance_that_the_tree_for_queens_stops_at():
    unit = notebooks.values("unit")
    quiz, (caught, _) = unit["after_a_catch"], unit["queens_tree"].root.limbs
    assert quiz.right == {str(caught.wins)}
    assert sorted(it.rank for it in table(quiz).hand) == sorted(caught.node.hand)
    assert [it.wins for it in caught.sprouts()] == [caught.wins] * 2, "Queens are no better."
    names = [it.source[1] for it in lesson_of("plan_choosing").steps]
    assert names.index("after-a-catch") + 1 == names.index("queens-tree")


@pytest.mark.parametrize(
    ("index", "working"),
    [(1, ["1/2 × 2/3", "= 5/6"]), (3, ["1/2 × 1/3", "1/2 × 2/3 × 1/2", "= 1/3"])],
)
def test_the_key_to_a_tree_has_its_working(index, working):
    key = " ".join(it.reason for it in printed_step(homework_of("plan_choosing"), index).answers)
    assert all(it in key for it in working), key


def test_an_ending_does_not_claim_that_nobody_has_asked():
    screens = next(it for note, _, it in slides("plan_choosing") if "no catch is sure" in note)
    assert "Book of Jacks" in shown(screens)
    assert "no earlier asks to use as clues" in shown(screens)


def test_the_front_page_opens_on_a_question_for_the_class():
    (link,) = re.findall(r"#lesson=([^)]+)", " ".join(it.source for it in cells("index")))
    page = Page(LessonPage(), link=link)
    assert "Does Bo have a Jack?" in page.soup.select_one(".gf-present").get_text()
    screens = clicker.beats(LessonPage().playing(OwnLesson.from_link(link)))
    assert all(it.slide().question for it in screens)
    assert "5/6" in shown(screens[-1:])


def test_the_tree_that_pupils_draw_for_homework_has_the_answer_that_a_count_gives():
    step = notebooks.values("unit")["own_tree"]
    view = table(step)
    hidden = [it.rank for it in GAME.deck if it not in view.hand]
    caught_or_drawn = ["Q" in deal for deal in combinations(hidden, view.hand_sizes[1] + 1)]
    assert step.right == {str(Fraction(sum(caught_or_drawn), len(caught_or_drawn)))}


def test_paper_does_not_say_that_an_ending_was_dealt():
    position = BeautifulSoup(printed_step(homework_of("plan_choosing"), 0).position, "html.parser")
    assert [it.get_text() for it in position.select("tr > :nth-child(2)")] == [""] * 4


@each_plan
def test_no_place_in_the_list_is_right_for_most_of_the_homework(plan):
    own = homework_of(plan)
    questions = [own.lesson(at).question for at in range(len(own.steps))]
    for place in (0, -1):
        assert sum(list(it.choices)[place] in it.right for it in questions) <= 2
