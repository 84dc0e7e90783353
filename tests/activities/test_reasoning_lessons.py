"""The steps of the deduction and odds lessons that have a stage of their own."""

import json
import re
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from gofish_core import Game, ImpossibleGame, Rules
from gofish_core.activities.lessons.clues import MARKS
from gofish_core.activities.lessons.odds_steps import MOST_DEALS
from gofish_core.activities.lessons.staged import CHECK, Marking
from gofish_core.deduction import deduce
from gofish_core.deduction.stories import stories
from gofish_core.engine import Refusal
from gofish_core.engine.events import Booked, HandedOver
from gofish_core.notebook import CrossOut, Fill, Sample, Trick, Watch, lesson
from gofish_core.render.reasons import explain_whether
from tests.activities.test_lessons import act, each_step, opened, steps_of, text_of
from tests.browser.learner import solution, taps
from tests.notebook_cells import with_step


def beats(state):
    """This state, and each that Next leads to within the step."""
    return [state, *beats(later)] if (later := state.stepped()) else [state]


def gives(state, proof):
    """Is every sentence of the proof shown, in order, now or by the following presses?"""
    pages = " ".join(map(text_of, beats(state)))
    parts = (part.text for step in proof.steps for part in step.parts or [step])
    return re.search(".*".join(map(re.escape, parts)), pages, re.DOTALL)


def marking(state, marks):
    for tap in taps(marks):
        state = state.act(tap)
    return state


def checked(state, marks):
    return act(marking(state, marks), "choose", label=CHECK)


def reopened(state):
    return state.on_step(0).resume(json.loads(json.dumps(state.bookmark())))


@pytest.mark.parametrize("name", ["06_deduction", "07_odds", "unasked"])
def test_a_learner_can_solve_every_step_and_reopen_it_at_any_point(name):
    for _, state in solution(opened(name)):
        assert state.cue().tone != "wrong"
        assert reopened(state).html() == state.afresh().html()
    tasks = {at for at, step in enumerate(state.steps) if not isinstance(step, Watch | Sample)}
    assert state.solved == tasks


def test_each_clue_teaches_what_its_words_say():
    taught = [
        " ".join(MARKS[mark] for mark in state.step.solution)
        for state in steps_of("06_deduction", Fill)
    ]
    assert taught == [
        "has maybe maybe",  # an ask
        "lacks maybe maybe",  # a refusal
        "maybe has lacks",  # a draw
        "lacks maybe has",  # a hand-over
        "lacks has maybe",  # a lucky draw
        "lacks maybe lacks",  # a book
        "has maybe lacks lacks",  # elimination
        "has maybe lacks",  # your own ask
    ]


@each_step(Fill)
def test_each_wrong_box_gets_its_own_reason(state):
    step = state.step
    for (at, cell), mark in product(enumerate(step.asked), step.marks):
        after = checked(state, [*step.solution[:at], mark, *step.solution[at + 1 :]])
        right = mark == step.solution[at]
        assert bool(after.solved) == right
        assert after.cue().tone == ("right" if right else "wrong")
        if not right:
            assert gives(after, explain_whether(step.now, *cell, state.narrator))
            assert len(re.findall(r'class="gf-cell \S+ gf-wrong"', after.html())) == 1
            assert reopened(after).html() == after.html()


@each_step(Fill)
def test_the_revealed_grid_is_true_of_the_real_hands(state):
    step, page = state.step, text_of(beats(act(state, "next"))[-1])
    for seat, name in enumerate(state.narrator.names):
        held = {card.rank for card in step.game.view(seat, step.last).hand}
        boxes = re.findall(f'aria-label="{name}, (.)\\w+: ([^"]+)"', page)
        assert len(boxes) == len(step.game.rules.ranks)
        assert all(said != ("Can't have" if rank in held else "Must have") for rank, said in boxes)


@each_step(Fill)
def test_blank_boxes_are_not_marked(state):
    started = act(state, "mark", index=0)
    early = act(started, "choose", label=CHECK)
    assert "every square" in early.cue().reply
    assert (early.notes, early.unanswered) == (started.notes, True)


@each_step(CrossOut)
def test_each_wrong_cross_is_pointed_out(state):
    due = state.step.solution
    assert set(due) == {0, 1}
    for at in range(len(due)):
        after = checked(state, [*due[:at], 1 - due[at], *due[at + 1 :]])
        assert not after.solved
        assert after.html().count("marked wrongly") == 1


