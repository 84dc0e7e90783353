from random import Random

import pytest

from gofish_core import Rules
from gofish_core.activities import links
from gofish_core.activities.follow.follow import follow
from gofish_core.activities.follow.setup import SeatingForm
from gofish_core.activities.follow.transcript import read_transcript
from gofish_core.engine.following import Drawn, Laid, Said
from gofish_core.locale import speaking
from gofish_core.locale.likeness import unaccented
from tests.activities.own_lessons import played
from tests.hearing import record_of, written

NAMES = ("Ana", "Beto", "José María")
ASK = Said(0, 1, "7")
MISS, TWO = ASK._replace(given=0), ASK._replace(given=2)
LUCKY, BOOK = MISS.and_then(Drawn(0, "7")), TWO.and_then(Laid(0, "7"))
LINES = {
    "Ana pide sietes a Beto: ¡a pescar!": MISS,
    "Ana le pide a Beto sietes. No tiene, ¡vete a pescar!": MISS,
    "Ana le pidió un siete a Beto y Beto le dijo que no": MISS,
    "Jugada 1: Ana pide el 7 a Beto - pesca": MISS,
    "Ana pide 7s a Beto, a robar, Ana roba una carta, sin suerte": MISS,
    "Ana pide sietes a Beto: no le da ninguno": MISS,
    "Ana pide sietes a Beto y Ana va a pescar": MISS,
    "Ana le pregunta a Beto si tiene sietes\nBeto: No, lo siento. ¡A pescar!": MISS,
    "Ana: Beto, ¿tienes algún siete?\nBeto: No tengo sietes": MISS,
    "Ana pide sietes a Beto: le da 2": TWO,
    "Ana pide a Beto sus sietes y Beto le da dos a Ana": TWO,
    "Ana pide sietes a Beto; Beto le dio a Ana 2 cartas": TWO,
    "Ana: ¿Tienes sietes, Beto?\nBeto: Sí, aquí tienes dos sietes\nAna: ¡Gracias!": TWO,
    "Ana: Oye, Beto, ¿me das tus sietes? Sí, tengo dos": TWO,
    "Ana a Beto: ¿sietes? Toma, dos": TWO,
    "Ana pide sietes a Beto\nAna recibe 2": TWO,
    "Ana pide sietes a Beto: le da un 7": ASK._replace(given=1),
    "Ana pide sietes a Beto: ¡a pescar! Con suerte": LUCKY,
    "Ana pide sietes a Beto, a pescar, ¡pesca con suerte!": LUCKY,
    "Ana pide sietes a Beto: a pescar\nAna saca un siete y repite": LUCKY,
    "Ana pide sietes a Beto: a pescar, y le sale el 7": LUCKY,
    "Ana pide sietes a Beto: a pescar\nAna robó una reina": MISS.and_then(Drawn(0, "Q")),
    "Ana pide sietes a Beto: le da 2, ¡cuarteto!": BOOK,
    "Ana pide sietes a Beto: le da 2\nAna baja los cuatro sietes": BOOK,
    "Ana pide sietes a Beto: le da 2 y Ana forma un cuarteto de sietes": BOOK,
    "Ana: Beto, ¿tienes reinas? ¡A pescar!": Said(0, 1, "Q", 0),
    "José María pide ases a Ana: le da uno": Said(2, 0, "A", 1),
    "Ana pide A a José María: le da 1 a Ana": Said(0, 2, "A", 1),
    "Ana pide a Beto doses: le da dos": Said(0, 1, "2", 2),
    "Ana pide un dos a Beto: le da un dos": Said(0, 1, "2", 1),
    "Ana pide sotas a Beto: 3": Said(0, 1, "J", 3),
    "Ana asks Beto for 7s: ¡a pescar!\nlucky": LUCKY,
    "Ana pide sietes a Beto: gives 2\nAna baja sietes": BOOK,
}


def read(text, names=NAMES):
    return read_transcript(text, names, Rules())


