import random

import pytest

from gofish_core.activities.audience import Audience
from gofish_core.activities.questions.question import Question
from gofish_core.activities.slide import Slide
from gofish_core.engine import Refusal
from gofish_core.render.templating import do, stills
from gofish_core.rooms.classroom import room as classroom
from gofish_core.rooms.classroom.shown import MAX_HTML
from gofish_core.rooms.classroom.teacher import TeacherPanel
from gofish_core.rooms.kinds import page_for
from gofish_core.rooms.room import HOST
from tests.rooms.class_driving import INVITE, Class, question
from tests.spreadsheets import rows_in


def test_the_invite_opens_by_itself_only_the_first_time():
    group = Class(2)
    group.show()
    assert all(it in group.html(HOST) for it in ("<dialog", "Invite link", "ABC123", "Pupil 2"))
    group.act(HOST, "panel", name="")
    pill = page_for(group.restarted(), HOST, INVITE).html()
    assert "2 joined" in pill
    assert "<dialog" not in pill


def test_pupils_follow_a_page_that_can_send_nothing():
    group = Class(2)
    with stills():
        html = f"<p>Type data-after here</p><button{do('next')}>Go</button>"
    assert group.show(html=html) == {1, 2}
    assert "<p>Type data-after here</p><button>Go</button></fieldset>" in group.html(1)
    before = group.room
    group.show(html=html)
    assert group.room is before


def test_before_the_reveal_no_page_depends_on_the_answer_or_on_what_others_chose():
    def pages(seed):
        dice, group = random.Random(seed), Class(6)
        right = [dice.randrange(2)]
        group.show(question(right=right, reason=f"Because {seed}"))
        group.answer(1, 0)
        for pupil in dice.sample(range(3, 7), 3):
            assert group.answer(pupil, dice.randrange(2)) == {HOST}
        assert "Because" not in str(group.room.to_data())
        return group.html(HOST), group.html(1), group.html(2)

    (only,) = {pages(seed) for seed in range(12)}
    assert "6 joined · 4 answered" in only[0]
    assert "data-reveal" in only[0]


def test_the_reveal_shows_the_chart_the_answer_and_the_reason_to_all():
    group = Class(4)
    group.act(HOST, "panel", name="")
    group.show(question())
    for pupil, choice in ((1, 1), (2, 1), (3, 0)):
        group.answer(pupil, choice)
    assert group.show(question(True)) == {1, 2, 3, 4}
    for member in group.pages:
        html = group.html(member)
        assert all(it in html for it in ("--share:67%", "Right answer"))
        assert ("Bo has no sevens." in html) == (member != HOST), "The teacher's page has it."
        assert "Pupil" not in html
    assert "You got it!" in group.html(1)
    assert "Not this time." in group.html(3)
    group.act(HOST, "chart", shown=False)
    assert "--share" not in group.html(HOST)
    group.show()
    (poll,) = group.restarted().polls.values()
    assert (poll.counts, poll.ballots) == ((1, 2), ())


def test_each_pupil_answers_once_and_never_after_seeing_the_answer():
    group = Class(2)
    group.show(question())
    group.answer(1, 0)
    assert group.answer(1, 0) == set()
    group.show()
    group.show(question())
    with pytest.raises(Refusal, match="answered already"):
        group.answer(1, 1)
    with pytest.raises(Refusal, match="no such answer"):
        group.answer(2, -1)
    for asked in (question(True), "", question()):
        group.show(asked)
    group.share(group.restarted())
    with pytest.raises(Refusal, match="closed"):
        group.answer(2, 1)
    assert group.room.poll.tally == (1, 0)


def test_a_reveal_that_is_taken_back_leaves_every_screen_and_comes_again():
    group = Class(2)
    group.act(HOST, "panel", name="")
    group.show(question())
    group.answer(1, 1)
    group.show(question(True))
    revealed = [group.html(it) for it in group.pages]
    assert group.show(question()) == {1, 2}
    for member in group.pages:
        assert not [it for it in ("--share", "no sevens", "gf-right") if it in group.html(member)]
    assert "This question is closed." in group.html(2)
    assert "Ask again" in group.html(HOST)
    group.show(question(True))
    assert [group.html(it) for it in group.pages] == revealed


