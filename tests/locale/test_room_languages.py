"""One room, read in several languages at once."""

import json
from dataclasses import replace
from itertools import islice

import pytest

from gofish_core.activities.audience import Audience, for_the_class
from gofish_core.activities.questions.question import Question
from gofish_core.activities.slide import Slide
from gofish_core.engine import Refusal
from gofish_core.hosts.rooms import limits
from gofish_core.locale import gettext, language, speaking
from gofish_core.rooms.classroom.shown import MAX_HTML
from gofish_core.rooms.kinds import page_for
from gofish_core.rooms.room import HOST
from tests.activities.test_audience import NAMES, all_moments
from tests.hosts.rooms.serving import Server, on_a_loop
from tests.made_up import CODE, english_in, speaking_made_up
from tests.room_client import FRIENDS, fetch, open_room
from tests.rooms.class_driving import INVITE, Class, question
from tests.rooms.conftest import seeded_deals  # noqa: F401
from tests.rooms.test_friends import acting, history, lobby
from tests.spreadsheets import rows_in

SPANISH = {"Accept-Language": "es-MX,es;q=0.9"}
NOT_OURS = ("Pupil", "Mia", "Zed", "school", "test", "gofish", "join")


def in_two_languages(revealed=False, **changes):
    spanish = {"text": "¿Qué dirá Bo?", "choices": ["Toma", "¡A pescar!"], "reason": "No tiene."}
    return {
        "html": "<p>The table</p>",
        "question": question(revealed),
        "other_pages": {"es": "<p>La mesa</p>"},
        "other_questions": {"es": question(revealed, **spanish | changes)},
    }


def test_votes_in_two_languages_are_one_tally_in_the_teachers():
    group = Class(2)
    group.act(HOST, "names", on=True)
    group.act(HOST, "show", **in_two_languages())
    with speaking("es"):
        assert all(it in group.html(1) for it in ("La mesa", "¿Qué dirá Bo?", "Toma"))
        group.answer(1, 0)
    group.answer(2, 0)
    assert "No tiene" not in str(group.room.to_data())
    group.act(HOST, "show", **in_two_languages(True))
    group.share(group.restarted())
    group.act(HOST, "panel", name="names")
    group.act(HOST, "grid", shown=True)
    for code, ours, theirs in (("en", "Here you are", "Toma"), ("es", "Toma", "Here you are")):
        with speaking(code):
            files = [str(rows_in(group.act(HOST, it))) for it in ("tallies", "results")]
            for text in (group.html(HOST), group.html(1), *files):
                assert ours in text
                assert theirs not in text
            assert f"'{ours}', 2, 2, 'no'" in files[0]
    with speaking("es"):
        assert "No tiene." in group.html(1)


def test_a_language_that_the_page_did_not_send_reads_the_english():
    group = Class(1)
    group.act(HOST, "show", **in_two_languages())
    with speaking_made_up():
        assert "What will Bo say?" in group.html(1)


@pytest.mark.parametrize(
    "changes",
    [
        {"other_questions": {"es": question(True)}},
        {"other_questions": {"es": question(choices=["Una", "Dos", "Tres"])}},
        {"other_questions": {"es": ""}},
        {"other_pages": {"es": "x" * (MAX_HTML + 1)}},
    ],
)
def test_a_translation_must_be_the_same_question_and_within_the_limits(changes):
    with pytest.raises(Refusal):
        Class(0).act(HOST, "show", **in_two_languages() | changes)


@pytest.mark.parametrize("name", NAMES)
def test_every_shipped_question_is_the_same_in_each_language_and_fits_a_message(name):
    group = Class(1)
    for moment in all_moments(name):
        action = for_the_class(moment.audience)
        assert len(json.dumps(action)) < limits.HOST_MESSAGE_BYTES
        group.act(HOST, **action)
        if asked := action["question"] and moment.question:
            with speaking("es"):
                assert tuple(map(str, group.room.poll.choices)) == moment.question.labels
                assert moment.question.choices == asked.choices


def made_up_question(revealed):
    def audience():
        text = gettext("It isn't your turn.")
        asked = Question(text, ("1", "2"), frozenset({"2"}), text, revealed)
        return Audience.of(Slide(lead=gettext("Nobody yet."), moves=[(1, text)], question=asked))

    return for_the_class(audience)


