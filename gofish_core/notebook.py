"""What a notebook needs to write a lesson or set a table, and to show it.

Each name is imported when it is first asked for, so that a page loads only what it uses.
"""

# ruff: noqa: F401

import sys
from importlib import import_module
from inspect import isfunction
from typing import TYPE_CHECKING, Any

from .activities.activity import Activity
from .engine.misuse import naming_misfits

if TYPE_CHECKING:
    from .activities.bot_course.checks import check
    from .activities.builder.desk import desk
    from .activities.desk.position import position
    from .activities.first_game.first_game import first_game
    from .activities.homework.pupil import own_lesson
    from .activities.homework.teacher import hand_ins
    from .activities.lessons.choice_steps import Choose
    from .activities.lessons.clues import Clues
    from .activities.lessons.counting import Cases, Ways
    from .activities.lessons.deduction_steps import Fill, Trick
    from .activities.lessons.experiment_steps import Example, Experiment, TenGames
    from .activities.lessons.lesson import lesson
    from .activities.lessons.odds_steps import CrossOut, Sample
    from .activities.lessons.quiz import Quiz
    from .activities.lessons.step import Choice, Cue, Step
    from .activities.lessons.steps import DealOut, Explore, Predict, Watch
    from .activities.lessons.task import Do, last_answer, latest
    from .activities.lessons.tree_steps import AddUp, GrowTree
    from .activities.lessons.trial import Trial
    from .activities.lessons.unasked_steps import Draws, Rerun, Unasked
    from .activities.lessons.wording import chance, listed, one, plural, several
    from .activities.own_lesson.steps import course_step, solved_step
    from .activities.play.play import play
    from .activities.puzzles.best_ask import BestAsk
    from .activities.puzzles.finder import find_puzzle
    from .activities.puzzles.kinds import (
        HopelessAsk,
        LikeliestAsk,
        SureAsk,
        WhatChance,
        WhoCannotHold,
        WhoMustHold,
    )
    from .activities.puzzles.page import puzzles
    from .activities.questions.question import Question
    from .activities.review.replay import replay
    from .activities.sheets.page import sheets
    from .activities.sheets.sheet import sheet_link
    from .activities.variants.page import variant, variants
    from .deduction.stories import stories
    from .hosts.lab_notice import lab_notice
    from .hosts.widget import show
    from .locale.notebooks import words
    from .render.display import banner
    from .render.narration import NAMES, Narrator
    from .render.reasons import explain

_NAMES = {
    ".activities.bot_course.checks": "check",
    ".activities.builder.desk": "desk",
    ".activities.desk.position": "position",
    ".activities.own_lesson.steps": "course_step solved_step",
    ".activities.first_game.first_game": "first_game",
    ".activities.homework.pupil": "own_lesson",
    ".activities.homework.teacher": "hand_ins",
    ".activities.lessons.choice_steps": "Choose",
    ".activities.lessons.tree_steps": "AddUp GrowTree",
    ".activities.lessons.deduction_steps": "Fill Trick",
    ".activities.lessons.experiment_steps": "Example Experiment TenGames",
    ".activities.lessons.lesson": "lesson",
    ".activities.lessons.odds_steps": "CrossOut Sample",
    ".activities.lessons.quiz": "Quiz",
    ".activities.lessons.step": "Choice Cue Step",
    ".activities.lessons.steps": "DealOut Explore Predict Watch",
    ".activities.lessons.task": "Do last_answer latest",
    ".activities.lessons.trial": "Trial",
    ".activities.lessons.unasked_steps": "Draws Rerun Unasked",
    ".activities.lessons.wording": "chance listed one plural several",
    ".activities.play.play": "play",
    ".activities.puzzles.best_ask": "BestAsk",
    ".activities.puzzles.finder": "find_puzzle",
    ".activities.puzzles.kinds": (
        "HopelessAsk LikeliestAsk SureAsk WhatChance WhoCannotHold WhoMustHold"
    ),
    ".activities.puzzles.page": "puzzles",
    ".activities.questions.question": "Question",
    ".activities.review.replay": "replay",
    ".activities.sheets.page": "sheets",
    ".activities.sheets.sheet": "sheet_link",
    ".activities.variants.page": "variant variants",
    ".deduction.stories": "stories",
    ".locale.notebooks": "words",
    ".hosts.lab_notice": "lab_notice",
    ".activities.lessons.clues": "Clues",
    ".activities.lessons.counting": "Cases Ways",
    ".render.display": "banner",
    ".render.narration": "NAMES Narrator",
    ".render.reasons": "explain",
    # A static site runs in the browser, where there is no Jupyter.
    ".hosts.site.kernel" if sys.platform == "emscripten" else ".hosts.widget": "show",
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    found = getattr(import_module(_HOMES[name], __package__), name)
    return naming_misfits(found) if isfunction(found) else found


def __dir__() -> list[str]:
    return list(__all__)


def _shown_anyway(activity: Activity, **options: object) -> object:
    """A page on a cell's last line needs no `show`."""
    return __getattr__("show")(activity)._repr_mimebundle_(**options)


Activity._repr_mimebundle_ = _shown_anyway  # type: ignore[attr-defined]