def test_a_vote_goes_by_index_whatever_the_labels():
    group = Class(2)
    group.show(question())
    group.answer(1, 0)
    group.answer(2, 1)
    group.show(question(True, text="Que dira Bo ?", choices=["Pioche", "Pioche"]))
    (poll,) = group.room.polls.values()
    assert (poll.text, poll.counts, poll.answer.right) == ("Que dira Bo ?", (1, 1), (1,))
    assert "Not this time." in group.html(1)
    assert "You got it!" in group.html(2)


def test_the_pill_counts_the_tables_that_wait_for_someone_away():
    group = Class(2)
    group.split(2)
    group.act(HOST, "panel", name="")
    table = group.room.tables[0]
    due = table.seats[table.game.turn].member
    for away, is_held_up in (({3 - due}, False), ({due}, True), (set(), False), ({due}, True)):
        group.away, before = away, group.html(HOST)
        assert (HOST in group.share(group.room)) == (group.html(HOST) != before)
        assert ("waiting for someone away: 1" in group.html(HOST)) == is_held_up
    group.act(HOST, "to_bot", member=due)
    assert "waiting for" not in group.html(HOST)


def test_questions_with_the_same_words_are_told_apart():
    group = Class(1)
    group.show(question())
    group.show(question(True))
    first = group.room.poll.number
    group.show(question(id="two"))
    assert "Bo has no sevens." not in group.html(1)
    with pytest.raises(Refusal, match="moved on"):
        group.act(1, "answer", poll=first, choice=0)
    group.answer(1, 0)
    assert [poll.answered for poll in group.room.polls.values()] == [0, 1]


@pytest.mark.parametrize(
    "asked",
    [
        *("{", "[]", "[" * 7000, question(text="x" * 24_000), question(id=None)),
        *(question(choices=it) for it in ([], [1, 2])),
        *(question(right=[it]) for it in (2, -1, True, "Go fish")),
        *(question(replies=it) for it in (["Only one"], [1, 2], "ab")),
    ],
    ids=range(14),
)
def test_a_bad_question_is_refused(asked):
    with pytest.raises(Refusal, match="question"):
        Class(0).show(asked)


def test_what_is_stored_is_bounded(monkeypatch):
    monkeypatch.setattr(classroom, "MAX_POLLS", 3)
    group = Class(0)
    for number in range(5):
        group.show(question(id=number))
    assert [poll.number for poll in group.room.polls.values()] == [3, 4, 5]
    with pytest.raises(Refusal, match="limit"):
        group.show(html="x" * (MAX_HTML + 1))


@pytest.mark.parametrize("at_tables", [False, True])
def test_a_pupil_can_do_nothing_of_the_teachers(at_tables):
    group = Class(2)
    if at_tables:
        group.split(2)
    form = {"bot": "memory", "length": "short", "size": "2", "variant": "standard"}
    actions = {
        "show": {"html": "", "question": question(True)},
        "panel": {"name": "invite"},
        "chart": {"shown": True},
        "lock": {"locked": True},
        "remove": {"member": 2},
        "to_bot": {"member": 2},
        "duel": {"form": form},
        "split": {"form": form},
        "close_vote": {"poll": 1},
        "ask_again": {"poll": 1},
        "again": {"table": 0},
        "names": {"on": True},
        "grid": {"shown": True},
        "discuss": {"index": 0},
        **{name: {} for name in ("tallies", "end", "call_back", "compare")},
        **{name: {} for name in ("results", "erase")},
    }
    assert {f"on_{it}" for it in actions} == {it for it in vars(TeacherPanel) if it[:3] == "on_"}
    for name, arguments in actions.items():
        with pytest.raises(Refusal):
            group.act(1, name, **arguments)


def test_removing_locking_and_ending():
    group = Class(2)
    group.show(question())
    group.answer(1, 0)
    group.act(HOST, "remove", member=1)
    assert not group.room.has(1)
    assert group.room.poll.answered == 0
    group.act(HOST, "lock", locked=True)
    with pytest.raises(Refusal, match="locked"):
        group.join("Late")
    group.act(HOST, "lock", locked=False)
    group.join("<i>Late</i>")
    assert "<i>Late" not in group.html(HOST)
    assert "&lt;i&gt;Late" in group.html(HOST)
    group.act(HOST, "end")
    assert not group.pages
    with pytest.raises(Refusal, match="ended"):
        group.restarted().joined("Later")


