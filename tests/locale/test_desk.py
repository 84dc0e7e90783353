import html
import json
from dataclasses import replace

import pytest

from gofish_core import Refusal
from gofish_core.activities import links
from gofish_core.activities.builder.addresses import MY_LESSON, builder_link
from gofish_core.activities.desk.desk import DEMONSTRATE, FOLLOW, SET_UP
from gofish_core.activities.export.notebook_file import notebook_file
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import Kind, Option, OwnStep
from gofish_core.activities.own_lesson.page import LessonPage
from gofish_core.activities.typed import TYPED
from gofish_core.locale import speaking, store
from tests.activities.own_lessons import EVERY_KIND, NAMES, SMALL
from tests.clicker import beats, drawn
from tests.made_up import english_in, speaking_made_up
from tests.notebook_cells import activities
from tests.pressing import Page

(DESK,) = activities("classroom")
# A language with no table of typed words writes its transcripts in English.
TRANSCRIPT = {"asks", "for", "go", "fish", "gives", "lucky", "books", *TYPED["en"].many}
OURS = {"Ann", "Zoe", "zoe", *NAMES}
TEACHERS = OwnLesson(
    "1",
    tuple(
        replace(it, name="", words="", hint="", notes="2")
        for it in EVERY_KIND.steps
        if it.id != "5"
    ),
)


def do(state, action, **arguments):
    return state.act({"do": action, **arguments})


def mode(name):
    return do(DESK, "desk_mode", name=name)


def holding(own):
    return DESK.opened(builder_link(own).partition("=")[2])


def demonstrations():
    yield do(DESK, "panel", name="share")
    yield do(DESK, "panel", name="play")
    for index in "04":
        state = do(DESK, "open", value=index)
        while state.current.upcoming != "play":
            yield (state := do(state, "next"))
    yield do(do(state, "next"), "why")
    asked = do(state, "which_ask")
    yield do(do(asked, "guess", label=asked.question.choices[0]), "reveal")


def set_ups():
    yield (state := mode(SET_UP))
    for form in (
        {"then": "aim moves"},
        {"name0": "Bo"},
        {"name0": "", "then": "add"},
        {"hand0": "7 7 7 7 7"},
        {"hand1": ""},
        {"moves": "Ann pide reyes a Bo"},
        {"moves": "Ann pide ases a Bo: le da 2"},
        {"moves": "Ann pide sietes a Bo: le da 1, Ann saca un 7"},
        {"then": "show"},
    ):
        yield do(state, "edit", form=form)


def followings():
    yield (state := mode(FOLLOW))
    yield do(do(state, "panel", name="setup"), "setup", form={"hand_size": "?"})
    yield do(state, "add", what="book")
    yield (state := do(state, "whom", player=1))
    yield (state := do(state, "wanted", rank="7"))
    yield (state := do(state, "answer", given=0))
    yield do(state, "cell", player=0, rank="7")
    for line in ("Bo asks Cy for 7s: gives 3\nBo asks Ann for 7s: 3", "Bo asks Zoe for 7s", "¿"):
        yield do(state, "type", form={"text": f"{state.current.text}{line}\n"})


def buildings():
    yield mode(MY_LESSON)
    yield (state := holding(TEACHERS))
    yield do(state, "remove_step", step="1")
    for name in ("course", "lessons"):
        yield do(state, "panel", name=name)
    for step in TEACHERS.steps:
        yield do(state, "edit_step", step=step.id)
    form = do(state, "save_as_step", source=DEMONSTRATE)
    yield do(form, "write_step", form={"kind": "choices", "save": "step"})


def own_lessons():
    yield LessonPage()
    for index in range(len(TEACHERS.steps)):
        yield (state := LessonPage().playing(TEACHERS, index))
        if state.question:
            yield do(state, "hint")
            yield do(state, "choose", label=str.__str__(state.question.choices[0]))


def slides():
    yield from beats(DESK)[::4]
    yield from beats(LessonPage().playing(TEACHERS))


WALKS = [demonstrations, set_ups, followings, buildings, own_lessons, slides]


@pytest.mark.parametrize("walk", WALKS)
@pytest.mark.slow
def test_no_english_is_left(walk):
    for state in walk():
        drawn(state)
    allowed = OURS | (TRANSCRIPT if walk in (set_ups, followings) else set())
    with speaking_made_up():
        for state in walk():
            left = english_in(f"{drawn(state)}{state.audience().html}", allowed)
            assert {it for it in left if not it.startswith(("Ann pide", "Bo asks"))} == set()


def test_a_link_holds_the_same_in_each_language():
    for walk in (demonstrations, own_lessons, buildings):
        english = [json.dumps(it.bookmark()) for it in walk()]
        with speaking("es"):
            assert [json.dumps(it.bookmark()) for it in walk()] == english


