"""A lesson and a game in Firefox ESR and in WebKit, which is Safari's engine."""

from random import Random

import pytest

from gofish_core import bots
from gofish_core.notebook import play
from tests import notebook_cells
from tests.browser import driving, learner, other_browsers

pytestmark = pytest.mark.slow

PRESS = """(action) => {
  const does = (it) => Object.entries(action).every(([key, value]) => JSON.parse(it.dataset.do)[key] === value);
  const button = [...document.querySelectorAll("button[data-do]")].find((it) => does(it) && it.offsetWidth);
  if (!button) throw new Error(`No button on show does ${JSON.stringify(action)}.`);
  button.click();
}"""  # noqa: E501
TOO_WIDE = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"
ALERTS = """() => [...document.querySelectorAll("[role=alert]")]
  .filter((it) => it.offsetWidth).map((it) => it.textContent)"""


class Tab:
    """As much of a Playwright page as `driving` needs here."""

    def __init__(self, driver):
        self.goto, self.evaluate = driver.goto, driver.evaluate

    @property
    def url(self):
        return self.evaluate("() => location.href")

    def press(self, action):
        self.evaluate(PRESS, action)
        driving.idle(self)


@pytest.fixture(scope="module", params=[other_browsers.firefox, other_browsers.webkit])
def tab(request, voila_server):
    with request.param() as driver:
        yield Tab(driver)
        driver.goto("about:blank")


def test_a_whole_lesson(tab, voila_server):
    (lesson,) = notebook_cells.activities("02_asking")
    driving.visit(tab, voila_server.voila("02_asking"))
    for action, after in learner.solution(lesson):
        tab.press(action)
        assert driving.moment_in_address(tab, lesson).bookmark() == after.bookmark()
    assert after.finished
    assert (tab.evaluate(ALERTS), tab.evaluate(TOO_WIDE)) == ([], 0)


def test_a_whole_game(tab, voila_server):
    start, rng = play(seed=3, pace="step"), Random(1)
    driving.visit(tab, voila_server.voila("05_play"), start)
    while not (line := driving.moment_in_address(tab, start).line).public.over:
        if line.due == 0:
            move = bots.memory(line.game.view(0), rng)
            for action in learner.actions_for(line.game.view(0), move):
                tab.press(action)
            assert driving.moment_in_address(tab, start).line.game == line.game.play(move)
        else:
            tab.press({"do": "next"})
            assert driving.moment_in_address(tab, start).line.shown > line.shown
    assert (tab.evaluate(ALERTS), tab.evaluate(TOO_WIDE)) == ([], 0)
