"""The lessons, solved and failed through the same actions that a browser sends."""

import html
import json
import re
from dataclasses import replace
from itertools import pairwise, takewhile
from random import Random

import pytest

from gofish_core import Ask, Game, ImpossibleGame, Rule
from gofish_core.activities.lessons.staged import Marking
from gofish_core.engine.events import Asked, Booked, Showed
from gofish_core.hosts.session import Session
from gofish_core.notebook import (
    NAMES,
    DealOut,
    Do,
    Experiment,
    Explore,
    Predict,
    Sample,
    Watch,
    last_answer,
    latest,
    lesson,
    plural,
)
from tests.notebook_cells import NOTEBOOKS, activities, cells, lessons, tags, with_step

# Lessons that run tournaments are too slow to click through like this: see test_strategy.py.
LESSONS = [
    name
    for name in lessons()
    if not any(isinstance(step, Experiment) for step in activities(name)[0].steps)
]
each_lesson = pytest.mark.parametrize("name", LESSONS)
ACTION = re.compile(r'<button[^>]* data-do="([^"]*)"')
PROGRESS = {"next", "back", "choose", "mark", "deal_to", "pick", "ask", "ask_for"}


def act(state, do, **arguments):
    return state.act({"do": do, **arguments})


def opened(name):
    (state,) = activities(name)
    return state


def steps_of(name, kind=object):
    """The lesson at the start of each step of this kind."""
    start = opened(name)
    states = [act(start, "step", index=index) for index in range(len(start.steps))]
    return [state for state in states if isinstance(state.step, kind)]


def each_step(kind):
    found = [
        pytest.param(state, id=f"{name}-{state.index + 1}")
        for name in LESSONS
        for state in steps_of(name, kind)
    ]
    return pytest.mark.parametrize("state", found)


def ask(state, move):
    return act(act(state, "pick", wanted=move.wanted), "ask", target=move.target)


def explore(state):
    """Every state on every legal line of play of a Do step."""
    yield state
    if not state.line.all_shown:
        yield from explore(act(state, "next"))
    elif not state.cue().reply:
        for move in state.line.game.legal_asks():
            yield from explore(ask(state, move))


def endings(state, tone):
    return [end for end in explore(state) if end.cue().reply and end.cue().tone == tone]


def pressing(state, button):
    """Every state that one button leads through, until it does nothing."""
    seen = [state]
    while (state := act(state, button)) != seen[-1]:
        seen.append(state)
        assert len(seen) < 500, f"{button} goes round in circles"
    return seen


def through(start):
    """Every state that Next leads through, in the core and then in the tricky cases."""
    states = pressing(start, "next")
    if start.outline.has_tricky:
        states += pressing(act(states[-1], "step", index=start.outline.core), "next")
    return states


def text_of(state):
    return html.unescape(state.html())


@each_step(Do)
def test_a_task_can_be_solved(state):
    wins = endings(state, "right")
    assert wins
    for end in wins:
        assert state.index in end.solved
        assert end.cue().reply in text_of(end)
    if state.step.guide:
        assert state.step.guide in [end.line.game.moves[-1] for end in wins]


@each_step(Do)
def test_each_wrong_try_gets_its_own_reason_and_another_go(state):
    losses = endings(state, "wrong")
    assert losses
    tries = {}
    for end in losses:
        assert not end.solved
        assert "Try again" in end.html()
        assert act(end, "step", index=state.index) == state
        tries.setdefault(end.cue().reply, set()).add(end.line.game.moves[-1])
    # A reply may leave out who was asked, but not what for.
    assert all(len({move.wanted for move in moves}) == 1 for moves in tries.values())
    first_asks = [
        end for end in losses if len(end.line.game.moves) == len(state.step.game.moves) + 1
    ]
    assert len({end.cue().reply for end in first_asks}) == len(first_asks)