def test_modes_are_shown_by_their_names():
    assert repr(DESK) == "<Teacher's desk: Demonstrate, Set up, Follow a real game, My lesson>"
    assert Page(DESK, "es").find(do="desk_mode", name="Set up").labels == ["Preparar"]


def test_a_teachers_words_stay_and_the_solvers_follow_the_reader():
    options = Option("Maybe", True, "Three asks"), Option("Must")
    own = OwnLesson(
        "Three asks",
        (
            OwnStep("1", SMALL, Kind.MUST, "A lucky draw", "Three asks", spot=(0, "K")),
            OwnStep("2", SMALL, Kind.CHOICES, words="Three asks", choices=options),
        ),
    )
    assert own.questions[0].text == "Three asks Does Mohammed have a King?"
    with speaking("es"):
        solved, typed = own.questions.values()
        assert (own.step(0).title, solved.text) == (
            "A lucky draw",
            "Three asks ¿Mohammed tiene un rey?",
        )
        assert solved.labels == ("Seguro", "Imposible", "Quizá")
        assert solved.replies[0].startswith("Las jugadas lo demuestran. ")
        assert (typed.text, typed.labels, typed.right) == (
            "Three asks",
            ("Maybe", "Must"),
            {"Maybe"},
        )
        assert typed.replies[0] == "Three asks"
        assert "Tres jugadas" not in drawn(do(LessonPage().playing(own, 1), "show_answer"))
        assert "## Paso 1: A lucky draw" in notebook_file(own).text


def test_a_ready_made_position_is_set_up_in_the_readers_words():
    with speaking("es"):
        setup = do(mode(SET_UP), "start_from", value="Three asks").current
        assert setup.draft.moves.splitlines()[1] == "Bo pide reinas a Cy"
        assert setup.on_start_from("A lucky draw").shelf == ()
    assert setup.reading.game == DESK.current.script.game


@pytest.mark.parametrize(("typed_in", "hand"), [("es", "as as rey"), ("en", "7 as K")])
def test_typed_cards_are_the_same_cards_in_the_other_language(typed_in, hand):
    with speaking(typed_in):
        state = do(mode(SET_UP), "edit", form={"hand0": "A", "hand1": hand})
        game, link = state.current.reading.game, links.pack(state.bookmark())
        assert not state.current.reading.problem
    with speaking("en" if typed_in == "es" else "es"):
        assert DESK.opened(link).current.reading.game == game


def opened_with_no_spanish(state, monkeypatch):
    """As the English pages of a static site open its link."""
    with speaking("es"):
        link = links.pack(state.bookmark())
    monkeypatch.setattr(store, "languages", lambda: ("en",))
    return DESK.opened(link).current


def test_a_position_typed_in_spanish_opens_without_the_catalogue(monkeypatch):
    form = {"ranks": "as, sietes, jota y reina", "hand0": "as de corazones y 7", "ocean": "jota"}
    with speaking("es"):
        state = do(mode(SET_UP), "edit", form={**form, "hand1": "reina as"})
        game = state.current.reading.game
        assert not state.current.reading.problem
    assert opened_with_no_spanish(state, monkeypatch).reading.game == game


def test_a_game_followed_in_spanish_opens_without_the_catalogue(monkeypatch):
    form = {"names": "Ana, Beto y Tú", "known": "2", "hand": "as dos tres reina reina rey y siete"}
    text = "Ana pide sietes a Beto: ¡a pescar!\nBeto te pide reinas a ti: le da 2"
    with speaking("es"):
        state = do(do(mode(FOLLOW), "setup", form=form), "type", form={"text": text})
        view = state.current.heard.view
        assert state.current.reached == 2
    assert opened_with_no_spanish(state, monkeypatch).heard.view == view


def test_a_player_called_tu_is_spoken_to():
    with speaking("es"):
        state = do(mode(FOLLOW), "setup", form={"names": "Ana y Tú"})
        state = do(do(do(state, "whom", player=1), "wanted", rank="7"), "answer", given=0)
        assert state.current.text == "Ana te pide sietes a ti: ¡a pescar!\n"
        assert "Pides a" in state.html()
    assert DESK.opened(links.pack(state.bookmark())).current.reached == 1


def test_a_refusal_agrees_with_its_cards():
    state = do(mode(SET_UP), "edit", form={"moves": "Ann pide reinas a Bo"})
    assert "Ann has no Queens" in state.html()
    with speaking("es"), pytest.raises(Refusal, match=r"no tiene reinas .* no puede pedirlas"):
        do(state, "save_as_step", source=SET_UP)


def test_the_form_gives_a_chance_once():
    form = do(holding(TEACHERS), "edit_step", step="3")
    (right,) = form.builder.own.question(2).right
    assert html.unescape(form.html()).count(form.builder.own.question(2).label(right)) == 1
