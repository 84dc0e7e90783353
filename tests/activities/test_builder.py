import base64
import html
import json
import random
import re
from dataclasses import replace

import pytest

from gofish_core import Refusal
from gofish_core.activities import links
from gofish_core.activities.builder.addresses import MY_LESSON, builder_link
from gofish_core.activities.desk.desk import DEMONSTRATE, SET_UP
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import MAX_WORDS, Kind
from gofish_core.hosts.session import Session
from tests.notebook_cells import activities

(DESK,) = activities("classroom")
NOTE = "Watch Mia's table"


def do(state, action, **arguments):
    return state.act({"do": action, **arguments})


def page(state):
    return html.unescape(state.html())


def asking(state=DESK):
    """Three asks, at its first question."""
    state = do(do(state, "desk_mode", name=DEMONSTRATE), "open", value="0")
    while not state.question:
        state = do(state, "next")
    return state


def begun(state=DESK):
    return do(asking(state), "save_as_step", source=DEMONSTRATE)


def write(state, **fields):
    return do(state, "write_step", form=fields)


def listed(state):
    return do(state, "desk_mode", name=MY_LESSON)


def built(*names):
    state = DESK
    for name in names:
        state = write(begun(state), name=name, notes=NOTE, save="step")
    return listed(state)


def names(state):
    return [step.name for step in state.builder.own.steps]


def reloaded(state, link=None):
    session = Session(DESK)
    link = link or links.pack(state.bookmark())
    assert "notice" not in session.receive({"open": link, "private": state.private()})
    return session.activity


def test_two_presses_keep_the_question_on_show_and_return_to_it():
    before = asking()
    form = do(before, "save_as_step", source=DEMONSTRATE)
    assert "Answer: Must have." in page(form)
    assert before.question.reason in page(form)
    after = write(form, save="step")
    assert after.current == before.current
    assert "Saved as step 1" in page(after)
    assert "Saved as step" not in page(do(after, "next"))
    (asked,) = after.builder.own.questions.values()
    assert (asked.text, asked.right) == (before.question.text, {asked.choices[0]})


def test_how_likely_suggests_a_cell_that_the_clues_leave_open():
    state = write(begun(), kind="likely", **begun().builder.work.form.chosen)
    assert not state.builder.work.form.solution.problem
    assert write(state, save="step").builder.own.steps[0].kind is Kind.LIKELY


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "likely", "likely": "0 7"}, "settle"),
        ({"kind": "which_ask"}, "estimates"),
        ({"kind": "choices", "label0": "Yes", "label1": "No"}, "Mark at least one"),
        ({"hint": "x" * (MAX_WORDS + 1)}, "limit"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_typing(fields, cause):
    state = write(begun(), words="Think <b>hard</b>", save="step", **fields)
    assert cause in page(state)
    assert not state.builder.own.steps
    for kept in state, reloaded(state):
        assert "Think &lt;b&gt;hard&lt;/b&gt;</textarea>" in kept.html()


def test_a_choice_can_be_unticked_and_empty_rows_are_left_out():
    rows = {"label0": "Ann", "label1": "", "label2": "Bo", "reply2": "He asked."}
    state = write(begun(), kind="choices", words="Who?", right0="on", **rows)
    (step,) = write(state, right2="on", save="step", **rows).builder.own.steps
    assert step.choices == (("Ann", False, ""), ("Bo", True, "He asked."))


def test_set_up_is_saved_after_its_moves_or_refused_with_its_own_cause():
    state = do(DESK, "desk_mode", name=SET_UP)
    good = do(state, "edit", form={"moves": "Ann asks Bo for 7s"})
    saved = write(do(good, "save_as_step", source=SET_UP), save="step")
    assert saved.mode == SET_UP
    assert saved.builder.own.steps[0].source.game == good.current.reading.game
    with pytest.raises(Refusal, match="Moves so far, line 1"):
        do(
            do(state, "edit", form={"moves": "Ann asks Bo for Kings"}),
            "save_as_step",
            source=SET_UP,
        )


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "watch", "seen_by": "everything"},
        {"kind": "watch", "start": "None", "seen_by": "1"},
        {"kind": "must", "must": "2 K"},
        {"kind": "likely"},
        {"kind": "choices", "words": "Who?", "label0": "A", "label1": "B", "right1": "on"},
    ],
)
def test_editing_one_field_changes_nothing_else(fields):
    state = listed(write(begun(), notes=NOTE, save="step", **fields))
    (step,) = state.builder.own.steps
    edited = write(do(state, "edit_step", step=step.id), name="New", save="step")
    assert edited.builder.own.steps == (replace(step, name="New"),)