@pytest.mark.parametrize("text", LINES)
def test_spanish_is_read_however_it_is_typed(text):
    hasty = unaccented(text).replace("¡", "").replace("¿", "")
    for typed in (text, hasty.lower(), text.upper()):
        found = read(typed)
        assert (found.moves, found.problem, found.title) == ((LINES[text],), None, ""), typed


@pytest.mark.parametrize(
    "line", ["Beto, ¿tienes reinas?", "¿Tienes reinas, Beto?", "Ana pide reinas"]
)
def test_one_name_is_enough_only_for_two_players(line):
    assert read(f"{line}\nNo", NAMES[:2]).moves == (Said(0, 1, "Q", 0),)
    assert "Who asks whom?" in read(f"{line}\nNo").problem.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana pide sietes a Zoe: a pescar", "Who is “zoe”?"),
        ("Ana pide a Zoe sietes: a pescar", "Who is “zoe”?"),
        ("Ana pide onces a Beto: a pescar", "“onces” is not a rank"),
        ("Ana pide sietes a Beto", "What was the answer?"),
        ("Ana pide sietes a Beto: ¡a", "isn't clear"),
        ("Ana pide sietes a Beto: se los da", "isn't clear"),
        ("Ana pide sietes a Beto: le da 2 reyes", "the answer isn't"),
        ("Ana pide sietes a Beto: Ana le da 2", "It is Beto who answers"),
        ("Ana pide sietes a Beto: le da 2 a José María", "It is Beto who answers"),
        ("Ana pide sietes a Beto: a pescar, no saca un 7", "isn't clear"),
        ("Ana pide sietes a Beto: a pescar, no forma cuarteto de reyes", "isn't clear"),
        ("Ana pide sietes a Beto: a pescar, Ana roba 1", "two different answers"),
        ("Ana pdie sietes a Beto: a pescar", "isn't clear"),
    ],
)
def test_a_doubtful_line_is_refused_with_its_cause(text, cause):
    assert cause in read(text).problem.text


@pytest.mark.parametrize(
    "title", ["Partida 2 de Ana y Beto", "Clase de Ana, 3 de mayo", "¡A pescar!"]
)
def test_a_spanish_title_is_one(title):
    assert read(f"{title}\nAna pide sietes a Beto: a pescar")[1:] == ((MISS,), (2,), None, title)


@pytest.mark.parametrize("names", [("Reina", "Rey", "Eli"), ("You", "Ana", "A"), ("Tú", "Da", "Y")])
@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_written_in_spanish_is_read_in_english(seed, names):
    seating, opening, moves = record_of(played(Random(seed), 3, 13, 200))
    with speaking("es"):
        text = written(seating, opening, moves)
    assert " pide " in text
    assert read(text, seating.names)[:2] == (opening, moves)
    page = follow(text, ", ".join(seating.names))
    with speaking("es"):
        renamed = page.on_setup({"names": ", ".join(names)})
    reopened = follow().opened(links.pack(renamed.bookmark()))
    assert (reopened.transcript.moves, reopened.transcript.problem) == (moves, None)


def test_the_buttons_carry_on_in_the_readers_language():
    page = follow("Ann asks Bo for 7s: go fish\n")
    with speaking("es"):
        page = page.on_lucky().on_whom(2).on_wanted("Q").on_answer(0).on_lucky()
        page = page.on_whom(1).on_wanted("K").on_answer(3).on_add("book")
    page = page.on_whom(1).on_wanted("A").on_answer(1)
    assert page.text.splitlines() == [
        "Ann asks Bo for 7s: go fish, con suerte",
        "Ann pide reinas a Cy: ¡a pescar! Con suerte",
        "Ann pide reyes a Bo: le da 3",
        "Ann baja reyes",
        "Ann asks Bo for Aces: gives 1",
    ]
    assert (page.reached, page.trouble) == (4, None)


def test_y_joins_only_the_last_name():
    assert SeatingForm("Ana, Beto e Inés").listed_names == ["Ana", "Beto", "Inés"]
    assert SeatingForm("Ana y Beto").listed_names == ["Ana", "Beto"]
    assert SeatingForm("Ana y Beto, Caro").listed_names == ["Ana y Beto", "Caro"]
