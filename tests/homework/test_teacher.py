from base64 import b64encode

import pytest

from gofish_core.activities import links
from gofish_core.activities.audience import Audience
from gofish_core.activities.homework.collection import MAX_IN_SET
from gofish_core.activities.homework.results import Cell
from gofish_core.notebook import hand_ins
from tests.homework.doing import LESSON, OTHER, Tab, code
from tests.spreadsheets import rows_in

ANA = code("Ana", Cell(), Cell(1, hints=1), Cell(2))
BEN = code("Ben", Cell(), Cell(0))
ROWS = [["Ana", "1 of 2", "✗ Draw Hints: 1", "✓ Might have"], ["Ben", "1 of 2", "✓ Ask", "–"]]


def marked(*batches):
    tab = Tab(hand_ins(), LESSON.link())
    for batch in batches:
        tab.do("add", form={"codes": batch})
    return tab


def test_batches_add_up_and_survive_a_reload():
    tab = marked(BEN, ANA)
    assert tab.grid() == tab.reloaded().grid() == ROWS
    assert tab.texts(".gf-mistakes .gf-wrong") == [
        "✗ 1 of 2 chose “Draw”. You draw only after a miss."
    ]
    assert ["Ana", 1, "Draw", 0, 1, "Might have", 1, 0] in rows_in(
        tab.session.activity.on_download()
    )


def test_the_lesson_comes_from_its_link_or_its_file():
    private = marked(ANA, BEN).private
    pasted = {"link": f"https://example.org/{LESSON.address()}"}
    assert Tab(hand_ins(), "", private).do("open_link", form=pasted).grid() == ROWS
    file = b64encode(LESSON.file().text.encode()).decode()
    assert Tab(hand_ins(), "", private).do("open_file", value=file).grid() == ROWS


@pytest.mark.parametrize("pasted", [ANA, f"https://example.org/p#hand-ins={ANA}"])
def test_a_code_in_the_place_of_the_lessons_link_is_not_called_damaged(pasted):
    tab = Tab(hand_ins()).do("open_link", form={"link": pasted})
    assert tab.reply["notice"].startswith("That is a pupil's hand-in.")


def test_cut_repeated_and_foreign_codes_are_named_and_the_others_kept():
    foreign = code("Flo", Cell(0), own=OTHER)
    tab = marked("\n".join([ANA, code("Cyd", Cell(), Cell(0))[:-3], foreign, ANA.lower(), BEN]))
    assert tab.grid() == ROWS
    cut, repeated, other = tab.texts(".gf-receipt")
    assert cut.startswith("Line 2:")
    assert "from Cyd, is cut short" in cut
    assert other.startswith("For homework that isn't listed here yet: Flo.")
    assert repeated == "These codes were pasted before, and count once: Ana."
    assert tab.reloaded(OTHER.link()).grid() == [["Flo", "1 of 2", "✓ Ask", "–"]]


@pytest.mark.parametrize(("order", "said"), [(1, "These pupils"), (-1, "These codes are older")])
def test_more_of_the_same_work_takes_its_row(order, said):
    tab = marked(*[code("Ana", Cell(), Cell(hints=1)), ANA][::order])
    assert tab.grid() == ROWS[:1]
    assert tab.texts(".gf-receipt")[0].startswith(said)


def test_other_work_under_one_name_gets_a_row_of_its_own():
    twin = code("ben", Cell(), Cell(0), sitting=2)
    tab = marked(BEN, twin, code("Ben", Cell(), Cell(2)))
    assert [row[::2] for row in tab.grid()] == [
        ["Ben (1)", "✓ Ask"],
        ["ben (2)", "✓ Ask"],
        ["Ben (3)", "✗ Pass"],
    ]


def test_answers_that_fit_no_choice_are_left_out_by_name():
    tab = marked(ANA + BEN + code("Eve", Cell(), Cell(7)))
    assert tab.grid() == ROWS
    assert tab.texts(".gf-receipt")[0].endswith("choices: Eve.")


def test_a_column_is_presented_with_no_name_even_after_a_reload():
    tab = marked(ANA, BEN).do("present", first={"do": "project", "index": 1})
    for shown in (tab, tab.reloaded()):
        assert shown.page.select_one(".gf-present")["data-number"] == "3"
        assert "Ana" not in str(shown.page) + shown.session.activity.audience().html
    assert tab.reloaded().do("stop_presenting").grid() == ROWS


def test_a_class_keeps_no_ballot_once_the_grid_is_back():
    tab = marked(ANA).do("present", first={"do": "project", "index": 0})
    assert "What next?" in str(tab.session.activity.audience())
    assert tab.do("stop_presenting").session.activity.audience() == Audience()


def test_a_pupils_link_finds_its_lesson_and_leaves_the_address():
    tab = marked(ANA).reloaded(BEN)
    assert tab.grid() == ROWS
    assert links.unpack(tab.link) == links.unpack(LESSON.link())
    first = Tab(hand_ins(), BEN)
    assert "isn't listed here yet: Ben." in first.texts(".gf-receipt")[0]
    assert first.reloaded(LESSON.link()).grid() == ROWS[1:]


def test_one_button_deletes_every_name():
    tab = (
        marked(ANA + ANA + code("Flo", own=OTHER))
        .do("all_sets")
        .do("panel", name="delete")
        .do("delete")
    )
    assert sorted(key.split()[0] for key in tab.private) == ["lesson", "set"]
    assert "Ana" not in str(tab.page)
    assert not tab.page.select("dialog")


def test_a_refused_batch_or_link_loses_nothing():
    crowd = "\n".join(code(f"P{at}") for at in range(MAX_IN_SET))
    for batch, cause in (
        (crowd, "up to 500"),
        ("hello", "no hand-in code"),
        ("x" * 10**6, "limit"),
    ):
        tab = marked(ANA, batch)
        assert cause in tab.reply["notice"]
        assert tab.grid() == ROWS[:1]
    tab = tab.reloaded(LESSON.link()[:-20])
    assert tab.do("open_link", form={"link": LESSON.link()}).grid() == ROWS[:1]
