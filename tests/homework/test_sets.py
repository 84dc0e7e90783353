"""Results belong to one lesson and one class."""

import json
from dataclasses import replace

import pytest

from gofish_core.activities import links
from gofish_core.activities.homework import collection
from gofish_core.activities.homework.addresses import hand_ins_link, setting_link
from gofish_core.activities.homework.results import Cell
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import Option
from gofish_core.engine import DamagedSave
from gofish_core.notebook import hand_ins
from tests.homework.doing import LESSON, OPTIONS, QUIZ, code, data_of, grid, listed, set_lesson
from tests.pressing import Page

RIGHT, WRONG = (Cell(), Cell(0)), (Cell(), Cell(1))


def setting(own=LESSON, private=()):
    return Page(hand_ins(), link=data_of(setting_link(own)), private=private)


def the_list(private):
    return Page(hand_ins(), link=data_of(hand_ins_link()), private=private)


def names(page):
    return [row[0] for row in grid(page)]


def collected(label="3B", own=LESSON, private=(), pupils=("Ana", "Ben")):
    page = setting(own, private).submit("Get the link", label=label)
    given = set_lesson(page)
    codes = [code(name, *RIGHT, sitting=at, own=given) for at, name in enumerate(pupils)]
    return page.submit("Add", codes="\n".join(codes)), given


def test_nothing_is_set_until_a_class_is_named():
    page = setting().reloaded().submit("Get the link", label=" \u200b")
    assert page.notice == "Type the name of the class first."
    assert page.private == {}


def test_a_reload_or_a_second_press_sets_nothing_more():
    page = setting()
    button = page.find("Get the link")
    given = set_lesson(page.use(button, {"label": "3B"}))
    assert set_lesson(page.use(button, {"label": "3B"}).reloaded()) == given
    assert listed(the_list(page.private)) == [("Clues 3B", 0)]


@pytest.mark.parametrize(
    ("label", "title"), [("8A", "Clues"), ("3B", "Clues"), ("3B", "Clues again")]
)
def test_a_lesson_that_is_set_again_opens_empty(label, title):
    first, _ = collected()
    second, _ = collected(label, replace(LESSON, title=title), first.private, ["Zoe"])
    assert names(second) == ["Zoe"]
    assert names(Page(hand_ins(), link=first.link, private=second.private)) == ["Ana", "Ben"]


def test_a_class_is_picked_or_typed_in_any_capitals():
    page, first = collected("Year 3")
    second = set_lesson(page.press("Set for another class").press("Set for Year 3"))
    third = set_lesson(page.press("Set for another class").submit(do="set", label=" year  3"))
    assert {it.setting.label for it in (first, second, third)} == {"Year 3"}
    assert len({it.tag for it in (first, second, third)}) == 3


def test_a_set_stays_as_it_was_when_its_lesson_is_edited():
    page, given = collected()
    options = (Option("Ask Bo", True), *OPTIONS[1:])
    edited = OwnLesson("Edited", (replace(QUIZ, choices=options),))
    page = the_list(collected("3B", edited, page.private, ["Zoe"])[0].private)
    assert sorted(listed(page)) == [("Clues 3B", 2), ("Edited 3B", 1)]
    assert grid(page.press("Open Clues (3B)"))[0] == ["Ana", "1 of 2", "✓ Ask", "–"]
    assert set_lesson(page) == given


def test_the_link_has_no_notes_and_an_edited_copy_of_it_is_set_for_nobody():
    noted = replace(LESSON, steps=(replace(QUIZ, notes="Watch Sam"),))
    page, given = collected(own=noted)
    assert "Watch Sam" not in str([given, links.unpack(data_of(setting_link(noted)))])
    assert OwnLesson.from_text(page.press("Download the pupils' file").download["text"]) == given
    assert given.as_written() == noted.for_pupils()


def test_a_pupils_link_opens_a_set_that_had_no_hand_ins():
    page = setting().submit("Get the link", label="3B")
    link = code("Ana", *RIGHT, own=set_lesson(page))
    assert names(Page(hand_ins(), link=link, private=page.private)) == ["Ana"]


def test_each_code_of_a_paste_goes_to_its_own_set():
    page, third = collected()
    page, eighth = collected("8A", private=page.private, pupils=["Zoe"])
    page.submit("Add", codes=code("Cy", sitting=9, own=third) + code("Di", sitting=9, own=eighth))
    assert names(page) == ["Di", "Zoe"]
    assert "New pupils: 1. Pupils in all: 2. Filed under Clues (3B): Cy." in page.text
    assert listed(page.press("All homework").choose("Class", "3B")) == [("Clues 3B", 3)]


