"""Presenting: a clicker's two keys reach everything, take everything back, and earn nothing."""

import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from gofish_core import Ask, Game, Rules, bots
from gofish_core.activities import links
from gofish_core.activities.lessons.record import SHOWN
from gofish_core.activities.library.steps import position_steps
from gofish_core.activities.present.link import presenting
from gofish_core.activities.present.presenter import Presenter, presented
from gofish_core.hosts.session import Session
from gofish_core.notebook import Choose, Do, Experiment, Predict, Trial, desk, lesson, position
from tests import clicker
from tests.clicker import press
from tests.notebook_cells import activities
from tests.pressing import Page

GAME = Game.arrange(["7 K", "7 2", "3 4"])
beats_of = cache(clicker.beats_of)
each_page = pytest.mark.parametrize("name", clicker.PRESENTABLE)


def send(session, name, **arguments):
    return session.receive({"action": {"do": name, **arguments}, "moment": 0})


@each_page
def test_next_reaches_every_step_and_reveals_every_question(name):
    slides = [beat.slide() for beat in beats_of(name)]
    assert {it.number for it in slides} == set(range(1, slides[0].total + 1))
    asked = [it for it in slides if it.question]
    for covered in (it for it in asked if not it.question.revealed):
        answer = slides[slides.index(covered) + 1].question
        assert (answer.text, answer.revealed) == (covered.question.text, True)
        assert not covered.reply


@each_page
def test_every_press_shows_something_new_and_back_undoes_it(name):
    beats = beats_of(name)
    drawn = [clicker.drawn(beat) for beat in beats]
    shown = beats[-1]
    for at in reversed(range(len(beats) - 1)):
        assert drawn[at] != drawn[at + 1]
        shown = press(shown, "retreat")
        assert clicker.drawn(shown) == drawn[at], at
    assert clicker.drawn(press(shown, "retreat")) == drawn[0]


@each_page
def test_a_slide_has_three_controls_and_earns_nothing(name):
    for beat in beats_of(name):
        html = clicker.drawn(beat)
        others = html.replace(beat.subject.state.form(), "")  # than those for a class's trials
        assert len(re.findall(r"<(?:button|select|input|summary|a)\b", others)) == 3
        assert "data-earned" not in html
        assert not getattr(beat.activity, "solved", None)


@each_page
def test_a_reload_and_the_class_have_the_same_question(name):
    beats = beats_of(name)
    for beat in Random(1).sample(beats, 12):
        session = Session(beats[0].activity)
        session.receive({"open": links.pack(beat.bookmark())})
        assert clicker.drawn(session.activity)
        slide, again = beat.slide(), session.activity.slide()
        assert (again.number, again.question) == (slide.number, slide.question)
        if slide.question:
            right = frozenset() if slide.proving else slide.question.right
            assert beat.audience().question == slide.question._replace(right=right)


def test_a_task_is_done_rightly_with_no_nagging_and_counts_as_shown():
    task = Do("Catch a 7.", GAME, won=Ask(1, "7"))
    shown = press(presented(lesson("Test", task, replace(task))))
    assert shown.activity.line.game.moves == (Ask(1, "7"),)
    assert shown.activity.record[0].answer == SHOWN
    assert press(shown).slide().number == 2


@pytest.mark.parametrize("moral", ["", "Count first."])
def test_the_best_ask_is_named_once(moral):
    game = Game.arrange(["Q K K K", "Q"], rules=Rules(ranks="J Q K"), books=["", "J"])
    shown = press(presented(lesson("Asks", Choose("Which?", game, moral=moral))))
    while chore := shown.chore():
        chore()
    assert [shown.html().count(it) for it in ("★ Best", "Go for the book")] == [1, 1]
    assert shown.slide().reply == moral


def test_a_slide_offers_no_box_to_tap():
    boxed = [html for it in beats_of("06_deduction") if "gf-boxes" in (html := it.html())]
    assert any("<small>Which?</small>" in it for it in boxed)
    assert not any("<small>Tap</small>" in it for it in boxed)


def test_the_rooms_reveal_is_one_press_and_never_a_second():
    step = Predict("Will Bo?", GAME, [Ask(1, "7")], choices=["Yes", "No"], answer="Yes")
    shown = presented(lesson("Test", step))
    revealed = press(shown, "show_answer")
    assert revealed == press(shown) == press(revealed, "show_answer")
    assert not press(revealed, "retreat").audience().question.revealed


def test_a_run_goes_on_by_itself_and_stops_on_its_own_step():
    step = Experiment("Does it?", trial=Trial({"A": bots.random, "B": bots.random}, games=8))
    started = presented(lesson("Test", step, replace(step))).act({"do": "advance"})
    assert "data-after" in started.html()
    done = press(started)
    assert done.slide().question.revealed
    assert done.act({"do": "run_on"}) == done


def test_a_session_enters_and_leaves_at_the_same_place():
    session = Session(activities("02_asking")[0])
    assert "gf-present" in send(session, "present", first={"do": "step", "index": 2})["html"]
    reply = send(session, "advance")
    assert "projector" not in links.unpack(reply["shared"])
    assert "understand" in send(session, "pick", wanted="7")["notice"]
    left = send(session, "stop_presenting")
    assert "gf-present" not in left["html"]
    assert presenting(links.unpack(left["link"])) == links.unpack(reply["link"])


def test_a_page_with_nothing_to_present_opens_as_usual():
    (play, *_) = activities("05_play")
    session = Session(play)
    assert "notice" not in session.receive({"open": links.pack(presenting(play.bookmark()))})
    assert not isinstance(session.activity, Presenter)


@pytest.mark.parametrize("at_the_desk", [True, False])
def test_while_a_class_listens_the_clues_so_far_stay_beside_an_empty_grid(at_the_desk):
    asks = ["Ann asks Bo for 7s", "Bo asks Cy for Queens", "Cy asks Ann for Aces"]
    hands = {"Ann": "A 7 7 K", "Bo": "J Q Q K", "Cy": "A A 7 J"}
    three = position("Three", "", ranks="A 7 J Q K", hands=hands, ocean="K J", moves=asks)
    (_, watch), *_ = position_steps("three", three)
    page = Page(desk(three) if at_the_desk else lesson("Three", watch())).press(do="present")
    heard = []
    for _ in three.game.events[len(three.game.rewind(0).events) :]:
        soup = page.press(do="advance").soup
        heard.append([it.text.split(":")[0] for it in soup.select(".gf-slide-moves span")])
        assert [it.text.strip() for it in soup.select(".gf-slide-grid .gf-cell")] == [""] * 15
    assert heard == sorted(heard)
    assert {tuple(it) for it in heard} == {tuple(asks[:count]) for count in (1, 2, 3)}
