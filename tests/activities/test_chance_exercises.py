"""The coders' part of Deduction and Odds: the idea built by hand, and five exercises."""

import ast
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

import pytest

from gofish_core import Refusal, deduce
from gofish_core.activities.bot_course.chances import PROBLEMS
from gofish_core.hosts import course, tutorial
from gofish_core.notebook import check
from tests.notebook_cells import NOTEBOOKS, cells, tags

LESSONS = ("06_deduction", "07_odds")
STUBS = {cell.id: cell.source for name in LESSONS for cell in cells(name)}
SOLUTIONS = {cell.id: cell.source for cell in cells("teachers/solutions")}
each_exercise = pytest.mark.parametrize("number", PROBLEMS)


def verdict(source):
    """What the last line of an exercise's cell shows."""
    names = {"check": check, "combinations": combinations, "Fraction": Fraction}
    *code, last = source.splitlines()
    exec("\n".join(code), names)
    return eval(last, names)


def with_body(number, body):
    return verdict(STUBS[f"exercise-{number}"].replace("return None", body))


def code_of(name, for_coders):
    code = (it for it in cells(name) if it.cell_type == "code")
    return [it for it in code if ("coders" in tags(it)) == for_coders]


@cache
def built_by_hand(name):
    names = {}
    for cell in code_of(name, for_coders=True):
        exec(cell.source, names)
    return names


@each_exercise
def test_the_stub_fails_and_the_solution_passes(number):
    key = f"exercise-{number}"
    assert "must end with return" in verdict(STUBS[key]).message
    assert verdict(SOLUTIONS[key]).passed
    assert SOLUTIONS[f"about-{key}"] == STUBS[f"about-{key}"]
    assert SOLUTIONS[key].splitlines()[0] == STUBS[key].splitlines()[0]


@each_exercise
def test_no_one_number_passes(number):
    problem = PROBLEMS[number]
    answers = [problem.right(case) for case in problem.cases()]
    assert max(answers) - min(answers) > 2 * problem.tolerance
    said = with_body(number, f"return {float(answers[0])}")
    assert not said
    assert "in every position" in said.message


HANDS = "hands = list(combinations(cards, size)); "
FIT = HANDS + "fit = [it for it in hands if asked in it]; "
NO = HANDS + "fit = [it for it in hands if asked not in it]; "
SHARE = "sum(rank in it for it in {}) / len({})".format
DECKS = (
    "decks = [rng.sample(cards, size + 1) for _ in range({})]; "
    "fit = [it for it in decks if asked in it[:size]]; "
).format
ON_TOP = "sum(it[size] == rank for it in {}) / len({})".format


@pytest.mark.parametrize(
    ("number", "body", "words"),
    [
        (1, "return hand.count(rank)", "that you can see"),
        (1, "return 4 - hand.count(rank)", "A book is face up"),
        (1, "return 4 - hand.count(rank) - books.count(rank)", "a whole book"),
        (1, "return hand.count(Q)", 'needs quotes: "Q"'),
        (1, "return '3'", "one number"),
        (2, NO + "return max(it.count(rank) for it in fit)", "the most"),
        (2, NO + "return all(rank in it for it in fit)", "more than one"),
        (2, NO + "return " + SHARE("fit", "fit"), "a number of cards"),
        (2, HANDS + "return min(it.count(rank) for it in hands)", "Go fish"),
        (3, "return cards.count(rank) / len(cards)", "for one card"),
        (3, "return size * cards.count(rank) / len(cards)", "twice"),
        (3, "return 1 - (1 - cards.count(rank) / len(cards)) ** size", "very same card"),
        (3, HANDS + "return 1 - " + SHARE("hands", "hands"), "has none"),
        (3, HANDS + "return sum(it.count(rank) == 1 for it in hands) / len(hands)", "exactly one"),
        (3, HANDS + "return sum(rank in it for it in hands)", "Out of how many"),
        (3, HANDS + "return 100 * " + SHARE("hands", "hands"), "percentage"),
        (3, HANDS + f"return round({SHARE('hands', 'hands')}, 2)", "no rounding"),
        (3, HANDS + "return " + SHARE("set(hands)", "set(hands)"), "look alike"),
        (4, FIT + "return " + SHARE("hands", "hands"), "before Bo spoke"),
        (4, FIT + "return " + SHARE("fit", "hands"), "all the deals"),
        (
            4,
            "cards.remove(asked); fit = [(asked, *it) for it in combinations(cards, size - 1)]; "
            "return " + SHARE("fit", "fit"),
            "You gave Bo one card",
        ),
        (5, "return cards.count(rank) / len(cards)", "before Bo spoke"),
        (5, DECKS(3000) + "return " + ON_TOP("fit", "decks"), "all the deals"),
        (5, DECKS(6000) + "return sum(rank in it[:size] for it in fit) / len(fit)", "after Bo's"),
        (5, DECKS(50) + "return " + ON_TOP("fit", "fit"), "10,000 deals"),
    ],
)
def test_a_likely_slip_gets_its_own_sentence(number, body, words):
    said = with_body(number, body)
    assert not said
    assert words in said.message


