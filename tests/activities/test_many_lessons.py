"""A year of a teacher's lessons, over several tabs and browsers."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest

from gofish_core.activities import links
from gofish_core.activities.builder import work
from gofish_core.activities.builder.addresses import builder_link
from gofish_core.activities.builder.work import Work
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from tests.activities.test_builder import DESK
from tests.homework.doing import LESSON, QUIZ
from tests.pressing import Page

LETTERS = "абвгдежзийклмнопрстуфхцчшщыьэюя"


def my_lesson(records=()):
    return Page(DESK, link=builder_link().partition("=")[2], private=dict(records))


def titles(page):
    if page.offers("New or open"):
        page.press("New or open")
    return [it.text for it in page.soup.select(".gf-lessons b")]


def kept(*lessons):
    made = Work()
    for own in lessons:
        made = made.opening(replace(LESSON, title=own) if isinstance(own, str) else own)
    return made.records


def all_titles(records):
    return sorted(it.title for it in Work.read(records).drafts)


def in_cyrillic(number):
    """Ten steps, with 100 words to each."""
    dice = random.Random(number)
    known = ["".join(dice.choices(LETTERS, k=dice.randint(2, 9))) for _ in range(300)]

    def words():
        return " ".join(dice.choices(known, k=25))

    steps = (
        replace(QUIZ, id=str(at), words=words(), hint=words(), notes=f"{words()} {words()}")
        for at in range(10)
    )
    return OwnLesson(f"Урок {number}", tuple(steps))


@cache
def a_year():
    return kept(*map(in_cyrillic, range(100)))


def test_a_hundred_lessons_fit_and_a_press_sends_only_its_own():
    assert sum(len(key) + len(text) for key, text in a_year().items()) < 1_000_000
    page = my_lesson(a_year())
    assert "private" not in page.reply
    assert titles(page) == [f"Урок {it}" for it in reversed(range(99))]
    page.press("Open Урок 0")
    assert page.activity.builder.own == in_cyrillic(0)
    assert page.reply["private"].keys() == {"order"}
    assert len(page.press("Remove step 1").reply["private"]) == 3  # the old, the new and the order


@pytest.mark.parametrize(
    ("typed", "found"),
    [(" ARBOL ", ["Árbol"]), ("3 year", ["Year 3", "Year 30"]), ("улик", ["Улики"]), ("z", [])],
)
def test_a_lesson_is_found_by_any_of_its_words(typed, found):
    page = my_lesson(kept("Árbol", "Year 3", "Year 30", "Улики", "A", "B", "Open"))
    assert titles(page.press("New or open").submit(do="search", search=typed)) == found
    assert f"Lessons: {len(found)} of 6" in page.text
    assert len(titles(page.submit(do="search", search="sevens"))) == 6  # the name of a step


def test_no_lesson_is_dropped_at_the_limit(monkeypatch):
    monkeypatch.setattr(work, "MAX_LESSONS", 3)
    page = my_lesson(kept("a", "b", "c")).press("New or open").press("Start a new lesson")
    assert "You have 3 lessons, which is the limit." in page.text
    assert all_titles(page.press("Open a").private) == ["a", "b", "c"]


def test_typing_through_another_lessons_title_leaves_that_lesson():
    page = my_lesson(kept("Year 3", "Year"))
    for title in "Year 3", "Year 3 B":
        page = page.submit(do="title", title=title).reloaded()
    assert all_titles(page.private) == ["Year 3", "Year 3 B"]


def test_each_tab_stays_on_its_own_lesson():
    first = my_lesson(kept("a", "b"))
    second = first.reloaded().press("New or open").press("Open a").submit(do="title", title="A")
    first.private = second.private
    assert first.open(first.link).activity.builder.own.title == "b"
    assert "private" not in first.reply


@pytest.mark.parametrize("seed", range(4))
def test_tabs_that_never_hear_of_each_other_lose_nothing(seed):
    dice, storage = random.Random(seed), dict(kept("a", "b", "c"))
    tabs = [my_lesson(storage) for _ in range(3)]
    for number in range(12):
        tab = dice.choice(tabs)
        for press in (
            lambda it: it.press("New or open"),
            lambda it: it.press(dice.choice(["Start a new lesson", f"Open {titles(it)[0]}"])),
            lambda it, title=f"{number}.": it.submit(do="title", title=title),
        ):
            storage |= press(tab).reply.get("private", {})
    stored = all_titles({key: text for key, text in storage.items() if text})
    typed = {title for tab in tabs for title in all_titles(tab.private) if title[0].isdigit()}
    assert typed <= set(stored)


def test_two_browsers_records_merge_by_key():
    home = my_lesson(kept("a", "b"))
    school = home.reloaded().submit(do="title", title="at school").private
    home = home.submit(do="title", title="at home").private
    assert {key for key in home.keys() & school.keys() if home[key] != school[key]} == {"order"}
    page = my_lesson(school | home | {"order~2": school["order"]})
    assert "unread" not in page.reply
    assert titles(page) == ["a", "at school"]


@pytest.mark.parametrize("change", [{"version": 2}, {"lesson": "?"}, {"steps": None}])
def test_a_lesson_that_cannot_be_read_is_left_alone(change):
    records = dict(kept("a", "b"))
    key = next(iter(records))
    records[key] = json.dumps(json.loads(records[key]) | change)
    page = my_lesson(records).submit(do="title", title="c").press("New or open")
    if page.offers("Open b"):
        assert "damaged" in page.press("Open b").text
    assert page.press("Start a new lesson").private[key] == records[key]


def test_the_key_is_printed_with_no_address_that_holds_the_notes():
    own = replace(LESSON, steps=(replace(QUIZ, notes="Watch Mia"),))
    page = my_lesson(kept(own))
    linked = [it["href"].partition("=")[2] for it in page.soup.select("a[href*='=']")]
    page.press("Print a worksheet and key").finish_chores()
    assert "What next?" in page.text
    assert "Watch Mia" not in page.text
    assert "Watch Mia" in page.press("Answer key").text
    assert not any("Mia" in str(links.unpack(it)) for it in (page.link, *linked))
    assert page.reloaded().offers("Edit step 1")
    assert page.press("← My lesson").offers("Edit step 1")