def class_steps(group):
    for panel in ("invite", "game", "tables", "names", "end"):
        yield group.act(HOST, "panel", name=panel)
    yield group.act(HOST, "lock", locked=True)
    yield group.act(HOST, **made_up_question(False))
    yield group.act(HOST, "names", on=True)
    yield group.answer(1, 0)
    yield group.act(HOST, **made_up_question(True))
    yield group.act(HOST, "panel", name="names")
    yield group.act(HOST, "grid", shown=True)
    yield group.act(HOST, "discuss", index=0)
    yield group.act(HOST, **made_up_question(False))
    yield group.act(HOST, "duel", form={"bot": "memory", "length": "short"})
    yield group.let_bots_play()
    yield group.answer(1, 0)
    yield group.act(HOST, "close_vote", poll=group.room.poll.number)
    group.away = {2}
    yield group.share(group.room)
    yield group.split(2)
    yield group.act(HOST, "panel", name="invite")


def test_a_class_room_holds_no_english_though_its_teacher_reads_it():
    group = Class(2)
    with speaking_made_up(), speaking("en"):
        for _ in class_steps(group):
            for member in group.pages:
                group.html(member)
                with speaking(CODE):
                    assert english_in(group.html(member), NOT_OURS) == set()


def test_friends_read_no_english():
    waiting = lobby("Mia", "Bo", "Zed")
    rooms = list(history(acting(lobby("Mia"), HOST, "start").room))
    pages = [
        page_for(room, member, INVITE).seeing(room, online)
        for room in (waiting, replace(waiting, locked=True), *islice(rooms, 3), rooms[-1])
        for member in (HOST, 1)
        for online in (frozenset({member}), frozenset({HOST, 1, 3}))
    ]
    pages += [it.on_who() for it in pages]
    for page in pages:
        page.html()
    with speaking_made_up():
        assert set().union(*(english_in(it.html(), NOT_OURS) for it in pages)) == set()
        refused = pages[0].on_rename({"name": "Mia"})
        assert english_in(refused.html(), NOT_OURS) == set()


def test_nothing_that_friends_store_depends_on_their_language():
    with speaking("es"):
        spanish = lobby("Mia")
        assert "Host" not in page_for(spanish, 1, INVITE).html()
    assert spanish == lobby("Mia")


@pytest.mark.parametrize("name", ["Tú", "You", "Capi", "Host"])
def test_no_guest_passes_for_the_reader_or_the_host(name):
    with speaking("es"), pytest.raises(Refusal):
        lobby(name)


@on_a_loop
async def test_each_connection_is_told_things_in_its_own_language(monkeypatch, tmp_path):
    monkeypatch.setenv("GOFISH_DATA_DIR", str(tmp_path))
    async with Server() as server:
        code, teacher = await server.hosted("class")
        ben = await server.enter(code, name="Ben")
        twin = await server.enter(code, {"additional_headers": SPANISH}, name="Ben")
        assert "ya hay alguien que se llama Ben" in twin.greeting["notice"]
        ana = await server.enter(code, name="Ana")
        await ana.ask({"open": "", "language": "es"})

        await teacher.do("show", **in_two_languages())
        await ana.sees("¿Qué dirá Bo?")
        await ben.sees("What will Bo say?")
        for pupil, says in ((ana, "Esa respuesta no existe."), (ben, "There is no such answer.")):
            assert (await pupil.do("answer", poll=1, choice=9))["notice"] == says
        too_long = await ana.ask({"ping": "x" * limits.GUEST_MESSAGE_BYTES})
        assert "demasiado largo" in too_long["notice"]

        await teacher.send({"action": {"do": "end"}, "moment": teacher.moment})
        assert "¡Gracias por jugar!" in (await ana.reply())["gone"]
        assert "Thanks for playing!" in (await ben.reply())["gone"]

        monkeypatch.setattr(limits, "ROOMS", 0)
        refused = await open_room(server.url, "friends", FRIENDS, headers=SPANISH)
        assert "Ya hay 0 salas" in refused["notice"]
        assert language() == "en"


@on_a_loop
async def test_the_door_holds_no_english(monkeypatch, tmp_path):
    monkeypatch.setenv("GOFISH_DATA_DIR", str(tmp_path))
    async with Server() as server:
        codes = [(await open_room(server.url, it, FRIENDS))["code"] for it in ("class", "friends")]
        with speaking_made_up(), speaking("en"):
            for path in ("", "123", "BBBBBB", *codes):
                address = f"{server.url}gofish/join/{path}"
                page = (await fetch(address, headers={"Accept-Language": CODE})).body.decode()
                assert f'<html lang="{CODE}"' in page
                menu_start, menu_end = page.index("<details"), page.index("</details>")
                assert english_in(page[:menu_start] + page[menu_end:], codes) == set()