def test_steps_move_and_every_change_can_be_taken_back():
    moved = do(built("a", "b", "c"), "move_step", step="3", by=-1)
    assert names(do(moved, "move_step", step="1", by=-1)) == ["a", "c", "b"]
    gone = do(do(moved, "remove_step", step="1"), "remove_step", step="2")
    assert names(gone) == ["c"]
    assert names(do(do(gone, "undo"), "undo")) == ["a", "c", "b"]


def test_cancelled_typing_comes_back():
    cancelled = do(write(begun(), words="Half a thought"), "leave_step")
    assert cancelled.mode == DEMONSTRATE
    assert "Half a thought" in page(do(listed(cancelled), "undo"))


def test_the_draft_is_in_no_address_and_outlasts_any_link():
    state = do(built("a", "b"), "title", form={"title": "Clues"})
    for data in state.bookmark(), state.shared():
        assert not re.search("Mia|Clues", json.dumps(data))
    for link in None, links.pack(asking().shared()), links.pack(DESK.bookmark()):
        assert reloaded(state, link).builder.own == state.builder.own


def test_the_preview_is_the_lesson_and_survives_a_reload():
    state = do(do(built("a", "b"), "preview", step="2"), "choose", label="Must")
    assert reloaded(state).question.revealed
    assert reloaded(state).builder.playing.index == 1
    assert NOTE not in page(state)
    assert "Keys</h2>" in page(do(state, "panel", name="keys"))
    assert do(state, "stop_preview").question is None


def test_opening_a_lesson_keeps_the_other():
    state, other = built("a"), built("x", "y").builder.own
    pasted = f" http://127.0.0.1/{other.address()[:60]}\r\n{other.address()[60:]} "
    file = base64.b64encode(other.file().text.encode("utf-8-sig")).decode()
    for opened, own in (
        (do(state, "open_link", form={"link": pasted}), other.for_pupils()),
        (do(state, "open_file", value=file), other),
        (reloaded(state, builder_link(other).partition("=")[2]), other),
        (do(state, "new_lesson"), OwnLesson()),
    ):
        assert opened.builder.own == own
        assert reloaded(opened).builder.own == own
        left = do(reloaded(opened), "open_other", key=state.builder.work.key)
        assert left.builder.own == state.builder.own


def test_a_damaged_file_changes_nothing():
    state = do(built("a"), "panel", name="lessons")
    refused = do(state, "open_file", value=base64.b64encode(b'{"format": ').decode())
    assert "damaged" in page(refused)
    assert refused.builder.work == state.builder.work


def test_an_exported_notebook_is_told_from_the_file():
    state = do(built('"nbformat": 4'), "panel", name="lessons")
    notebook, file = (
        do(state, "open_file", value=base64.b64encode(do(state, it).text.encode()).decode())
        for it in ("export", "download")
    )
    assert "That is a notebook" in page(notebook)
    assert (file.builder.problem, file.builder.panel) == ("", "")


def test_a_second_press_of_save_changes_nothing():
    saved = write(begun(), save="step")
    assert write(saved, save="step") == saved


def test_the_list_shows_no_card_that_pupils_cannot_see():
    state = built("a")
    state.chore()()
    (described,) = re.findall(r'<img src="data:[^"]*" alt="([^"]*)"', state.html())
    assert "Ann: ? ? ? ?" in described
    assert not set(described) & set("♠♥♦♣")


def test_the_right_chance_is_not_the_only_one_without_a_fraction():
    state = write(begun(), kind="likely", likely="1 7", save="step")
    assert state.builder.own.question(0).labels == ("20%", "30%", "50%", "72%")


@pytest.mark.parametrize("seed", range(3))
def test_any_presses_leave_a_page_that_reloads(seed):
    dice, state = random.Random(seed), built("a", "b")
    for _ in range(60):
        drawn = page(state)
        actions = [json.loads(it) for it in re.findall(r'data-do="(\{.*?\})"', drawn)]
        if form := state.builder.work.form:
            fields = {"kind": dice.choice(list(Kind)).value, **form.chosen}
            fields |= {"shown": str(dice.randrange(30)), **dice.choice([{}, {"save": "step"}])}
            actions += [{"do": "write_step", "form": fields}] * 12
        try:
            after = state.act(dice.choice(actions))
        except Refusal:
            continue
        state = after if isinstance(after, type(state)) else state
        state = state if state.mode == MY_LESSON else listed(state)
        assert reloaded(state).builder.work == state.builder.work
