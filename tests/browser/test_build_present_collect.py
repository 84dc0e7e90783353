"""A teacher builds a lesson by clicking, presents it to three pupils, and sets it as homework."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from gofish_core.hosts.site.build import build
from tests.browser import driving, harness
from tests.browser.driving import button, choose, click, idle, key, press, status, visit
from tests.browser.static_host import hosting
from tests.browser.test_class_room import join
from tests.sites import need_npm
from tests.spreadsheets import rows_in

pytestmark = pytest.mark.slow  # A site needs Pyodide, which npm installs.

NOTE = "Ask the quiet table first."
QUESTIONS = [
    "Listen first. Does Ann have a 7?",
    "What is the chance that Bo holds a 7?",
    "Which ask gives Ann the best chance of winning?",
    "What does an ask <b>give away</b>?",
]
# Bo has three of the 17 cards that Ann can't see, and two are 7s: 1 - C(15, 3) / C(17, 3).
THIRD, HALF = "45/136 (33%)", "1/2 (50%)"
RIGHT = ["Must have", THIRD, "Jacks", "A rank"]
# A long reason builds a clue a press, and the slide marks its answer only after the last of these.
CLUES = {1: ["Of the four 7s, Ann has two.", "Bo could have been dealt a 7."]}
# None is a question that the pupil left.
IN_CLASS = {
    "Ada": ["Might have", THIRD, "Kings", "A rank"],
    "Ben": ["Might have", HALF, None, "A rank"],
    "Zoë": ["Must have", HALF, "Jacks", "=1+1"],
}
AT_HOME = {
    "Ada": RIGHT,
    "Ben": ["Can't have", HALF, "Jacks", "=1+1"],
    "Zoë": ["Must have", HALF, "Queens", None],
}
HINTED = {("Ada", 1), ("Ben", 0)}


@pytest.fixture
def site(browser, tmp_path):
    need_npm()
    (books := tmp_path / "books").mkdir()
    for name in "index", "classroom", "own_lesson", "hand_ins":
        shutil.copy(harness.NOTEBOOKS / f"{name}.ipynb", books)
    build(tmp_path / "site", books)
    with hosting(tmp_path / "site") as root:
        yield root


def has_python(page):
    page.locator('html[data-python="ready"]').wait_for(timeout=120_000)  # on a busy machine
    idle(page)


def fill(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).fill(text)


def downloaded(page, name):
    with page.expect_download() as saving:
        press(page, name)
    return saving.value.path()


def build_five_steps(page):
    for _ in range(30):
        if button(page, "Reveal").count():
            break
        key(page, "PageDown")
    press(page, "Save as a step")  # with the question that is up
    fill(page, "Your words", "Listen first.")
    page.get_by_text("A hint, and private notes").click()
    fill(page, "Private notes", NOTE)
    press(page, "Save the step")

    press(page, "Save as a step")
    press(page, "Watch")
    choose(page, "Moves", "Play from move 1")
    fill(page, "Your words", "Three asks to hear.")
    press(page, "Save the step")

    press(page, "Set up")
    press(page, "Save as a step")
    press(page, "How likely")
    choose(page, "Pupils see", "The hand of Ann")
    choose(page, "Ask about", "Ann and 7s (Must have)")
    press(page, "Save the step")
    expect(status(page)).to_contain_text("The moves settle that")
    choose(page, "Ask about", "Bo and 7s (Might have)")
    press(page, "Save the step")

    press(page, "Demonstrate")
    choose(page, "Position", "Three ways to ask")
    press(page, "Save as a step")
    choose(page, "Position", "After move 2")
    press(page, "Which ask")
    press(page, "Save the step")

    press(page, "Save as a step")
    press(page, "My own choices")
    for label, text in {
        "Your words": QUESTIONS[3],
        "Choice 1": "=1+1",
        "Reply to choice 1": "You must hold what you ask for.",
        "Choice 2": "A rank",
    }.items():
        fill(page, label, text)
    page.get_by_label("Choice 2 is right").check()
    press(page, "Save the step")

    press(page, "My lesson (5)")
    fill(page, "Title of the lesson", "Year 8: clues")
    press(page, "Move step 2 up")
    page.reload()
    expect(page.get_by_label("Title of the lesson")).to_have_value("Year 8: clues")
    idle(page)


def present(teacher, pupils):
    slide = teacher.locator(".gf-present")
    bars = teacher.get_by_role("list", name="How the class answered").get_by_role("listitem")

    def click_on_to(number):
        for _ in range(30):
            if slide.get_attribute("data-number") == str(number):
                break
            key(teacher, "PageDown")
        expect(slide).to_have_attribute("data-number", str(number))

    press(teacher, "Present")
    for page in teacher, *pupils.values():
        expect(page.locator("body")).to_contain_text("Three asks to hear.")
    for at, question in enumerate(QUESTIONS):
        click_on_to(at + 2)
        expect(slide.locator(".gf-lead")).to_have_text(question)
        votes = {name: row[at] for name, row in IN_CLASS.items() if row[at]}
        for name, choice in votes.items():
            expect(status(pupils[name])).to_contain_text(question)
            expect(status(pupils[name])).to_contain_text("Names are on")
            click(button(pupils[name], choice))
        expect(teacher.get_by_role("button", name=f"{len(votes)} of 3 answered")).to_be_visible()

        key(teacher, "PageDown")
        expect(bars.first).to_be_visible()
        presses = 1
        while slide.locator(".gf-proof-pips i:not(.gf-proof-done)").count():
            expect(bars.filter(has_text="Right answer")).to_have_count(0)
            key(teacher, "PageDown")
            presses += 1
        expect(bars.filter(has_text="Right answer")).to_contain_text(RIGHT[at])
        for choice in {*votes.values()}:
            count = [*votes.values()].count(choice)
            expect(bars.filter(has_text=choice).locator("b")).to_contain_text(f"{count} vote")
        for name, choice in votes.items():
            verdict = "You got it!" if choice == RIGHT[at] else "Not this time."
            expect(status(pupils[name])).to_contain_text(verdict)
        assert not re.search(rf"\b({'|'.join(pupils)})\b|{NOTE}", teacher.inner_text("body"))

        for _ in range(presses):
            key(teacher, "PageUp")
        expect(slide).to_have_attribute("data-revealed", "false")
        expect(slide.locator(".gf-right")).to_have_count(0)
        expect(bars).to_have_count(0)
        key(teacher, "PageDown")
        expect(bars.first).to_be_visible()

        for clue in CLUES.get(at, ()):
            expect(slide.locator(".gf-slide-reply")).to_contain_text(clue)
            expect(slide.locator(".gf-right")).to_have_count(0)
            key(teacher, "PageDown")
        expect(slide.locator(".gf-right")).to_have_text(RIGHT[at])
    key(teacher, "Escape")


def hand_in(page, link, name):
    """A wrong first answer is put right, which must not count."""
    page.goto(link)
    has_python(page)
    page.get_by_label("Your name").fill(name)
    press(page, "Start")
    for at, choice in enumerate(AT_HOME[name]):
        for _ in range(30):
            if button(page, RIGHT[at]).count():
                break
            press(page, "Next")
        expect(status(page)).to_contain_text(QUESTIONS[at])
        if (name, at) in HINTED:
            press(page, "Hint")
        if choice:
            press(page, choice)
        if choice and choice != RIGHT[at]:
            click(page.locator(".gf-choice.gf-right"))
    assert NOTE not in page.content()
    press(page, "Hand in")
    return page.get_by_label("Your hand-in code").input_value()


def compare(page, download, answers, hinted=None):
    """The grid on the page and its file hold these answers. Gives the file's last five rows."""
    grid, sheet = [], []
    for name, choices in answers.items():
        score = sum(map(str.__eq__, RIGHT, map(str, choices)))
        grid += [name, f"{score} of 4"]
        sheet.append(row := [name, score])
        for at, choice in enumerate(choices):
            is_right, hints = choice == RIGHT[at], int((name, at) in (hinted or ()))
            cell = f"{'✓' if is_right else '✗'} {choice}" if choice else "–"
            grid.append(cell + " Hints: 1" * hints)
            row += [choice, int(is_right)] if choice else ["", ""]
            row += [hints] if hinted else []
    expect(page.locator(".gf-understood tbody tr > *")).to_have_text(grid)

    _, *rows = rows_in(downloaded(page, download).read_bytes())
    assert rows[:3] == sheet
    footer = [list(map(str, row[2 :: 3 if hinted else 2])) for row in rows[4:]]
    assert footer[:2] == [QUESTIONS, RIGHT]
    return footer


