"""The game of Go Fish. Start with `referee.py`, which holds the rules of a turn."""

from . import events
from .cards import Card, Cards
from .errors import DamagedSave, ImpossibleGame, Refusal, Unreadable
from .game import Game
from .match import Match
from .moves import Ask, Claim, IllegalMove, Move, Pass
from .rules import Rule, Rules
from .view import View

__all__ = [
    "Ask",
    "Card",
    "Cards",
    "Claim",
    "DamagedSave",
    "Game",
    "IllegalMove",
    "ImpossibleGame",
    "Match",
    "Move",
    "Pass",
    "Refusal",
    "Rule",
    "Rules",
    "Unreadable",
    "View",
    "events",
]
