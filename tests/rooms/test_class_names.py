"""Answers by name: only when asked for, only when pupils were told, and never on show unasked."""

import random
from contextlib import suppress

import pytest

from gofish_core.activities.audience import for_the_class
from gofish_core.activities.homework.results import Cell
from gofish_core.engine import Refusal
from gofish_core.render.spreadsheet import file_name
from gofish_core.rooms.classroom import by_name
from gofish_core.rooms.classroom.polls import Answer
from gofish_core.rooms.kinds import page_for
from gofish_core.rooms.room import HOST
from tests.notebook_cells import activities
from tests.rooms.class_driving import INVITE, Class, question
from tests.spreadsheets import rows_in

TOLD, ANONYMOUS = "your teacher will see your answer", "nobody sees which is yours"


def answers(room):
    return {row.name: [cell.choice for cell in row.cells] for row in by_name.results(room).rows}


def named_class():
    """Pupil 1 was right and then wrong, pupil 2 wrong and then silent."""
    group = Class(2)
    group.act(HOST, "panel", name="")
    group.act(HOST, "names", on=True)
    for name, choices in (("one", {1: 1, 2: 0}), ("two", {1: 0})):
        group.show(question(id=name))
        for pupil, choice in choices.items():
            group.answer(pupil, choice)
        group.show(question(True, id=name))
    return group


def test_pupils_are_told_before_they_answer_and_a_click_on_its_way_is_not_named():
    group = Class(1)
    group.show(question())
    assert ANONYMOUS in group.html(1)
    assert group.act(HOST, "names", on=True) == {1}
    assert TOLD in group.html(1)
    assert ANONYMOUS not in group.html(1)
    with pytest.raises(Refusal, match="just turned names on"):
        group.act(1, "answer", poll=1, choice=0, named=False)
    assert group.room.poll.answered == 0


@pytest.mark.parametrize("named", [False, True])
def test_a_question_with_an_answer_stays_as_it_was_asked(named):
    group = Class(2)
    group.act(HOST, "names", on=named)
    group.show(question())
    group.answer(1, 0)
    group.act(HOST, "panel", name="names")
    group.act(HOST, "names", on=not named)
    assert "starts with the next one" in group.html(HOST)
    assert (TOLD if named else ANONYMOUS) in group.html(2)
    group.show(question(id="two"))
    assert (ANONYMOUS if named else TOLD) in group.html(2)


@pytest.mark.parametrize("seed", range(30))
def test_the_grid_holds_just_the_answers_that_were_given_under_the_notice(seed):
    dice, group, told = random.Random(seed), Class(3), {}

    def answer():
        pupil, choice, poll = dice.randint(1, 3), dice.randrange(2), group.room.poll
        if "gf-answers" in group.html(pupil) and poll.choice_of(pupil) is None:
            was_told = TOLD in group.html(pupil)
            group.answer(pupil, choice)
            if was_told:
                told[poll.number, f"Pupil {pupil}"] = choice

    presses = [
        *[answer] * 6,
        *[lambda: group.act(HOST, "names", on=dice.random() < 0.6)] * 2,
        *[lambda: group.show(question(dice.random() < 0.3, id=dice.randrange(4)))] * 3,
        lambda: group.act(HOST, "ask_again", poll=group.room.poll.number if group.room.poll else 0),
        lambda: group.share(group.restarted()),
        lambda: (group.act(HOST, "erase"), told.clear()) if dice.random() < 0.3 else None,
    ]
    for _ in range(80):
        with suppress(Refusal):
            dice.choice(presses)()
        polls = by_name.named_polls(group.room)
        assert told == {
            (poll.number, row.name): cell.choice
            for row in by_name.results(group.room).rows
            for poll, cell in zip(polls, row.cells, strict=True)
            if cell != Cell()
        }


def test_a_vote_in_a_game_is_always_anonymous():
    group = Class(1)
    group.act(HOST, "names", on=True)
    group.act(HOST, "duel", form={"bot": "memory", "length": "short"})
    group.let_bots_play()
    assert ANONYMOUS in group.html(1)
    group.answer(1, 0)
    assert answers(group.room) == {"Pupil 1": []}