def test_a_lesson_is_built_presented_and_handed_in(new_page, voila_server, site):
    teacher = new_page(reduced_motion="reduce")
    visit(teacher, voila_server.voila("classroom"))
    build_five_steps(teacher)
    file = downloaded(teacher, "Download the file")
    assert NOTE in file.read_text("utf-8")

    press(teacher, "Start a live class")
    invite = teacher.get_by_label("Invite link").input_value()
    pupils = {name: join(new_page, invite, name)[0] for name in IN_CLASS}
    for name in "Who understood", "Turn names on", "Close":
        click(button(teacher, name))
    present(teacher, pupils)
    teacher.get_by_role("button", name="3 joined").click()
    for name in "Who understood", "Show names and answers on this screen":
        click(button(teacher, name))
    _, _, mistakes, made_by, _ = compare(teacher, "Download names and answers", IN_CLASS)
    assert (mistakes, made_by) == (["Might have", HALF, "Kings", "=1+1"], ["2", "2", "1", "1"])

    teacher.goto(f"{site}classroom.html")
    has_python(teacher)
    press(teacher, "My lesson")
    press(teacher, "New or open")
    teacher.get_by_label("Open a file").set_input_files(file)
    teacher.get_by_role("link", name="Set as homework").click()
    teacher.wait_for_url("**/hand_ins.html*")
    has_python(teacher)
    teacher.get_by_label("Class", exact=True).fill("3B")
    press(teacher, "Get the link")
    press(teacher, "Only on this computer")
    homework = teacher.get_by_role("textbox", name="Pupils' link")
    expect(homework).to_have_value(re.compile(f"^{site}own_lesson.html#"))
    ada, ben, zoe = (hand_in(page, homework.input_value(), name) for name, page in pupils.items())

    email = f"Zoë\t{zoe}\r\nHere's mine, Miss!\n> {ben.lower()}.\n{ada[:-3]}\n\n{ada}, {zoe}"
    teacher.get_by_label("Paste hand-in codes").fill(email)
    press(teacher, "Add")
    expect(status(teacher)).to_contain_text(re.compile("Line 4:.*cut short.*once: Zoë", re.S))
    _, _, mistakes, made_by, reasons = compare(teacher, "Download spreadsheet", AT_HOME, HINTED)
    assert (mistakes, made_by) == (["Can't have", HALF, "Queens", "=1+1"], ["1", "2", "1", "1"])
    assert "needn't be equally likely" in reasons[1]
    assert reasons[3] == "You must hold what you ask for."
    expect(teacher.locator(".gf-mistakes .gf-wrong")).to_contain_text(reasons)
    driving.assert_accessible(teacher)

    press(teacher, "Present question 3")
    expect(teacher.locator(".gf-present .gf-lead")).to_have_text(QUESTIONS[1])
    assert "Zoë" not in teacher.content()
