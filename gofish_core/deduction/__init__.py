"""What a seat can know, how likely the rest is, and why. Start reading at `ledger.py`."""

from .certain import Certainties, Suspects, certainties, suspects
from .ledger import Contradiction
from .odds import Odds, deduce
from .percent import Chance
from .position import has_odds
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
