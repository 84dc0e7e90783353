"""Deduction for games where an ask names one exact card. Start reading at `ledger.py`."""

from .chances import Whereabouts, whereabouts
from .inferences import OCEAN, Clue, clues, owners

__all__ = ["OCEAN", "Clue", "Whereabouts", "clues", "owners", "whereabouts"]
