"""The grid as a spreadsheet."""

from ...locale import gettext
from ...render.narration import say
from ...render.spreadsheet import Value, file_name, spreadsheet
from ..activity import Download
from ..questions.question import Question
from .results import Cell, Results, Summary, answer_given, outcome


def results_file(results: Results, title: str, label: str = "", *, hints: bool = True) -> Download:
    """A row for each pupil, and under them what each question was and how it went.

    The file is named after the lesson's `title` and the class's `label`.
    """
    parts = ("answer", "mark", "hints") if hints else ("answer", "mark")
    headings = [say(f"results_file.{part}", number=it) for it in results.numbers for part in parts]
    rows: list[list[Value]] = [[say("results_file.pupil"), say("results_file.score"), *headings]]
    for row in results.rows:
        pairs = zip(results.questions, row.cells, strict=True)
        fields = (it for pair in pairs for it in _fields(*pair)[: len(parts)])
        rows.append([row.name, results.score(row), *fields])
    # An empty row keeps what follows out of a sort of the pupils.
    rows.append([])
    gap = [""] * (len(parts) - 1)
    footers = list(map(_footer, results.questions, results.summaries))
    for at, about in enumerate(("question", "right", "mistake", "made_by", "reason")):
        fields = (it for footer in footers for it in (footer[at], *gap))
        rows.append([say(f"results_file.{about}"), "", *fields])
    return Download.binary(file_name(title, label, gettext("answers")), spreadsheet(rows))


def _fields(question: Question, cell: Cell) -> tuple[Value, ...]:
    how = outcome(question, cell)
    answer = answer_given(question, cell)
    marks: dict[str, Value] = {"right": 1, "wrong": 0}
    return say("results_file.passed") if how == "passed" else answer, marks.get(how, ""), cell.hints


def _footer(question: Question, summary: Summary) -> tuple[Value, ...]:
    return (
        question.text,
        " | ".join(question.label(it) for it in question.choices if it in question.right),
        " | ".join(it.choice for it in summary.mistakes),
        summary.mistakes[0].pupils if summary.mistakes else "",
        " | ".join(it.reason for it in summary.mistakes if it.reason),
    )
