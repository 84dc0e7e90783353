"""Deduction for games where an ask names a rank. Start reading at `ledger.py`."""
