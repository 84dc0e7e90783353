import json
import random
from dataclasses import replace

import pytest

from gofish_core.activities import links
from gofish_core.activities.homework import works
from gofish_core.activities.homework.pasted import codes_in
from gofish_core.activities.homework.results import Cell
from gofish_core.activities.library.shipped import shipped
from gofish_core.activities.own_lesson.own_step import OwnStep, Shipped
from gofish_core.activities.present.link import presenting
from gofish_core.notebook import own_lesson
from tests.homework.doing import LESSON, Tab
from tests.pressing import Page


def begun(name="Ana", tab=None):
    return (tab or Tab(own_lesson(), LESSON.link())).do("sign", form={"name": name})


def answered(label="Draw", **who):
    return begun(**who).do("next").do("hint").do("choose", label=label)


def handed_in(tab):
    (found,) = codes_in(*tab.do("hand_in").texts("code"))
    return found.what


def test_unfinished_work_can_be_handed_in():
    tab = answered()
    work = handed_in(tab)
    assert (work.name, work.cells) == ("Ana", (Cell(), Cell(1, hints=1, right=False)))
    assert "Questions answered: 1 of 2." in tab.texts("dialog")[0]
    assert codes_in(tab.page.select_one("dialog a")["href"])[0].what == work
    assert not tab.do("panel", name="").texts("dialog")


def test_neither_a_retry_nor_a_reload_changes_the_first_answer():
    tab = answered()
    first = handed_in(tab)
    tab = tab.reloaded()
    assert tab.session.activity.lesson.choice == "Draw"
    assert handed_in(tab.do("step", index=1).do("choose", label="Ask").reloaded()) == first


def test_a_name_is_needed():
    assert begun(" \u200b").reply["notice"] == "Type your name first."


def test_an_address_that_is_passed_on_holds_no_name_and_no_answer():
    address = answered().link
    assert links.unpack(address).keys() - LESSON.to_data().keys() == {"sitting", "subject"}
    friend = Tab(own_lesson(), address)
    assert friend.page.select("[name=name]")
    assert "Ana" not in friend.page.text
    assert handed_in(begun("Ben", friend))[::3] == ("Ben", ())


def test_two_pupils_share_a_device_and_neither_loses_work():
    tab = answered()
    ana = handed_in(tab)
    tab = answered("Pass", name="Ben", tab=tab.do("change_pupil"))
    assert handed_in(tab)[::3] == ("Ben", (Cell(), Cell(2, hints=1, right=False)))
    tab = tab.reloaded(LESSON.link())
    assert tab.texts("[data-key=earlier] button") == ["Carry on as Ben", "Carry on as Ana"]
    assert handed_in(tab.do("carry_on", key=tab.session.activity.earlier[1].key)) == ana


def test_just_looking_keeps_nothing_private_and_is_not_handed_in():
    tab = Tab(own_lesson(), LESSON.link()).do("just_look").do("next").do("choose", label="Ask")
    assert tab.private == {}
    assert not tab.do("hand_in").texts("dialog")
    assert handed_in(begun(tab=tab.reloaded().do("change_pupil"))).cells == ()


def test_a_presented_lesson_asks_no_name_and_keeps_its_place():
    tab = Tab(own_lesson(), links.pack(presenting(LESSON.to_data()))).do("advance").reloaded()
    assert tab.page.select_one(".gf-present")["data-number"] == "2"


def signed(name="Ana", own=LESSON, records=()):
    page = Page(own_lesson(), link=own.link(), private=dict(records))
    return page.submit("Start", name=name)


def test_next_never_passes_a_question_and_a_skipped_one_can_be_answered():
    page = signed()
    for _ in range(5):
        page.press("Next")
    assert "Step 2 of 3" in page.text
    assert "Yes: ask." not in page.text
    page.press("Skip for now").press("Next").press("Skip for now").finish_chores()
    assert "Questions answered: 0 of 2. You have 2 questions left." in page.text
    assert "You finished" not in page.text
    page = page.reloaded().press("Hand in").finish_chores().press("Answer step 2").press("Ask")
    page.press("Hand in").finish_chores()
    assert "Questions answered: 1 of 2. You have 1 question left." in page.text
    page.press("Answer step 3").press("Might have").finish_chores().press("Next")
    assert "You finished this lesson!" in page.text
    assert "You have answered every question." in page.press("Hand in").text


@pytest.mark.parametrize("group", shipped().groups, ids=lambda it: it.notebook)
@pytest.mark.slow
def test_moving_about_answers_no_question_and_shows_no_answer(group):
    dice = random.Random(group.notebook)
    items = dice.sample(group.items, min(2, len(group.items)))
    steps = (OwnStep(str(at), Shipped(it.notebook, it.name)) for at, it in enumerate(items))
    own = replace(LESSON, steps=tuple(steps))
    page, asked = signed(own=own), set(own.questions)
    for _ in range(20):
        moves = [it for it in page.controls if it.name in ("next", "back", "skip", "panel")]
        moves = [it for it in moves if not it.action.get("name")]
        page.use(dice.choices(moves, [1 if it.name == "back" else 4 for it in moves])[0])
        lesson = page.activity.lesson
        assert [lesson.record[it].answer for it in asked] == [None] * len(asked)
        assert not (lesson.index in asked and lesson.question and lesson.question.revealed)
        assert not (asked and lesson.finished)


def names_on(records, own=LESSON):
    page = Page(own_lesson(), link=own.link(), private=records)
    return [it.labels[0].split()[-1] for it in page.controls if it.name == "carry_on"]


def test_the_limit_drops_whoever_worked_longest_ago(monkeypatch):
    monkeypatch.setattr(works, "MAX_WORKS", 3)
    page = signed("Ana")
    for name in "Ben", "Cy":
        page.press(do="change_pupil").submit("Start", name=name)
    page.press(do="change_pupil").press("Carry on as Ana").press("Next")
    assert len(page.reply["private"]) == 1
    assert names_on(signed("Di", records=page.private).private) == ["Di", "Ana", "Cy"]


def test_each_class_has_its_own_work():
    first, second = LESSON.set_for("3 A"), LESSON.set_for("3 B")
    records = signed("Ben", second, signed("Ana", first).private).private
    assert [names_on(records, it) for it in (first, second, LESSON)] == [["Ana"], ["Ben"], []]
    assert "3 B" in Page(own_lesson(), link=second.link()).text


def test_of_two_versions_the_fuller_is_carried_on_and_unreadable_work_is_left():
    page = signed().press("Next")
    ((key, before),) = page.private.items()
    after = page.press("Draw").private[key]
    newer = json.dumps(json.loads(after) | {"version": 2})
    records = {key: before, f"{key}~2": after, "work new": newer}
    assert names_on(records) == ["Ana"]
    page = Page(own_lesson(), link=LESSON.link(), private=records).press("Carry on as Ana")
    assert page.activity.lesson.choice == "Draw"
    assert page.press("Next").private.items() > {(key, before), ("work new", newer)}
