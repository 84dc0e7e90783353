"""The rule lessons as JupyterLab shows them, and the whole game."""

from itertools import pairwise, takewhile

import pytest
from markupsafe import escape

from gofish_core import Booked, Dealt
from gofish_core.activities.review.replay import Replay
from tests.notebook_cells import activities, cells, tags

RULE_LESSONS = ["01_dealing", "02_asking", "03_fishing", "04_booking"]


@pytest.mark.parametrize("name", RULE_LESSONS)
def test_each_rule_is_a_sentence_a_few_lines_and_a_live_table_that_pages_leave_out(name):
    sections = list(takewhile(lambda it: not it.source.startswith("## "), cells(name)[1:]))
    assert len(sections) >= 8
    assert all(tags(cell) == ["coders"] for cell in sections)
    names = {}
    for rule, code in zip(sections[::2], sections[1::2], strict=True):
        assert rule.source.startswith("### ")
        *lines, last = code.source.splitlines()
        assert len(lines) < 8
        exec("\n".join(lines), names)
        shown = eval(last, names).session.activity
        assert isinstance(shown, Replay)
        assert shown.inspector.open
        assert code.outputs[-1].data["image/svg+xml"] == shown.scene().svg()


def test_dealing_opens_on_the_learner_dealing():
    (lesson,) = activities("01_dealing")
    assert lesson.controls().tap_players == "deal_to"


def test_the_whole_game_shows_every_event_and_names_its_rule():
    (state,) = activities("whole_game")
    events, shown = state.line.game.events, [state.line.shown]
    while not (state := state.on_next()).finished:
        shown.append(state.line.shown)
        title = escape(state.narrator.rule(events[shown[-1] - 1].rule)[0])
        assert f"Rule: {title}" in state.html()
        if shown[-1] > shown[-2]:
            assert f"<b>{title}</b>" in state.html()  # the inspector in one line, for a phone
    assert (shown[0], shown[-1]) == (0, len(events))
    assert {later - earlier for earlier, later in pairwise(shown)} == {0, 1}
    assert isinstance(events[0], Dealt)
    assert sum(isinstance(it, Booked) for it in events) == 13


def test_the_whole_game_stays_the_one_that_stored_links_point_into():
    (state,) = activities("whole_game")
    assert (len(state.line.game.events), state.line.game.scores) == (214, (4, 5, 4))
