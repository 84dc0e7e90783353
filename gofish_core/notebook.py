"""What a notebook needs to write a lesson or set a table, and to show it."""

from .activities.deduction_steps import Fill, Trick
from .activities.desk import desk
from .activities.desk_position import position
from .activities.lesson import lesson
from .activities.odds_steps import CrossOut, Sample
from .activities.play import play
from .activities.puzzles import puzzles
from .activities.puzzles_finder import find_puzzle
from .activities.puzzles_kinds import (
    HopelessAsk,
    LikeliestAsk,
    SureAsk,
    WhatChance,
    WhoCannotHold,
    WhoMustHold,
)
from .activities.steps import DealOut, Do, Explore, Predict, Watch, last_answer, latest
from .engine.cards import plural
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
    "Explore",
    "Fill",
    "HopelessAsk",
    "LikeliestAsk",
    "Predict",
    "Sample",
    "SureAsk",
    "Trick",
    "Watch",
    "Ways",
    "WhatChance",
    "WhoCannotHold",
    "WhoMustHold",
    "banner",
    "desk",
    "find_puzzle",
    "last_answer",
    "latest",
    "lesson",
    "play",
    "plural",
    "position",
    "puzzles",
    "show",
]