def test_a_right_simulation_does_not_need_luck():
    for case in PROBLEMS[5].cases():
        fitting, chance = 10_000 * case.without_clues(case.asked), case.on_top
        assert 4 * (chance * (1 - chance) / fitting) ** 0.5 < PROBLEMS[5].tolerance


def test_a_failure_shows_the_arguments_and_what_was_printed_but_not_the_answer(capsys):
    said = with_body(3, "print('<b>', rank); cards.clear(); return size / 100")
    case = PROBLEMS[3].cases()[0]
    assert str(case.cards) in said.message
    assert said.printed == f"<b> {case.rank}\n"
    html = said._repr_html_()
    assert "&lt;b&gt;" in html
    assert str(case.bo_holds) not in repr(said)
    assert f"{float(case.bo_holds):.2f}" not in repr(said)
    assert not capsys.readouterr().out


def test_a_wrong_call_or_an_endless_loop_is_explained():
    def waits(cards, size, rank):
        while cards:
            pass

    assert "Is a loop endless" in check(waits, move_seconds=0.1, exercise=3).message
    assert "def f(hand, books, rank):" in check(Random.random, exercise=1).message
    assert "isn't a function" in check(0.8, exercise=3).message
    with pytest.raises(Refusal, match="1 to 5"):
        check(waits, exercise=6)


@pytest.mark.parametrize(
    ("name", "ace"), [("06_deduction", Fraction(2, 5)), ("07_odds", Fraction(6, 13))]
)
def test_shuffling_and_counting_meet_the_solver(name, ace):
    made = built_by_hand(name)

    def share(deals):
        return Fraction(sum("A" in it for it in deals), len(deals))

    assert share(made["possible"]) == deduce(made["view"]).holds(1, "A") == ace
    assert share(made["kept"]) == pytest.approx(ace, abs=0.03)


@pytest.mark.parametrize("name", LESSONS)
def test_small_cells_come_first_and_the_folded_lesson_leaves_their_names_alone(name):
    small, folded = code_of(name, for_coders=True), code_of(name, for_coders=False)
    assert [it for it in cells(name) if it.cell_type == "code"] == small + folded
    assert all(len(it.source.splitlines()) <= 10 for it in small)
    *steps, lesson = folded
    (fold,) = [it for it in cells(name) if it.metadata.get("jp-MarkdownHeadingCollapsed")]
    assert cells(name).index(fold) < cells(name).index(steps[0])
    assert lesson.metadata.jupyter.source_hidden
    assert sum("image/svg+xml" in it.outputs[0].data for it in steps) >= len(steps) - 1 > 9
    lines = ast.parse("\n".join(it.source for it in folded)).body
    defined = {it.name for it in lines if isinstance(it, ast.FunctionDef)}
    assigned = {ast.unparse(it.targets[0]) for it in lines if isinstance(it, ast.Assign)}
    assert not (defined | assigned) & built_by_hand(name).keys()


def test_pupils_are_not_led_to_the_solutions(tmp_path):
    assert not [it for it in course.read(NOTEBOOKS).published if "solutions" in it]
    assert not list(tutorial.to_edit(tmp_path).rglob("solutions*"))
    for path in course.notebooks_in(NOTEBOOKS):
        assert "solutions.ipynb" not in path.read_text("utf-8")
    assert all("coders" in tags(cell) for cell in cells("teachers/solutions"))