def test_the_grid_is_drawn_only_while_it_is_asked_for():
    group = named_class()
    assert answers(group.restarted()) == {"Pupil 1": [1, 0], "Pupil 2": [0, None]}
    assert "Pupil" not in group.html(HOST) + group.html(1)
    group.act(HOST, "panel", name="names")
    assert "Pupil" not in group.html(HOST)
    group.act(HOST, "grid", shown=True)
    assert "Pupil 2" in group.html(HOST)
    reopened = page_for(group.room, HOST, INVITE).resume(group.pages[HOST].bookmark())
    assert reopened.panel == "names"
    assert "Pupil" not in reopened.html()
    group.act(HOST, "discuss", index=0)
    assert "--share:50%" in group.html(HOST)
    assert "Pupil" not in group.html(HOST)
    group.act(HOST, "grid", shown=True)
    for name in ("", "names"):
        group.act(HOST, "panel", name=name)
    assert "Pupil" not in group.html(HOST)


def test_an_open_grid_follows_the_class():
    group = named_class()
    group.act(HOST, "panel", name="names")
    group.act(HOST, "grid", shown=True)
    group.show(question(id="three"))
    assert HOST in group.answer(2, 1)
    group.act(HOST, "remove", member=1)
    assert answers(group.room) == {"Pupil 2": [0, 1]}


def test_the_spreadsheet_has_each_pupils_first_answers():
    assert rows_in(named_class().act(HOST, "results"))[1:3] == [
        ["Pupil 1", 1, "Go fish", 1, "Here you are", 0],
        ["Pupil 2", 0, "Here you are", 0, "", ""],
    ]


def test_one_button_deletes_who_chose_what_and_keeps_the_tallies():
    group = named_class()
    group.act(HOST, "erase")
    room = group.restarted()
    assert not room.named
    assert [(it.ballots, it.counts) for it in room.polls.values()] == [((), (1, 1)), ((), (1, 0))]
    with pytest.raises(Refusal, match="Nobody has answered"):
        group.act(HOST, "results")


def test_deleting_names_keeps_unrevealed_votes_and_gives_nobody_a_second():
    group = Class(3)
    group.act(HOST, "names", on=True)
    for name in ("left open", "on screen"):
        group.show(question(id=name))
        group.answer(1, 1)
        group.answer(2, 0)
    tallies = rows_in(group.act(HOST, "tallies"))
    group.act(HOST, "erase")
    group.share(group.restarted())
    assert rows_in(group.act(HOST, "tallies")) == tallies
    assert not any(poll.ballots for poll in group.room.polls.values())
    assert group.html(1) == group.html(2) != group.html(3)
    assert group.html(1).count('aria-disabled="true"') == 2
    for choice in (0, 1):
        with pytest.raises(Refusal, match="answered already"):
            group.answer(1, choice)
    group.act(HOST, "names", on=True)
    group.answer(3, 1)
    assert not group.room.poll.named
    group.show(question(True, id="on screen"))
    assert group.room.poll.counts == (1, 2)


def test_a_lessons_files_have_its_title_and_its_steps_numbers():
    (lesson, *_) = activities("03_fishing")
    index = next(at for at in range(1, 20) if lesson.on_step(at).question)
    lesson = lesson.on_step(index)
    group = Class(0)
    for name in ("Olga", "Ñaki", "nuria"):
        group.join(name)
    group.act(HOST, "names", on=True)
    group.act(HOST, **for_the_class(lesson.audience))
    group.answer(1, 0)
    group.share(group.room._with_poll(group.room.asking, group.room.poll.closed(Answer((0,)))))
    group.act(HOST, "ask_again", poll=1)
    group.answer(2, 0)
    results, tallies = group.act(HOST, "results"), group.act(HOST, "tallies")
    assert results.filename == file_name(lesson.title, "answers")
    assert tallies.filename == file_name(lesson.title, "tallies")
    headings, *rows = rows_in(results)
    assert headings[2::2] == [f"Q{index + 1} first answer", f"Q{index + 1}.2 first answer"]
    assert [row[0] for row in rows[:3]] == ["nuria", "Ñaki", "Olga"]
    assert {(row[0], row[-1]) for row in rows_in(tallies)[1:]} == {(index + 1, 1), (index + 1, 2)}
