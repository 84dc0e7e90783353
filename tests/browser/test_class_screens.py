"""The desk, Follow and a pupil's page fit each screen, with their clues and their buttons."""

from functools import cache

import pytest

from gofish_core.activities.desk.desk import FOLLOW
from gofish_core.locale import speaking
from gofish_core.render.narration import phrases
from gofish_core.render.templating import render, stills
from gofish_core.rooms.classroom.polls import Poll
from gofish_core.rooms.classroom.pupil import Screen
from tests.browser import screens
from tests.notebook_cells import NOTEBOOKS, activities

LESSONS = [path.stem for path in sorted(NOTEBOOKS.glob("0[1-467]_*.ipynb"))]
TRANSCRIPT = (
    "Ann asks Bo for 7s: gives 1\nAnn asks Cy for Kings: go fish\nBo asks Ann for 2s: go fish"
)
# These follow an answer, and no question is about them.
COMPARISON = "div.gf-ask-card "
SCROLL_ON_A_PHONE = ("table.gf-grid ", COMPARISON)
# The desk's bar runs under the inspector too, and Tab reaches the bar first.
BESIDE_THE_TABLE = ("section.gf-inspector is seen before", f"{COMPARISON}is cut")


def demonstrations():
    """Each position, all the way through with a clicker, and asking which ask."""
    (desk,) = activities("classroom")
    for index in range(len(desk.current.ready_made)):
        state, presses = desk.act({"do": "open", "value": str(index)}), 0
        while state.current.upcoming not in {"none", "play"}:
            yield f"position {index + 1}, Next {presses}", state
            state, presses = state.act({"do": "next"}), presses + 1
        yield f"position {index + 1}, the end", state
        if state.current.line.due is not None:
            yield f"position {index + 1}, which ask", state.act({"do": "which_ask"})


def following():
    (desk,) = activities("classroom")
    state = desk.on_desk_mode(FOLLOW)
    yield "Follow", state
    state = state.act({"do": "type", "form": {"text": TRANSCRIPT}})
    for tap in range(4):
        yield f"Follow, tap {tap}", state
        button = state.current.choices()[1][0]
        state = state.act({"do": button.action, **button.arguments})


def worked(state):
    while chore := state.chore():
        chore()
    return state


@cache
def teachers():
    return {where: worked(it).html() for where, it in (*demonstrations(), *following())}


@cache
def pupils():
    (page,) = activities("08_puzzles")
    puzzles = ((f"puzzle {at + 1}", page.on_puzzle(at)) for at in range(len(page.written)))
    lessons = {name: activities(name)[0] for name in LESSONS}
    steps = [
        (f"{name}, step {at + 1}", lesson.on_step(at))
        for name, lesson in lessons.items()
        for at in range(len(lesson.steps))
    ]
    drawn = {}
    for where, state in (*demonstrations(), *puzzles, *steps):
        if state.question and not state.question.revealed:
            with stills():
                shown = worked(state).audience().action()
            poll = Poll(state.question.text, state.question.labels)
            screen = Screen(phrases()["class"]["choose"], shown["html"], poll)
            drawn[where] = render("classroom/pupil", **screen._asdict())
    return drawn


@cache
def pupils_in_spanish():
    with speaking("es"):
        return pupils.__wrapped__()


@pytest.mark.parametrize("drawn", [teachers, pupils, pupils_in_spanish])
@pytest.mark.parametrize(("width", "height"), screens.SIZES)
def test_the_clues_and_the_buttons_are_in_view(new_page, width, height, drawn):
    page = new_page(viewport={"width": width, "height": height})
    screens.open_shell(page, "classroom")
    assert len(drawn()) > 20
    found = screens.faults(page, drawn()).items()
    allowed = SCROLL_ON_A_PHONE if width < 600 else BESIDE_THE_TABLE
    assert not [(where, it) for where, wrong in found for it in wrong if not it.startswith(allowed)]


def test_a_pupils_ballot_stands_beside_the_clues_on_a_phone_held_sideways(new_page):
    page = new_page(reduced_motion="reduce")
    screens.open_shell(page, "classroom")
    assert screens.faults_at_each_size(page, pupils_in_spanish(), screens.SIDEWAYS) == {}


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_first_positions_revealed_grid_fits_a_small_phone(new_page, language):
    page = new_page(viewport={"width": 360, "height": 640})
    screens.open_shell(page, "classroom")
    first = {where: it for where, it in demonstrations() if where.startswith("position 1,")}
    with speaking(language):
        drawn = {where: worked(it).html() for where, it in first.items()}
    assert screens.faults(page, drawn) == {}
