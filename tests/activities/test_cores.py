"""Cores, tricky cases, names and stars. Run with -s to see each core's words and taps."""

import html
import re
from dataclasses import replace

import pytest

from gofish_core import Ask, Game, HandedOver, ImpossibleGame
from gofish_core.notebook import Do, Predict, Watch, lesson
from tests.browser.learner import solution
from tests.notebook_cells import activities, lessons

RULE_LESSONS = ["01_dealing", "02_asking", "03_fishing", "04_booking"]
GAME = Game.arrange(["7 K", "7 2"], ocean="4 ...")
WATCH = Watch("Look.", GAME, Ask(1, "7"), stop=HandedOver, name="look")
GUESS = Predict("Who?", GAME, choices=["You", "Bo"], answer="You", name="guess")
TASK = Do("Win a card.", GAME, won=HandedOver, name="task")


def on_show(state):
    cue = state.cue()
    texts = (cue.kind, cue.text, cue.how, cue.reply, cue.narration, *state.clues)
    return {(state.index, text) for text in (*texts, *(choice.label for choice in cue.choices))}


def words_and_taps(name):
    """For a learner who gets it right. A text is read each time that it comes on."""
    (start,) = activities(name)
    words, before, states = 0, set(), [state for _, state in solution(start)]
    for now in map(on_show, (start, *states)):
        words += sum(len(text.split()) for _, text in now - before)
        before = now
    return words, len(states)


def earned(state):
    marks = re.findall(r'data-earned="(\w+)"[^>]* data-id="([^"]*)"', state.html())
    return {f"{kind} {name}".strip() for kind, name in marks}


def test_the_four_cores_are_short():
    counts = {name: words_and_taps(name) for name in RULE_LESSONS}
    print(counts)
    assert sum(words for words, _ in counts.values()) <= 700
    assert max(taps for _, taps in counts.values()) <= 23


@pytest.mark.parametrize("name", RULE_LESSONS)
def test_a_core_is_a_few_titled_steps_that_each_give_a_star(name):
    (start,) = activities(name)
    core = start.steps[: start.outline.core]
    assert len(core) in (4, 5)
    assert all(step.title for step in start.steps)
    assert not all(isinstance(step, Watch) for step in core[:2])
    states = [state for _, state in solution(start)]
    assert all(state.inspector.open and state.inspector.tab == "State" for state in states)
    stars = {f"star {start.key}/{step.name}" for step in core}
    assert earned(start) == set()
    assert set().union(*map(earned, states[:-1])) == stars
    assert "done" in earned(states[-1])


def test_every_step_of_the_course_has_a_name():
    (variants,) = activities("11_variants")
    every = [activities(name)[0] for name in lessons()]
    every += [mode for mode in variants.modes.values() if hasattr(mode, "steps")]
    assert [step.text for it in every for step in it.steps if not step.name] == []


def test_tricky_cases_are_offered_at_the_end_of_the_core():
    start = lesson("Mine", WATCH, tricky=[GUESS, TASK], then=("Onward", "05_play.ipynb"))
    *_, (_, end) = solution(start)
    offered = end.html().partition('class="gf-choices"')[2]
    assert (end.index, "Onward" in offered, "Tricky cases" in offered) == (0, True, True)
    tricky = end.on_step(1)
    assert "Tricky case 1 of 2" in tricky.html()
    *_, (_, end) = solution(tricky)
    offered = end.html().partition('class="gf-choices"')[2]
    assert (end.index, "Onward" in offered, "Tricky cases" in offered) == (2, True, False)


def test_a_wrong_or_skipped_answer_earns_no_star():
    start = lesson("Mine", GUESS, TASK)
    assert earned(start.on_choose("You")) == {"star mine/guess"}
    assert earned(start.on_choose("Bo")) == earned(start.on_next()) == set()


def test_a_link_follows_its_step_wherever_it_is_moved():
    link = lesson("Mine", GUESS, TASK).on_choose("You").on_step(1).bookmark()
    opened = lesson("Mine", TASK, WATCH, tricky=GUESS).resume(link)
    assert (opened.step, opened.solved) == (TASK, {2})


def test_a_step_with_no_name_can_join_a_numbered_lesson():
    added = replace(GUESS, name="")
    start = lesson("Mine", added, TASK, WATCH, numbered=[WATCH, TASK])
    for state in (start.on_choose("You"), start.on_choose("You").on_step(2)):
        assert start.resume(state.bookmark()) == state
    assert start.resume(lesson("Mine", replace(WATCH, name="")).bookmark()).step is WATCH


def test_a_step_that_is_dropped_from_a_numbered_lesson_leaves_the_other_numbers():
    start = lesson("Mine", GUESS, TASK, numbered=[WATCH, TASK, GUESS])
    old = start.bookmark() | {"name": "", "solved": [0, 1]}
    opened = [start.resume(old | {"step": number}) for number in range(3)]
    assert [it.step for it in opened] == [GUESS, TASK, GUESS]
    assert opened[0].solved == {1}


def test_two_steps_may_not_share_a_name():
    with pytest.raises(ImpossibleGame, match="Two steps have the name “look”"):
        lesson("Mine", WATCH, tricky=replace(GUESS, name="look"))


def test_a_phone_has_five_dots_round_the_step_on_show():
    outline = lesson("Long", [replace(WATCH, name="") for _ in range(16)]).outline
    for index in range(16):
        near = [dot.at for dot in outline.dots(index) if dot.near]
        assert len(near) == 5
        assert {max(index - 1, 0), index, min(index + 1, 15)} <= set(near)


def test_the_strip_names_the_rule_even_when_nothing_changed():
    page = lesson("Mine", WATCH).on_next().html()
    assert re.search(r'(?s)<p class="gf-changed"[^>]*>(.*?)</p>', page)[1].strip() == "<b>Ask</b>"


def test_the_inspector_and_its_strip_light_up_what_changed():
    page = html.unescape(lesson("Mine", WATCH).on_next().on_next().html())
    assert re.findall(r'<dt[^>]*"gf-fresh">(\w+)', page) == ["You", "Bo"]
    strip = re.sub("<[^>]*>", "", re.search(r'(?s)<p class="gf-changed".*?</p>', page)[0])
    assert " ".join(strip.split()) == "Hand over You: cards 2 → 3 Bo: cards 2 → 1"