def test_the_tallies_open_in_a_spreadsheet_as_text():
    group = Class(2)
    group.show(question(id="skipped"))
    asked = {"text": '=Zoë, "the first"\nasks?', "choices": ["@Bo", "1/6"], "right": [0]}
    asked["source"] = "Odds, step 2"
    group.show(question(**asked))
    group.answer(1, 0)
    group.answer(2, 0)
    group.show(question(True, **asked))
    assert rows_in(group.act(HOST, "tallies")) == [
        ["number", "question", "choice", "votes", "answered", "right", "source", "order"],
        [1, asked["text"], "@Bo", 2, 2, "yes", "Odds, step 2", 1],
        [1, asked["text"], "1/6", 0, 2, "no", "Odds, step 2", 1],
    ]


def tallied(group, column):
    headings, *rows = rows_in(group.act(HOST, "tallies"))
    return [row[headings.index(column)] for row in rows]


def test_no_choice_can_be_read_as_anything_but_text():
    choices = ["7", "007", "50%", "1e3", "Mar 5", "1:2", "TRUE", "WAHR", "#N/A", " +1", "\t=A1"]
    group = Class(1)
    group.show(question(choices=choices))
    group.answer(1, 0)
    assert tallied(group, "choice") == choices


def start_a_game(group):
    group.act(HOST, "duel", form={"bot": "memory", "length": "short"})
    group.let_bots_play()


def test_each_vote_of_a_game_is_tallied_with_its_move():
    group, moves = Class(1), []
    start_a_game(group)
    for _ in range(2):
        moves.append(len(group.room.duel.shared_game.game.moves) + 1)
        group.answer(1, 0)
        group.act(HOST, "close_vote", poll=group.room.poll.number)
        group.let_bots_play()
    bot = group.room.duel.shared_game.seats[1].name
    assert set(tallied(group, "source")) == {f"Class against {bot}, move {it}" for it in moves}


def assert_open_until_it_is_revealed_afresh(group):
    group.share(group.restarted())
    group.show(question(True), "<p>Spoiler</p><p>after a reload</p>")
    assert "The table" in group.html(1)
    assert not [it for it in ("Spoiler", "no sevens", "gf-right") if it in group.html(1)]
    group.answer(1, 1)
    assert "data-hide-answer" in group.html(HOST)
    group.show(question())
    assert "data-hide-answer" not in group.html(HOST)
    group.show(question(True), "<p>Spoiler</p>")
    assert all(it in group.html(1) for it in ("Spoiler", "no sevens", "You got it"))


def test_a_question_closed_too_soon_is_asked_again_and_both_rounds_are_tallied():
    group = Class(2)
    group.show(question())
    group.answer(1, 0)
    group.show(question(True), "<p>Spoiler</p>")
    assert "Ask again" in group.html(HOST)
    assert group.act(HOST, "ask_again", poll=1) == {1, 2}
    with pytest.raises(Refusal, match="no closed question"):
        group.act(HOST, "ask_again", poll=1)
    with pytest.raises(Refusal, match="moved on"):
        group.act(2, "answer", poll=1, choice=0)
    assert_open_until_it_is_revealed_afresh(group)
    assert tallied(group, "votes") == [1, 0, 0, 1]


def test_a_question_asked_again_after_a_step_back_is_revealed_by_the_page():
    group = Class(1)
    group.show(question())
    group.answer(1, 0)
    for revealed in (True, False):
        group.show(question(revealed))
    group.act(HOST, "ask_again", poll=1)
    group.answer(1, 1)
    assert "data-reveal" in group.html(HOST)
    group.show(question(True))
    assert "You got it" in group.html(1)


@pytest.mark.parametrize("play", [start_a_game, lambda group: group.split(2)])
def test_a_lesson_stepped_during_a_game_closes_no_question(play):
    group = Class(1)
    group.show(question())
    play(group)
    group.show(question(True), "<p>Spoiler</p>")
    group.act(HOST, "call_back")
    assert_open_until_it_is_revealed_afresh(group)


def test_a_notebook_pages_question_is_asked_and_then_revealed():
    group = Class(1)
    asked = Question("Who has it?", ("Bo", "Cy"), frozenset({"Cy"}), "Cy asked for it.", False)
    for revealed in (False, True):
        action = Audience.of(Slide(question=asked._replace(revealed=revealed))).action()
        group.act(HOST, **action)
        assert "Who has it?" in group.html(1)
        assert ("Cy asked for it." in group.html(1)) == revealed
    assert len(group.room.polls) == 1
