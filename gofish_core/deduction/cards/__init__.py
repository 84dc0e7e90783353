"""Deduction for games where an ask names one exact card. Start reading at `ledger.py`."""

from .steps import OCEAN, Clue, clues, owners

__all__ = ["OCEAN", "Clue", "clues", "owners"]