def test_codes_pasted_under_another_class_lead_to_their_own():
    page, third = collected()
    page = setting(private=page.private).submit("Get the link", label="8A")
    page.submit("Add", codes=code("Cy", sitting=9, own=third))
    assert "New pupils" not in page.text
    assert names(page.press("Open Clues (3B)")) == ["Ana", "Ben", "Cy"]


def test_a_code_waits_for_a_set_that_this_browser_does_not_know():
    given = LESSON.set_for("3B")
    page = the_list({}).submit("Add", codes=code("Ana", *RIGHT, own=given)).reloaded()
    assert listed(page) == [("Waiting for its lesson", 1)]
    assert names(page.submit("Open", link=f"https://example.org/{given.address()}")) == ["Ana"]
    assert listed(the_list(page.private)) == [("Clues 3B", 1)]


def test_one_row_is_removed_and_not_its_namesake():
    page, given = collected(pupils=["Sam", "Ana"])
    page.submit("Add", codes=code("Sam", *WRONG, sitting=7, own=given)).press("Remove a row")
    assert len(grid(page.submit("Remove it"))) == 3
    page.submit("Remove it", row="Sam (1)")
    assert [row[::2] for row in grid(page.reloaded())] == [["Ana", "✓ Ask"], ["Sam", "✗ Draw"]]


def test_one_set_is_removed_once_that_is_confirmed():
    first, _ = collected()
    page = the_list(collected("8A", private=first.private, pupils=["Zoe"])[0].private)
    assert len(listed(page.press("Remove Clues (3B)").press("Close"))) == 2
    page.press("Remove Clues (3B)").press("Remove it")
    # Another tab, which had it open, doesn't put it back.
    assert Page(hand_ins(), link=first.link, private=page.private).private == page.private
    assert names(page.reloaded().press("Open Clues (8A)")) == ["Zoe"]
    assert page.press("Remove Clues (8A)").press("Remove it").private == {}


def test_deleting_names_keeps_the_sets():
    page, _ = collected()
    page.press("All homework").press("Delete names and results").press("Delete them")
    assert listed(the_list(page.private)) == [("Clues 3B", 0)]
    assert not any(key.startswith("code") for key in page.private)


def test_two_browsers_records_merge_with_nothing_lost_or_doubled():
    school = setting().submit("Get the link", label="3B")
    home, given = school.reloaded(), set_lesson(school)
    ana, ben = code("Ana", own=given), code("Ben", *RIGHT, sitting=2, own=given)
    school.submit("Add", codes=ana + ben + code("Cy", sitting=3, own=given))
    home.submit("Add", codes=ben + code("Ana", *WRONG, own=given))
    home, _ = collected("8A", private=home.private)
    merged = dict(school.private)
    for key, text in home.private.items():
        merged[key if merged.get(key, text) == text else f"{key}~1"] = text
    page = the_list(merged)
    assert sorted(listed(page)) == [("Clues 3B", 3), ("Clues 8A", 2)]
    rows = grid(page.press("Open Clues (3B)"))
    assert [row[::2] for row in rows] == [["Ana", "✗ Draw"], ["Ben", "✓ Ask"], ["Cy", "–"]]
    for name in ("Ana", "Ben"):
        page.press("Remove a row").submit("Remove it", row=name)
    assert names(page.reloaded()) == ["Cy"]


def test_records_that_cannot_be_read_are_left_alone():
    page, _ = collected()
    newer = json.dumps({"format": "gofish-set", "version": 99})
    odd = {"set 1": newer, "set 2": "{", "code 1 1 X": "1 GFA9999999", "code": "", "note 1": "?"}
    page = the_list(page.private | odd)
    assert listed(page) == [("Clues 3B", 2)]
    assert page.press("Remove Clues (3B)").press("Remove it").private == odd


def test_a_paste_past_the_limit_is_refused_whole(monkeypatch):
    monkeypatch.setattr(collection, "MAX_HAND_INS", 3)
    page, given = collected()
    page.submit("Add", codes=code("Cy", sitting=8, own=given) + code("Di", sitting=9, own=given))
    assert "up to 3 hand-ins" in page.notice
    assert names(page.reloaded()) == ["Ana", "Ben"]


@pytest.mark.parametrize("part", [{"id": 5}, {"id": "x"}, {"at": 10**30}, {"class": 3}])
def test_a_damaged_setting_is_refused(part):
    data = LESSON.set_for("3B").to_data()
    with pytest.raises(DamagedSave):
        OwnLesson.from_data(data | {"set": data["set"] | part})