@each_step(Marking)
def test_an_open_stage_gives_nothing_away(state):
    step = state.step
    twin = replace(step, moral="Another moral")
    vars(twin)["solution"] = tuple(step.marks[0] for _ in step.solution)
    other = with_step(state, twin)
    assert twin.solution != step.solution
    for tab in state.tabs:
        page = act(state, "tab", name=tab)
        assert page.html() == act(other, "tab", name=tab).html()
        assert state.question.reason not in text_of(page)
        assert not re.search(r"gf-(has|lacks|maybe|hit|crossed|cited)\b", page.html())


@each_step(Marking)
def test_a_revealed_answer_cannot_be_copied_for_credit(state):
    shown = act(state, "next")
    assert shown.question == state.question._replace(revealed=True)
    assert shown.question.right < set(shown.question.choices)
    if isinstance(step := state.step, Fill):
        assert gives(shown, explain_whether(step.now, *step.asked[0], state.narrator))
    else:
        assert shown.question.reason in text_of(shown)
    assert checked(shown, state.step.solution) == shown
    assert not shown.solved


def test_the_trick_shows_one_hidden_card_and_only_when_turned():
    (state,) = steps_of("06_deduction", Trick)
    mine, theirs = state.step.game.hands[0], state.step.game.hands[state.step.player]
    before, after = (
        set(re.findall(r'data-card="(.+?)"', it.html())) for it in (state, act(state, "next"))
    )
    assert before == set(map(str, mine))
    assert after - before == {str(card) for card in theirs if card.rank == state.step.rank}


def test_the_surprise_is_counted_and_the_deals_agree():
    (state,) = steps_of("07_odds", Sample)
    step = state.step
    assert (step.exact, *step.rivals.values()) == (Fraction(6, 13), Fraction(6, 11))
    assert "36 of the 78 ways" in act(state, "step", index=state.index - 2).html()
    for label in "Deal 1", "Deal 100", "Deal 1,000", "Deal 1,000":
        state = act(state, "choose", label=label)
    hands = step.hands(state)
    hits = sum("A" in hand for hand in hands)
    assert f"{hits:,} of 2,101 had an Ace" in state.html()
    assert hits / len(hands) == pytest.approx(6 / 13, abs=0.035)
    again = act(act(state, "choose", label="Start again"), "choose", label="Deal 100")
    assert step.hands(again) != hands[:100]
    assert step.hands(reopened(state)) == hands


def test_dealing_stops_at_its_limit():
    (state,) = steps_of("07_odds", Sample)
    full = act(replace(state, notes=(0, MOST_DEALS - 1)), "choose", label="Deal 100")
    assert full.notes == (0, MOST_DEALS)
    assert "plenty" in act(full, "choose", label="Deal 1").cue().reply


@each_step(Marking | Sample)
def test_what_does_not_fit_a_step_is_dropped_or_refused(state):
    for notes in [7], [0, 10**9], [9] * 3, ["1", None]:
        assert state.resume(state.bookmark() | {"notes": notes}) == state
    for action in {"do": "mark", "index": 99}, {"do": "choose", "label": "Peek"}:
        with pytest.raises(Refusal):
            state.act(action)


@pytest.mark.parametrize("seed", range(12))
def test_counting_stories_gives_the_solvers_odds(seed):
    game = Game.deal(players=2, seed=seed, rules=Rules("A K Q", hand_size=2))
    for _ in range(2):
        game = game.play(Random(seed).choice(game.legal_asks()))
    for at in range(len(game.rewind(0).events), len(game.events) + 1):
        view = game.view(0, at)
        if isinstance(view.events[-1], HandedOver | Booked):
            break
        found = stories(view)
        for rank in game.rules.ranks:
            counted = Fraction(sum(story.has(rank) for story in found), len(found))
            assert counted == deduce(view).holds(1, rank)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda game: Trick("Look", game, player=1, rank="7"), "don't prove a 7"),
        (lambda game: Fill("Look", game, cells={2: "7"}, moral=""), "2 is not at this table"),
        (lambda game: Watch("Look", game, tab="Odds"), "the tabs are"),
        (lambda game: lesson("Big", CrossOut("Look", game, rank="7", moral="")).html(), "over 500"),
    ],
)
def test_a_slip_in_writing_a_staged_step_is_named(write, cause):
    with pytest.raises(ImpossibleGame, match=cause):
        write(Game.arrange(["7 K", "7 2"]))
