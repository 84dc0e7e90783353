"""The teacher's mark is the judgement that the pupil saw first."""

from random import Random

import pytest

from gofish_core.activities.library.shipped import shipped
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import OwnStep, Shipped
from gofish_core.notebook import hand_ins, own_lesson
from tests.homework.doing import grid
from tests.pressing import Page

ANSWERING = {"choose", "mark", "hold", "pick", "ask", "ask_for"}
MOST_PRESSES = 200
MARKS = {"gf-right": "✓", "gf-wrong": "✗"}


def homework(notebook, name, label="5B"):
    own = OwnLesson("Ours", (OwnStep("1", Shipped(notebook, name)),))
    return own.set_for(label) if label else own


QUESTIONS = [it[:2] for group in shipped().groups for it in group.items if it.asks]


def begun(own):
    return Page(own_lesson(), link=own.link()).submit(do="sign", name="Ana")


def judgement(page):
    """The mark that the reply on the pupil's page amounts to, if it gives one."""
    reply = page.soup.select_one(".gf-reply")
    return reply and next((MARKS[it] for it in reply["class"] if it in MARKS), None)


def marked(own, page):
    code = page.reloaded().press(do="hand_in").soup.code.get_text()
    return Page(hand_ins(), link=own.link()).submit("Add", codes=code)


def answer_at_random(page, rng):
    for _ in range(MOST_PRESSES):
        lesson = page.let_run().finish_chores().activity.lesson
        # A reminder, such as to fill in every square, has a reply's tone but judges nothing.
        if lesson.question.revealed and judgement(page):
            return judgement(page)
        answers = [it for it in page.controls if it.name in ANSWERING]
        # The later part of a move comes first, or the dice would pick up cards for ever.
        last = [it for it in answers if it.name == "ask" and lesson.choosing.picked]
        second = [it for it in answers if it.name == "pick" and lesson.choosing.holding]
        if lesson.unanswered or lesson.may_ask:
            page.use(rng.choice(answers if lesson.remark else last or second or answers))
        else:
            page.press(do="next")
    raise AssertionError(f"Nothing was judged: {page.text}")


@pytest.mark.parametrize(("notebook", "name"), QUESTIONS)
@pytest.mark.slow
def test_any_answer_to_any_shipped_step_is_marked_as_it_was_judged(notebook, name):
    rng = Random(f"{notebook} {name}")
    own = homework(notebook, name, rng.choice(["", "5B"]))
    if not own.questions:
        assert not own.lesson().question.right, "Only a bet on an experiment has no mark."
        return
    page = begun(own)
    seen = answer_at_random(page, rng)
    if page.offers("Try again"):
        answer_at_random(page.press("Try again"), rng)
    [[_, score, cell]] = grid(marked(own, page))
    assert (cell[0], score) == (seen, "1 of 1" if seen == "✓" else "0 of 1")


def test_a_wrong_claim_in_place_of_an_ask_is_the_first_answer():
    page = begun(own := homework("11_variants", "ask-across"))
    page.press(do="claim_set").press("low ♠", do="claim_set")
    for card in ("6♠", "7♠"):
        while not page.offers(f"{card}: Cy"):
            page.press(f"{card}:", do="holder")
    page.press(do="claim")
    assert answer_at_random(page, Random(0)) == "✗"
    answer_at_random(page.press("Try again"), Random(0))
    assert grid(marked(own, page)) == [["Ana", "0 of 1", "✗ Another move"]]


def the_right_number_of_wrong_ways(step):
    return [at for at, is_out in enumerate(reversed(step.solution)) if is_out]


def only_the_first_square(step):
    return [at for at in range(len(step.solution)) for _ in range(step.solution[0])]


@pytest.mark.parametrize(
    ("kind", "taps"),
    [("CrossOut", the_right_number_of_wrong_ways), ("Fill", only_the_first_square)],
)
def test_the_right_answer_with_wrong_working_is_marked_wrong(kind, taps):
    steps = ((it, shipped().step(*it)) for it in QUESTIONS)
    source, step = next(
        it for it in steps if type(it[1]).__name__ == kind and len(set(it[1].solution)) > 1
    )
    page = begun(own := homework(*source))
    for index in taps(step):
        page.press(do="mark", index=index)
    assert judgement(page.press("Check")) == "✗"
    teacher = marked(own, page)
    [[_, score, cell]] = grid(teacher)
    assert (score, cell[0]) == ("0 of 1", "✗")
    assert "with a mistake in the working" in cell
    assert "Nobody chose a wrong answer" not in teacher.text
