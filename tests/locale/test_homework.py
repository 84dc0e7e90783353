"""Homework passes between a pupil and a teacher who read different languages."""

from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from gofish_core.activities.homework.pasted import codes_in
from gofish_core.activities.homework.pupil import own_lesson
from gofish_core.activities.homework.results import Cell
from gofish_core.activities.homework.teacher import MAX_PASTE, hand_ins
from gofish_core.activities.notes.window import notes_button
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import Kind, Option, OwnStep, Shipped
from gofish_core.engine import DamagedSave
from gofish_core.locale import speaking
from tests.homework import doing
from tests.made_up import CODE, english_in, speaking_made_up
from tests.spreadsheets import rows_in

# The teacher's own words are ones that the catalogue also has.
OPTIONS = (Option("Can't", True, "Listen"), Option("Must", False, "Worksheet"))
LESSON = OwnLesson(
    "Listen",
    (
        OwnStep("1", doing.MOMENT, Kind.MUST, spot=(1, "7")),
        OwnStep("2", Shipped("02_asking", "which-rank")),
        OwnStep("3", Shipped("08_puzzles", "the-last-ace")),
        OwnStep("4", doing.MOMENT, Kind.CHOICES, words="Show me", choices=OPTIONS),
    ),
)
TYPED = {"Listen", "Can", "Must", "Worksheet", "Show", "me", "Max", "Nia", "Ana", "Luis", "GFA"}


class Tab(doing.Tab):
    def __init__(self, activity, language):
        self.language = language
        super().__init__(activity, LESSON.link())

    def send(self, message):
        return super().send(message | {"language": self.language} if "open" in message else message)

    def english(self):
        """But for the excerpts of codes."""
        found = english_in(self.page, TYPED) | english_in(self.reply.get("notice") or "", TYPED)
        return {it for it in found if "GFA-" not in it}


def handed_in(language):
    """The second choice on the screen, at every step."""
    tab = Tab(own_lesson(), language).do("sign", form={"name": "Ana"})
    for step in range(len(LESSON.steps)):
        tab.do("step", index=step)
        tab.do("choose", label=str(tab.session.activity.lesson.cue().choices[1].label))
    return tab.do("hand_in").texts("code")[0]


def marked(language, pasted):
    return Tab(hand_ins(), language).do("add", form={"codes": pasted})


@pytest.mark.parametrize(("pupil", "teacher"), [("es", "en"), ("en", "es")])
def test_a_code_is_marked_in_the_teachers_language(pupil, teacher):
    crossed, same = (marked(teacher, handed_in(it)) for it in (pupil, teacher))
    assert crossed.grid() == same.grid()
    assert crossed.texts(".gf-mistakes") == same.texts(".gf-mistakes")
    ((name, _, *answers),) = crossed.grid()
    assert name == "Ana"
    assert answers[0][2:] == {"en": "Can't have", "es": "Imposible"}[teacher]
    assert answers[3] == "✗ Must"


def test_the_spreadsheet_is_in_the_teachers_language():
    page = marked("en", handed_in("en")).session.activity
    with speaking("es"):
        download = page.on_download()
    headings, ana, _, questions, *_, reasons = rows_in(download)
    assert download.filename.endswith(" - respuestas.xlsx")
    assert headings[1:3] == ["Respuestas correctas", "P1 primera respuesta"]
    assert ana[2] == "Imposible"
    assert "¿" in questions[2]
    assert (questions[-3], reasons[-3]) == ("Show me", "Worksheet")


def test_a_lesson_has_one_fingerprint():
    with speaking("es"):
        read = OwnLesson.from_link(LESSON.link())
        marks = read.fingerprint, read.identity, [it.right for it in read.questions.values()]
    assert marks == (
        LESSON.fingerprint,
        LESSON.identity,
        [it.right for it in LESSON.questions.values()],
    )


def test_codes_are_found_in_a_spanish_email():
    names = ("Ángel Muñoz", "Begoña", "Antonio")
    first, second, third = (doing.code(it, Cell(1), own=LESSON) for it in names)
    email = (
        f"Asunto: RV: ¿Así está bien?\n¡Hola! Mi código es «{first}». Olvidé las GAFAS.\n"
        f"El mié, 3 de mar. de 2027 a la(s) 4:05 p.\u202fm., Begoña escribió:\n"
        f"> Aquí va:\u00a0{second[:20]}\n> {second[20:].lower()}\n> Enviado desde mi teléfono\n"
        f"Antonio;3.º B;{third};sí"
    )
    assert tuple(it.what.name for it in codes_in(email)) == names
    assert [row[0] for row in marked("es", email).grid()] == ["Ángel Muñoz", "Antonio", "Begoña"]


def test_a_pupils_pages_have_no_english():
    page = own_lesson()
    with speaking_made_up():
        tab = Tab(page, CODE)
        assert tab.english() == set()
        assert tab.do("sign", form={"name": ""}).reply["notice"]
        assert tab.english() == set()
        assert tab.do("sign", form={"name": "Ana"}).english() == set()
        for press in ("hand_in", "change_pupil", "just_look"):
            assert tab.do(press).english() == set()


def test_the_teachers_page_has_no_english():
    def code(name, *cells, **options):
        return doing.code(name, *cells, **{"own": LESSON} | options)

    ana = code("Ana", Cell(1, 2), Cell(passed=True), Cell(0), Cell(1))
    pasted = [ana, ana, code("Ana", Cell(0), sitting=2), code("Luis", Cell(9)), ana[:-3]]
    pasted.append(code("Luis", own=doing.OTHER))
    page = hand_ins()
    page.resume(LESSON.to_data()).on_add({"codes": ana}).results.html()
    with speaking_made_up():
        tab = Tab(page, CODE)
        for codes in ("\n".join(pasted), "?", " " * (MAX_PASTE + 1)):
            assert tab.do("add", form={"codes": codes}).english() == set()
        with_names = " ".join(
            str(it) for row in rows_in(tab.session.activity.on_download()) for it in row
        )
        assert english_in(with_names, TYPED) == set()
        assert tab.do("panel", name="delete").english() == set()
        assert tab.do("panel", name="row").english() == set()
        assert tab.do("set_again").english() == set()
        for label in ("", "3", "4"):
            assert tab.do("set_again").do("set", form={"label": label}).english() == set()
        assert tab.do("all_sets").english() == set()
        assert tab.do("ask_remove", tag=LESSON.tag).english() == set()
        assert tab.do("remove_set").english() == set()
        for link in ("", ana, "?"):
            assert tab.do("open_link", form={"link": link}).reply["notice"]
            assert tab.english() == set()


def test_the_notes_window_has_no_english_but_the_teachers():
    first, second, *_ = LESSON.steps
    own = OwnLesson("", (replace(first, name="Listen", notes="Show me"), second))
    with speaking_made_up():
        button = BeautifulSoup(notes_button(own), "html.parser")
    assert english_in(button) == {"Listen", "Show me"}
    assert english_in(button.button["data-notes-window"]) == set()
    assert english_in(button.button["data-blocked"]) == set()


def test_a_damaged_record_of_answers_is_refused_in_the_readers_language():
    saved = own_lesson().playing(LESSON, 1).bookmark()
    saved["place"]["record"] = [[0, -1]]
    with speaking_made_up(), pytest.raises(DamagedSave) as refusal:
        own_lesson().resume(saved)
    assert english_in(str(refusal.value)) == set()
