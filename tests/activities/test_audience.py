"""What pupils are sent: nothing hidden, nothing to press, and no answer before its time."""

import json
import re
from dataclasses import replace
from html import unescape

import pytest
from bs4 import BeautifulSoup

from gofish_core.activities.board.board import Board
from gofish_core.activities.board.inspector import Inspector
from gofish_core.activities.board.timeline import Timeline
from gofish_core.activities.follow.follow import follow
from gofish_core.activities.lessons.experiment_steps import Example, Experiment
from gofish_core.activities.lessons.lesson import Lesson
from gofish_core.activities.lessons.steps import Predict
from gofish_core.activities.lessons.task import Do
from gofish_core.activities.puzzles.page import Puzzles
from gofish_core.activities.switch import Switch
from gofish_core.notebook import GrowTree
from gofish_core.render.moves_told import moves_told
from gofish_core.render.sight import EVERYTHING, SPECTATOR
from gofish_core.render.templating import stills
from tests.notebook_cells import NOTEBOOKS, activities, with_step
from tests.playing import look_alike

NAMES = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb") if activities(path.stem))


def moments(activity):
    if isinstance(activity, Switch):
        for mode in activity.modes.values():
            yield from moments(mode)
    elif isinstance(activity, Lesson):
        # Finding an example means playing a tournament.
        steps = enumerate(activity.steps)
        yield from (activity.on_step(at) for at, step in steps if not isinstance(step, Example))
    elif isinstance(activity, Puzzles):
        yield from map(activity.on_puzzle, range(len(activity.written)))
    elif hasattr(activity, "ready_made") and isinstance(activity, Board):
        for index in range(len(activity.ready_made)):
            opened = activity.on_open(str(index))
            yield opened.on_jump(opened.line.reached).on_predict()
    else:
        yield activity


def all_moments(name):
    return [moment for activity in activities(name) for moment in moments(activity)]


def sent(activity):
    with stills():
        return activity.audience().action()


def asked(activity):
    return json.loads(sent(activity)["question"] or "{}")


@pytest.mark.parametrize("name", NAMES)
def test_pupils_get_no_controls_and_nothing_of_a_peek(name):
    for moment in all_moments(name):
        usual = sent(moment)
        for control in ("<button", "<input", "<select", "<textarea", "data-do", "data-after"):
            assert control not in usual["html"]
        if isinstance(moment, Board):
            assert "gf-table" in usual["html"] or "gf-stage" in usual["html"]
            for viewer in (1, SPECTATOR, EVERYTHING):
                assert sent(replace(moment, seen_by=viewer)) == usual


def test_other_hidden_cards_look_the_same():
    compared = set()
    for name in NAMES:
        for moment in all_moments(name):
            if not isinstance(moment, Board) or getattr(moment, "seen_by", None) == EVERYTHING:
                continue
            line = moment.line
            seat = moment.viewer if isinstance(moment, Lesson | Puzzles) else SPECTATOR
            twin = look_alike(line.game, None if seat == SPECTATOR else seat, tries=6)
            if twin is None:
                continue
            other = replace(moment, line=Timeline(twin, line.shown, line.reached))
            if isinstance(moment, Lesson):
                if moment.step.staged or moment.step.kind not in ("Watch", "Predict"):
                    continue
                step = replace(moment.step)
                vars(step)["game"] = twin
                other = with_step(other, step)
            assert sent(other) == sent(moment), (name, moment)
            compared.add(type(moment).__name__)
    assert compared >= {"Lesson", "Puzzles", "Demonstration", "Play"}


def test_another_right_answer_looks_the_same():
    lessons = [it for name in NAMES for it in all_moments(name) if isinstance(it, Lesson)]
    bets = [it for it in lessons if isinstance(it.step, Predict)]
    assert len(bets) > 10
    for moment in bets:
        for label in moment.step.choices:
            step = replace(moment.step, answer=lambda game, label=label: label)
            assert sent(with_step(moment, step)) == sent(moment)


@pytest.mark.parametrize("name", NAMES)
def test_each_question_has_its_own_id_and_gains_its_answer_when_revealed(name):
    questions = [(it, before) for it in all_moments(name) if (before := asked(it))]
    assert len({before["id"] for _, before in questions}) == len(questions)
    for moment, before in questions:
        assert (before["right"], before["reason"], before["revealed"]) == ([], "", False)
        if isinstance(getattr(moment, "step", None), Experiment):
            continue
        shown = moment.act({"do": "show_answer"})
        after = asked(shown)
        assert after["id"] == before["id"]
        concluded = shown
        while concluded.slide().proving:
            assert (asked(concluded)["reason"], asked(concluded)["right"]) == ("", [])
            concluded = concluded.next_beat()
        assert asked(concluded)["reason"]
        assert {after["choices"][at] for at in asked(concluded)["right"]} == set(
            map(moment.question.label, moment.question.right)
        )
        assert sent(shown.act({"do": "show_answer"})) == sent(shown)


def lesson_tasks():
    lessons = [it for name in NAMES for it in all_moments(name) if isinstance(it, Lesson)]
    return [it for it in lessons if it.question or isinstance(it.step, Do)]


def words_of(page):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page)).split())