@each_step(Do)
def test_a_wrong_try_names_the_part_that_was_wrong(state):
    def asks(end):
        return end.line.game.moves[len(state.step.game.moves) :]

    wins = [asks(end) for end in endings(state, "right")]
    for end in endings(state, "wrong"):
        made = asks(end)
        at = next(n for n in range(len(made)) if all(w[: n + 1] != made[: n + 1] for w in wins))
        better = [win[at] for win in wins if win[:at] == made[:at]]
        who, what = NAMES[made[at].target], plural(made[at].wanted)
        reply = end.cue().reply
        if at < len(made) - 1:
            assert reply.endswith(f"Your mistake came earlier, when you asked {who} for {what}.")
            assert "You were right" not in reply
        elif len({ask.target for ask in state.line.game.legal_asks()}) == 1:
            assert what.removesuffix("s") in reply
        elif made[at].wanted in {ask.wanted for ask in better}:
            assert f"right to ask for {what}, but not to ask {who}." in reply
        elif made[at].target in {ask.target for ask in better}:
            assert f"right to ask {who}, but not for {what}." in reply
        else:
            assert f"Don't ask {who}, and don't ask for {what}." in reply


def test_asking_the_wrong_player_for_the_right_rank_blames_the_player():
    state = act(opened("04_booking"), "step", index=5)
    (end,) = [it for it in endings(state, "wrong") if it.line.game.moves == (Ask(1, "9"),) * 2]
    assert end.cue().reply == (
        "Not quite. You were right to ask for 9s, but not to ask Bo. "
        "Bo has no 9s. “Go fish!” No book yet."
    )


@each_step(Do)
def test_an_illegal_try_is_explained_and_changes_nothing(state):
    game = state.line.game
    held = game.hands[0][0].rank
    missing = next(rank for rank in game.rules.ranks if all(c.rank != rank for c in game.hands[0]))
    target = game.legal_asks()[0].target
    tries = {Ask(target, missing): "only ask for a rank that you hold", Ask(0, held): "yourself"}
    tries |= {Ask(seat, held): "no cards" for seat, hand in enumerate(game.hands) if not hand}
    for move, reason in tries.items():
        refused = ask(state, move)
        assert reason in refused.cue().reply
        assert refused.line == state.line


@each_step(Predict)
def test_each_choice_gets_its_own_reply(state):
    step = state.step
    assert step.right < set(step.choices)
    assert not state.controls().tap_cards
    chosen = {label: act(state, "choose", label=label) for label in step.choices}
    assert len({after.cue().reply for after in chosen.values()}) == len(chosen)
    for label, after in chosen.items():
        assert step.choices[label] in text_of(after)
        assert after.cue().tone == ("right" if label in step.right else "wrong")
        assert (state.index in after.solved) == (label in step.right)


@each_step(Predict)
def test_an_open_prediction_gives_nothing_away(state):
    step = state.step
    wrong = next(label for label in step.choices if label not in step.right)
    # The same question, with another answer and no future.
    twin = replace(step, answer=lambda _: wrong, stop=step.first)
    other = with_step(state, twin)
    asked = sum(isinstance(event, Asked) for event in step.game.events[: step.first])
    assert act(state, "jump", value=len(step.game.events)).line.shown == step.first
    for tab in state.tabs:
        page = act(state, "tab", name=tab)
        assert page.html() == act(other, "tab", name=tab).html()
        assert not any(reply in text_of(page) for reply in step.choices.values())
        assert page.sight.events == tuple(
            event if step.seen_by == "everything" else event.seen_by(0)
            for event in step.game.rewind(asked).events[: step.first]
        )
    log = text_of(act(state, "tab", name="Log"))
    told = [state.narrator.event(step.game.events, at) for at in range(step.last)]
    assert not [
        line for line in told[step.first :] if line in log and line not in told[: step.first]
    ]


@each_step(DealOut)
def test_dealing_goes_round_to_the_left(state):
    while not state.cue().reply:
        due = state.line.game.events[state.line.shown].player
        others = [seat for seat in range(state.line.game.players) if seat != due]
        slips = [act(state, "deal_to", target=seat) for seat in others]
        assert all(slip.line == state.line and slip.cue().tone == "wrong" for slip in slips)
        assert len({slip.cue().reply for slip in slips}) == len(others)
        state = act(state, "deal_to", target=due)
    assert state.cue().tone == "right"
    assert state.index in state.solved


