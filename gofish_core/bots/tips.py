"""Bots that each follow one popular tip, so that a tournament can put the tip to the test."""

from random import Random

from ..engine import Ask, View
from .recall import recall
from .simple import best_remembered, promising

LATE = 10  # cards left in the ocean when the game counts as late


def listens(view: View, rng: Random) -> Ask:
    """Asks for a card that someone is known to hold, if it can."""
    return rng.choice(heard(view) or view.legal_asks())


def tries_neighbours(view: View, rng: Random) -> Ask:
    """After a catch, asks the same player for the rank just above or below."""
    return rng.choice(neighbours(view) or view.legal_asks())


def chases_threes(view: View, rng: Random) -> Ask:
    """Asks for a rank that it holds three of, if it can."""
    return rng.choice(threes(view) or view.legal_asks())


def careful(view: View, rng: Random) -> Ask:
    """Takes a sure catch, or else makes any ask that is not known to fail."""
    return rng.choice(promising(view))


def careful_then_threes(view: View, rng: Random) -> Ask:
    """Among the asks that `careful` might make, prefers its threes."""
    asks = promising(view)
    return rng.choice([ask for ask in threes(view) if ask in asks] or asks)


def careless_late(view: View, rng: Random) -> Ask:
    """Plays like `memory`, but late in the game it asks just anyone."""
    ask = rng.choice(best_remembered(view))
    return Ask(rng.choice(view.opponents), ask.wanted) if view.ocean_size <= LATE else ask


def checks_books(view: View, rng: Random) -> Ask:
    """Never asks for a rank that has been laid down."""
    gone = {rank for books in view.books for rank in books}
    asks = view.legal_asks()
    return rng.choice([ask for ask in asks if ask.wanted not in gone] or asks)


def heard(view: View) -> list[Ask]:
    """The asks that the others' own asks have shown to be sure."""
    holds = recall(view).holds
    return [ask for ask in view.legal_asks() if ask.wanted in holds[ask.target]]


def threes(view: View) -> list[Ask]:
    """The asks for a rank that this seat holds three of."""
    return [ask for ask in view.legal_asks() if view.count(ask.wanted) == 3]


def neighbours(view: View) -> list[Ask]:
    """If this seat has just caught cards: the same player, for a rank next to theirs."""
    history, place = view.history, view.rules.ranks.index
    if not history or history[-1].asker != view.seat or not history[-1].got:
        return []
    catch = history[-1]
    return [
        ask
        for ask in view.legal_asks()
        if ask.target == catch.target and abs(place(ask.wanted) - place(catch.wanted)) == 1
    ]