def test_every_question_carries_the_cards_and_moves_that_it_rests_on():
    listed = 0
    for moment in lesson_tasks():
        step, closed = moment.step, replace(moment, inspector=Inspector(open=False))
        if isinstance(step, Experiment):
            clues, cards = [step.setup], []
        else:
            # With every card face up, or a rule to predict, earlier moves decide nothing.
            deduces = step.staged or (isinstance(step, Do) and step.seen_by != EVERYTHING)
            clues = moves_told(step.view(step.first), moment.narrator) if deduces else []
            listed += bool(clues)
            cards = [card for hand in moment.sight.hands for card in hand or ()]
        for page in (closed.html(), sent(closed)["html"]):
            assert [it for it in clues if it not in words_of(page)] == [], (moment, moment.index)
            if isinstance(step, GrowTree):  # Its trunk gives the hand's ranks, without suits.
                chips = BeautifulSoup(page, "html.parser").select(".gf-trunk .gf-chip")
                assert [it.text for it in chips] == [card.rank for card in cards]
            else:
                assert [it for it in cards if f'data-card="{it}"' not in page] == [], moment.index
    assert listed > 10


def test_no_task_is_decided_by_a_card_that_is_face_down():
    tasks = [it for it in lesson_tasks() if isinstance(it.step, Do) and it.question]
    hidden = [it for it in tasks if it.step.seen_by != EVERYTHING]
    assert len(hidden) >= 3
    for moment in hidden:
        for seed in range(4):
            twin = look_alike(moment.step.game, 0, seed)
            step = replace(moment.step, position=twin, moves=())
            assert step.question(moment).right >= moment.question.right, (moment, moment.index)


def test_pupils_can_read_the_moves_that_they_are_told_to():
    page = words_of(sent(activities("06_deduction")[0].on_step(11))["html"])
    assert "1 Bo asks Cy for Aces. Cy has no Aces." in page
    assert "2 Cy asks Bo for Kings. Bo has no Kings." in page


def test_a_question_says_where_it_comes_from():
    questions = [asked(it) for name in NAMES for it in all_moments(name) if asked(it)]
    assert all(it["source"] for it in questions)
    assert len({(it["source"], it["text"]) for it in questions}) == len(questions)
    assert asked(activities("06_deduction")[0].on_step(3))["source"] == "Deduction: An ask"


def test_a_bet_shows_no_figures_until_its_run_is_over(monkeypatch):
    bet = next(it for it in all_moments("09_strategy") if isinstance(it.step, Experiment))
    monkeypatch.setattr(bet.step.trial, "deals", 10)
    state = bet.act({"do": "show_answer"})
    while not state.question.revealed:
        assert sent(state) == sent(bet)
        state = state.on_mark(0)
    assert asked(state)["right"]
    assert "<polyline" in sent(state)["html"]


@pytest.mark.parametrize("name", NAMES)
def test_pupils_are_not_told_to_press_what_they_do_not_have(name):
    for moment in all_moments(name):
        if isinstance(moment, Lesson):
            words = sent(moment)["html"].split("</div>")[0] + asked(moment).get("text", "")
            assert not re.search(r"\b(Tap|[Pp]ress)\b", words)


def test_a_finished_lesson_leaves_no_question_open():
    bet = next(it for it in all_moments("02_asking") if isinstance(it.step, Predict))
    assert asked(bet)
    assert not asked(replace(bet, finished=True))


def test_a_guided_ask_is_not_put_to_the_vote():
    tasks = [it for it in all_moments("02_asking") if isinstance(it.step, Do)]
    assert {(bool(it.step.guide), bool(asked(it))) for it in tasks} == {
        (True, False),
        (False, True),
    }


def test_the_projector_and_the_class_get_one_answer_whoever_is_looking():
    (desk,) = activities("classroom")
    demo = desk.current.on_jump(desk.current.line.reached)
    asking = demo.on_cell(1, "J")  # Bo knows that he has one
    for state in (asking.on_see("1"), demo.on_see("1").on_cell(1, "J")):
        shown = state.on_next()
        assert (shown.question.right, asked(shown)["right"]) == ({"Maybe"}, [2])
        assert shown.html() == asking.on_next().html()


def test_a_hint_that_gives_the_reason_stays_with_the_teacher():
    (page,) = activities("08_puzzles")
    assert sent(page.on_hint().on_hint().on_hint()) == sent(page)


def test_the_desk_sends_opened_hands_but_nothing_of_the_set_up_form():
    (desk,) = activities("classroom")
    assert "data-card" not in sent(desk)["html"]
    assert "data-card" in sent(desk.act({"do": "hands"}))["html"]
    assert sent(desk.on_desk_mode("Set up")) == {"do": "show", "html": "", "question": ""}


def test_a_real_game_is_followed_without_its_known_hand():
    public = follow("Ann asks Bo for 7s: go fish\n")
    public = public.on_setup({"names": "Ann, Bo", "ranks": "A 7 J Q K", "hand_size": "3"})
    private = public.on_setup({"known": "0", "hand": "7 7 K"}).on_add("draw").on_news("Q")
    assert not private.heard.conflict
    assert private.html() != public.html()
    assert sent(private) == sent(public)
    assert "gf-grid" in sent(public)["html"]
