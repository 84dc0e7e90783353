"""What a seat can know, how likely the rest is, and why."""

from .certain import Certainties, Suspects, certainties, suspects
from .ledger import Contradiction

__all__ = ["Certainties", "Contradiction", "Suspects", "certainties", "suspects"]
