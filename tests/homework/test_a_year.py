"""A teacher builds, sets and collects a year's homework for five classes, and loses nothing."""

from random import Random

import pytest

from gofish_core.activities.homework.results import Cell
from gofish_core.notebook import hand_ins, own_lesson
from tests.homework.doing import code, data_of, grid, listed, set_lesson
from tests.notebook_cells import activities
from tests.pressing import Page

WEEKS, PUPILS = 35, 35
CLASSES = "3A", "3B", "5º Ñ", "7Б", "Year 8"
RIGHT, WRONG = "Ask", "Draw"


def follow(page, label, activity, private):
    (link,) = (it for it in page.soup.select("a") if it.get_text() == label)
    return Page(activity, link=data_of(link["href"]), private=private)


def build(desk, title):
    """Every week's lesson has the same position and the same choices."""
    desk.press("New or open").press(do="new_lesson").submit(do="title", title=title)
    desk.press(do="save_as_step").press("My own choices")
    desk.submit("Save the step", words="What next?", label0=RIGHT, label1=WRONG, right0=True)


def done_at_home(teacher, name, answer):
    pupil = follow(teacher, "Pupils' link", own_lesson(), {})
    pupil.submit("Start", name=name).press(answer).press("Hand in")
    return pupil.soup.code.get_text()


@pytest.mark.slow
def test_nothing_is_lost():
    rng, kept, expected = Random(1), {}, {}
    desk = Page(*activities("classroom")).press("My lesson")
    for week in range(WEEKS):
        build(desk, title := f"Week {week}")
        teacher, inbox = follow(desk, "Set as homework", hand_ins(), kept), []
        for label in CLASSES:
            if week:
                teacher.press(f"Set for {label}")
            else:
                teacher.submit("Get the link", label=label)
            given = set_lesson(teacher)
            answers = {f"{label} pupil {at:02}": rng.choice([RIGHT, WRONG]) for at in range(PUPILS)}
            expected[title, label] = answers
            for name, answer in answers.items():
                if not inbox:  # One pupil a week does it on the page. The rest are only codes.
                    inbox.append(done_at_home(teacher, name, answer))
                    continue
                sitting = rng.randrange(2**16)
                inbox.append(code(name, Cell(int(answer == WRONG)), sitting=sitting, own=given))
            if label != CLASSES[-1]:
                teacher.press("Set for another class")
        rng.shuffle(inbox)
        kept = teacher.submit("Add", codes="\n".join(inbox)).private

    desk = desk.reloaded()
    assert len(desk.press("New or open").soup.select(".gf-offered li")) == WEEKS - 1
    teacher = follow(desk, "Hand-ins", hand_ins(), kept)
    assert sorted(listed(teacher)) == sorted((" ".join(it), PUPILS) for it in expected)
    buttons = {it.labels[0]: it for it in teacher.controls if it.name == "open_set"}
    for (title, label), answers in expected.items():
        rows = grid(teacher.use(buttons[f"Open {title} ({label})"]))
        assert {name: cell[2:] for name, _, cell in rows} == answers
    # Safari allows a site about 2,500,000 characters, and the script adds to each key.
    assert sum(25 + len(key) + len(text) for key, text in kept.items()) < 900_000
