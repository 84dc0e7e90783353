"""A class's own trials, typed in beside a computed figure."""

from fractions import Fraction
from math import comb

import pytest

from gofish_core import Game, Rules, bots
from gofish_core.activities.lessons.class_trials import usual_hits
from gofish_core.notebook import Experiment, Sample, Trial, lesson
from tests.pressing import Page

GAME = Game.arrange(["A K", "Q Q"], rules=Rules(ranks="A Q K"))


def course(hit="Bo had an Ace"):
    trial = Trial({"Listener": bots.memory, "Guesser": bots.random}, games=10)
    return lesson(
        "Trials",
        Sample("Deal and see.", GAME, player=1, rank="A", class_trials=hit),
        Experiment("Who wins?", trial=trial, class_trials=hit and "The listener won"),
    )


def add(page, typed):
    return page.submit("Add trials", typed=typed)


@pytest.mark.parametrize(
    "typed",
    ["23/30", " 23 / 30 ", "23 of 30", "23 Out of 30.", "23 de 30", "２３／３０", "20/25, 3 of 5"],  # noqa: RUF001
)
def test_results_are_read_as_people_type_them(typed):
    assert "Our class: 23 of 30" in add(Page(course()), typed).text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(it, "like 3/5") for it in ("", "23", "77%", "23-7", "-2/5", "2.5/5", "1/2/3", "3/5 4")],
        ("30/23", "more hits than trials"),
        ("0/0", "1 or more"),
        ("5/10,000", "10,000 trials"),
    ],
)
def test_bad_input_is_explained_and_loses_nothing(typed, cause):
    page = add(add(Page(course()), "3/5"), typed)
    assert cause in page.notice
    assert "Our class: 3 of 5" in page.text


@pytest.mark.parametrize("presenting", [False, True])
def test_entries_add_up_survive_a_reload_and_can_be_undone(presenting):
    page = Page(course()).press("Present") if presenting else Page(course())
    page = add(add(page, "3/5"), "4/5")
    assert "Our class: 7 of 10" in page.text
    page = page.reloaded().submit("Undo 4/5")
    assert "Our class: 3 of 5" in page.text


def test_each_step_keeps_its_own_and_a_run_gives_its_figure_only_when_full():
    page = add(add(Page(course()), "3/5").press(do="step", index=1), "1/2")
    assert "Luck usually" not in page.text
    page.press("It helps").let_run()
    assert "Luck usually" in page.text
    assert "Our class: 3 of 5" in page.press(do="step", index=0).text


def test_any_sample_can_take_trials_and_pupils_get_no_field():
    page = add(Page(course(hit="")).submit("Class trials"), "30/30")
    assert "Ours is outside that range." in page.text
    seen = page.activity.audience().html
    assert "30 of 30" in seen
    assert "<form" not in seen


@pytest.mark.parametrize("trials", [1, 5, 30, 200])
@pytest.mark.parametrize("chance", [Fraction(it, 13) for it in (0, 1, 6, 12, 13)])
def test_the_usual_range_leaves_out_at_most_one_sample_in_forty_on_each_side(trials, chance):
    each = [
        comb(trials, it) * chance**it * (1 - chance) ** (trials - it) for it in range(trials + 1)
    ]
    usual = usual_hits(trials, float(chance))
    low, high = usual[0], usual[-1]
    assert sum(each[:low]) <= Fraction(1, 40) < sum(each[: low + 1])
    assert sum(each[high + 1 :]) <= Fraction(1, 40) < sum(each[high:])
