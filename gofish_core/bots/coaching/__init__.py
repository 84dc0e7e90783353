"""The coach: a bot made of a few ideas that a child can repeat. Start reading at `ideas.py`.

`advise(view)` gives its asks, and `judge(view, ask)` says which ideas any ask follows or goes
against. `coach_with` and `coach_without` make a bot of some of the ideas.
"""

from .coach import Verdict, advise, coach, coach_with, coach_without, covers, judge
from .evidence import Evidence
from .ideas import IDEAS, Idea, ideas_for

__all__ = [
    "IDEAS",
    "Evidence",
    "Idea",
    "Verdict",
    "advise",
    "coach",
    "coach_with",
    "coach_without",
    "covers",
    "ideas_for",
    "judge",
]
