from dataclasses import replace

from bs4 import BeautifulSoup

from gofish_core.activities.homework.results import Cell, Mistake, Results, Row
from gofish_core.activities.homework.results_file import results_file
from gofish_core.activities.questions.question import Question
from tests.spreadsheets import rows_in

RESULTS = Results(
    (
        Question(
            "How likely?", ("1/2", "1/3", "=2"), {"1/3"}, "", replies=("Count.", "Yes.", "Never.")
        ),
        Question("<i>Fun?</i>", ("Yes", "No"), frozenset(), ""),
    ),
    (
        Row("=1+1", (Cell(0, hints=2), Cell(1))),
        Row("Zoë", (Cell(1), Cell())),
        Row("<b>Al", (Cell(0), Cell(passed=True))),
        Row("Bea", (Cell(2), Cell(0))),
    ),
    ("1", "2"),
)


def test_the_commonest_mistake_comes_with_its_own_reason():
    marked, opinion = RESULTS.summaries
    assert marked == (4, 1, (Mistake("1/2", 2, "Count."),))
    assert opinion == (2, 0, ())


def test_mistakes_that_tie_are_all_given():
    (tied, _) = replace(RESULTS, rows=RESULTS.rows[1:]).summaries
    assert tied.mistakes == (Mistake("1/2", 1, "Count."), Mistake("=2", 1, "Never."))


def test_the_grid_reads_without_colour_and_keeps_text_as_text():
    page = BeautifulSoup(RESULTS.html(), "html.parser")
    assert [[it.get_text().strip() for it in row.select("th, td")] for row in page.tbody("tr")] == [
        ["=1+1", "0 of 1", "✗ 1/2 Hints: 2", "No"],
        ["Zoë", "1 of 1", "✓ 1/3", "–"],
        ["<b>Al", "0 of 1", "✗ 1/2", "?"],
        ["Bea", "0 of 1", "✗ =2", "Yes"],
    ]
    assert not page.select("i, button")


def test_the_spreadsheet_has_no_formula_or_date():
    file = results_file(RESULTS, "Odds: 1/6?", "Year 8")
    assert file.filename == "Odds 1 6 - Year 8 - answers.xlsx"
    rows = rows_in(file)
    assert rows[1:4] == [
        ["=1+1", 0, "1/2", 0, 2, "No", "", 0],
        ["Zoë", 1, "1/3", 1, 0, "", "", 0],
        ["<b>Al", 0, "1/2", 0, 0, "looked at the answer", "", 0],
    ]
    assert [row[2] for row in rows[5:]] == ["", "How likely?", "1/3", "1/2", 2, "Count."]


def test_questions_have_their_steps_numbers_in_the_grid_and_the_file():
    results = replace(RESULTS, numbers=("2", "5"))
    page = BeautifulSoup(results.html(), "html.parser")
    assert [it.text for it in page.select("thead b, .gf-mistakes b")] == ["2", "5", "2", "5"]
    assert rows_in(results_file(results, ""))[0][2::3] == ["Q2 first answer", "Q5 first answer"]
