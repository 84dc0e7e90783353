"""What a notebook needs to write a lesson or set a table, and to show it."""

from .activities.checks import check
from .activities.classroom.desk import desk
from .activities.classroom.position import position
from .activities.lessons.deduction_steps import Fill, Trick
from .activities.lessons.experiment_steps import Example, Experiment, TenGames
from .activities.lessons.lesson import lesson
from .activities.lessons.odds_steps import CrossOut, Sample
from .activities.lessons.steps import DealOut, Do, Explore, Predict, Watch, last_answer, latest
from .activities.lessons.trial import Trial
from .activities.play import play
from .activities.puzzles.finder import find_puzzle
from .activities.puzzles.kinds import (
    HopelessAsk,
    LikeliestAsk,
    SureAsk,
    WhatChance,
    WhoCannotHold,
    WhoMustHold,
)
from .activities.puzzles.solving import puzzles
from .activities.replay import replay
from .activities.sheets.page import sheets
from .activities.sheets.sheet import sheet_link
from .activities.variants.page import variant, variants
from .engine.cards import plural
from .hosts.lab_notice import lab_notice
from .hosts.widget import show
from .render.clues import Clues
from .render.counting import Cases, Ways
from .render.display import banner
from .render.narration import NAMES

__all__ = [
    "NAMES",
    "Cases",
    "Clues",
    "CrossOut",
    "DealOut",
    "Do",
    "Example",
    "Experiment",
    "Explore",
    "Fill",
    "HopelessAsk",
    "LikeliestAsk",
    "Predict",
    "Sample",
    "SureAsk",
    "TenGames",
    "Trial",
    "Trick",
    "Watch",
    "Ways",
    "WhatChance",
    "WhoCannotHold",
    "WhoMustHold",
    "banner",
    "check",
    "desk",
    "find_puzzle",
    "lab_notice",
    "last_answer",
    "latest",
    "lesson",
    "play",
    "plural",
    "position",
    "puzzles",
    "replay",
    "sheet_link",
    "sheets",
    "show",
    "variant",
    "variants",
]
