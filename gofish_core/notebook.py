"""What a notebook needs to write a lesson or set a table, and to show it."""

from .activities.lesson import lesson
from .activities.play import play
from .activities.steps import DealOut, Do, Explore, Predict, Watch, last_answer, latest
from .engine.cards import plural
from .hosts.widget import show
from .render.display import banner
from .render.narration import NAMES

__all__ = [
    "NAMES",
    "DealOut",
    "Do",
    "Explore",
    "Predict",
    "Watch",
    "banner",
    "last_answer",
    "latest",
    "lesson",
    "play",
    "plural",
    "show",
]