@each_step(Explore)
def test_each_button_shows_another_game(state):
    shown = [act(state, "choose", label=label) for label in state.step.games]
    assert len({after.cue().narration for after in shown}) == len(shown)
    for after in (state, *shown):
        (pressed,) = [choice.label for choice in after.cue().choices if choice.chosen]
        assert state.step.games[pressed] == after.line.game


@each_lesson
def test_next_reaches_the_end_and_back_reaches_the_start(name):
    start = opened(name)
    forward = through(start)
    end = forward[-1]
    assert end.finished
    assert f'href="{start.then[1]}"' in end.html()
    backward = pressing(end, "back")
    assert (backward[-1].index, backward[-1].line.shown) == (0, start.line.shown)
    for states in (forward, backward):
        assert {state.index for state in states} == set(range(len(start.steps)))


@each_lesson
def test_back_takes_back_every_reveal(name):
    asking = [state for state in steps_of(name) if state.unanswered or state.question]
    assert asking
    for state in asking:
        reveals = [act(state, "choose", label=choice.label) for choice in state.cue().choices]
        reveals += [act(state, "show_answer"), act(state, "next")]
        if isinstance(state.step, Do):
            reveals += endings(state, "right") + endings(state, "wrong")
        for shown in reveals:
            if shown.unanswered or replace(shown, remark="") == state:
                continue
            assert re.search(r'aria-disabled="false">Back<', shown.html())
            *_, covered = (it for it in pressing(shown, "back") if it.index == state.index)
            assert replace(covered, solved=state.solved).html() == state.html()
            assert covered.audience() == state.audience()


@each_step(Marking)
def test_back_after_a_check_keeps_the_marks(state):
    for index in range(len(state.step.solution)):
        state = act(state, "mark", index=index)
    checked = act(state, "choose", label="Check")
    assert not checked.unanswered
    assert replace(act(checked, "back"), solved=state.solved) == state


@each_step(Marking | Sample | Explore | DealOut)
def test_quick_taps_all_count(state):
    if isinstance(state.step, Marking):
        taps = [{"do": "mark", "index": 0}] * 2
    elif isinstance(state.step, DealOut):
        taps = [{"do": "deal_to", "target": seat} for seat in range(3)]
    else:
        taps = [{"do": "choose", "label": choice.label} for choice in state.cue().choices[:3]]
    session, patient = Session(state), state
    for tap in taps:  # all sent before the first reply comes
        assert "notice" not in session.receive({"action": tap, "moment": 0})
        patient = patient.act(tap)
    assert session.activity == patient
    if not isinstance(state.step, DealOut):  # there, a double click would deal to one seat twice
        buttons = re.findall(f'<button[^>]*"do": "{taps[0]["do"]}"[^>]*>', text_of(state))
        assert buttons
        assert all("data-repeat" in button for button in buttons)
    session.follow(act(state, "step", index=(state.index - 1) % len(state.steps)))
    assert "moved on" in session.receive({"action": taps[0], "moment": 0})["notice"]


@each_lesson
def test_a_bookmark_holds_whatever_was_pressed(name):
    start = state = opened(name)
    rng = Random(name)
    for _ in range(150):
        offered = [json.loads(html.unescape(it)) for it in ACTION.findall(state.html())]
        progress = [it for it in offered if it["do"] in PROGRESS and "1,000" not in str(it)]
        tap = {"do": "step", "index": rng.randrange(len(state.steps))}
        state = state.act(tap if rng.random() < 0.1 else rng.choice(progress))
        reopened = start.resume(json.loads(json.dumps(state.bookmark())))
        assert (reopened.line.game, reopened.line.shown) == (state.line.game, state.line.shown)
        assert reopened.line.reached >= state.line.reached
        for part in ("index", "choice", "notes", "solved", "finished"):
            assert getattr(reopened, part) == getattr(state, part), (state.index, part)


@each_lesson
def test_a_bookmark_reopens_the_same_page(name):
    start = opened(name)
    states = through(start)
    states += pressing(states[-1], "back")
    for state in steps_of(name):
        if isinstance(state.step, Do):
            states += explore(state)
        states += [act(state, "choose", label=choice.label) for choice in state.cue().choices]
    for state in states:
        reopened = start.resume(json.loads(json.dumps(state.bookmark())))
        assert reopened.html() == replace(state, remark="").html()


