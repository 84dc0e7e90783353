"""Bots against bots, on deals that each of them plays from every seat."""

from .faults import Fault
from .result import Result, Standing
from .running import VISITOR_GAMES, tournament
from .schedule import Schedule
from .tally import Tally

__all__ = ["VISITOR_GAMES", "Fault", "Result", "Schedule", "Standing", "Tally", "tournament"]
