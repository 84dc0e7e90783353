"""A teacher with nothing but a clicker."""

from copy import copy
from dataclasses import replace

from gofish_core.activities.lessons.lesson import Lesson
from gofish_core.activities.present.presenter import presented
from gofish_core.notebook import Experiment, desk, position
from tests.notebook_cells import activities, lessons
from tests.plans import PLANS, lesson_of

PRESENTABLE = [*lessons(), "08_puzzles", "classroom"]
MOST_PRESSES = 600


def press(shown, name="advance"):
    """After a press, and any run that it starts."""
    shown = shown.act({"do": name})
    while shown.slide().running:
        shown = shown.act({"do": "run_on"})
    return shown


def beats(activity):
    """Every state that Next leads through, until it leads no further."""
    seen = [presented(activity)]
    while (after := press(seen[-1])) != seen[-1]:
        seen.append(after)
        assert len(seen) < MOST_PRESSES
    return seen


def beats_of(name):
    """Of a notebook's table, or of a plan's slides."""
    page = lesson_of(name).lesson() if name in PLANS else activities(name)[0]
    if isinstance(page, Lesson):
        steps = tuple(map(_shortened, page.steps))
        page = replace(page, outline=replace(page.outline, steps=steps))
    return beats(page)


def _shortened(step):
    if not isinstance(step, Experiment):
        return step
    trial = copy(step.trial)
    trial.deals, trial.results = 5, trial.results[:1]
    return replace(step, trial=trial)


def drawn(shown):
    while chore := shown.chore():
        chore()
    return str(shown.html())


def six_at_a_desk():
    """Long names that start alike, and a question about the last of six moves."""
    names = ["Mohammed", "Alexandra", "Maximilian", "Anastasia", "Margarethe", "Abdullahi"]
    hands = ["A 2 3 4 5", "2 3 4 6 7", "3 4 5 8 9", "5 6 7 8 J", "6 7 9 10 Q", "8 9 10 Q K"]
    ranks = ["Aces", "2s", "3s", "Jacks", "6s", "Kings"]
    moves = [f"{names[at]} asks {names[at - 1]} for {rank}" for at, rank in enumerate(ranks)]
    moves[1] = f"{names[1]} asks {names[5]} for 2s"
    moves[2] = f"{names[2]} asks {names[5]} for 3s"
    moves[4] = f"{names[4]} asks {names[0]} for 6s"
    hands = dict(zip(names, hands, strict=True))
    six = position(
        "Six", "", hands=hands, ocean="K K K A A A", moves=moves, predict=[(names[5], "K")]
    )
    return desk(six)
