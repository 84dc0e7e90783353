"""What a seat can know, how likely the rest is, and why. Start reading at `ledger.py`."""

from .certain import Certainties, Suspects, certainties, suspects
from .ledger import Contradiction
from .odds import Odds, deduce
from .position import Chance, has_odds
from .worlds import Case, cases, fitting_deals

__all__ = [
    "Case",
    "Certainties",
    "Chance",
    "Contradiction",
    "Odds",
    "Suspects",
    "cases",
    "certainties",
    "deduce",
    "fitting_deals",
    "has_odds",
    "suspects",
]