@each_lesson
def test_a_lesson_is_short_enough_for_a_child(name):
    steps = opened(name).steps
    assert 8 <= len(steps) <= 12
    for step in steps:
        limit = 15 if isinstance(step, Do | DealOut) else 28
        assert 4 <= len(step.text.split()) <= limit, step.text


@each_step(Predict | Do)
def test_a_question_has_one_shape_and_veils_the_knowledge_tab(state):
    question = state.question
    if isinstance(state.step, Do) and state.step.guide:
        assert question is None
        assert state.veiled
        return
    assert frozenset() < question.right < set(question.choices)
    assert question.reason
    assert not question.revealed
    assert state.narrator.say("knowledge.veiled") in text_of(act(state, "tab", name="Knowledge"))
    after = endings(state, "right")[0] if isinstance(state.step, Do) else act(state, "next")
    assert after.question == question._replace(revealed=True)
    assert not after.veiled


def test_guides_fade_after_two_tasks():
    guided = [bool(state.step.guide) for name in LESSONS for state in steps_of(name, Do)]
    assert guided[:2] == [True, True]
    assert not any(guided[2:])


def test_every_rule_of_play_is_seen_in_action():
    steps = [step for name in LESSONS for step in opened(name).steps]
    seen = {event.rule for step in steps for event in step.game.events[step.first : step.last]}
    assert seen == set(takewhile(lambda rule: rule is not Rule.MISS, Rule))  # then come variants


@each_lesson
def test_links_lead_to_files_that_exist(name):
    prose = "\n".join(cell.source for cell in cells(name) if cell.cell_type == "markdown")
    (onward,) = [cell.source for cell in cells(name) if "next" in tags(cell)]
    assert f"({opened(name).then[1]})" in onward
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert links
    assert [link for link in links if not (NOTEBOOKS / link).exists()] == []


@each_lesson
def test_under_voila_the_table_comes_straight_after_the_masthead(name):
    masthead, *rest = [cell for cell in cells(name) if "coders" not in tags(cell)]
    assert tags(masthead)[0] == "masthead"
    drawn = (cell for cell in rest if "preview" not in tags(cell))
    first = next(cell for cell in drawn if cell.cell_type == "markdown" or cell.outputs)
    assert [it.data["text/plain"] for it in first.outputs] == [repr(opened(name))]


@pytest.mark.parametrize("name", LESSONS[:4])
def test_a_rule_lesson_reads_as_words_then_a_small_cell_then_its_picture(name):
    pairs = pairwise(cells(name))
    previews = [(words, code) for words, code in pairs if "preview" in tags(code) and code.outputs]
    for step, (words, code) in zip(opened(name).steps, previews, strict=True):
        assert words.cell_type == "markdown"
        (output,) = code.outputs
        assert output.data["image/svg+xml"] == step._repr_mimebundle_()["image/svg+xml"]
    assert all(len(it.source.splitlines()) <= 15 for it in cells(name) if it.cell_type == "code")


def test_helpers_read_only_the_last_ask():
    game = Game.arrange(["7 7 7 K", "7 2"], ocean="K ...").ask(1, "7")
    assert latest(game, Booked).book == "7"
    assert last_answer(game) == "Bo hands you one 7."
    game = game.ask(1, "K")
    assert latest(game, Booked) is None
    assert latest(game, Showed).card.rank == "K"
    assert last_answer(game).startswith("Bo has no Kings.")


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda game: Watch("Look", game, [Ask(1, "7")], stop=Booked), "no Booked event"),
        (lambda game: Watch("Look", game, start=99), "only 5 events"),
        (lambda game: Watch("Look", game, seen_by=2), "seen_by is a seat"),
        (lambda game: Predict("Who?", game, choices={"A": ""}, answer=str), "not a choice"),
        (lambda game: last_answer(game), "Nobody has asked"),
        (lambda _: lesson("Empty"), "at least one step"),
    ],
)
def test_a_slip_in_writing_a_lesson_is_named(write, cause):
    with pytest.raises(ImpossibleGame, match=cause):
        write(Game.arrange(["7 K", "7 2"]))
