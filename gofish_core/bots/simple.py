"""Bots short enough to read, from one that doesn't listen to one that counts every card.

Literature, with its claims and passes, is in `teams.py`: `@in_teams` hands those games over.
"""

from random import Random

from ..deduction import deduce, has_odds
from ..engine import Ask, Move, View
from . import teams
from .families import family, in_teams
from .recall import collecting, recall, recent
from .thought import moves_of


@in_teams(moves_of(teams.random))
def random(view: View, rng: Random) -> Move:
    """Any legal ask."""
    return rng.choice(view.legal_asks())


@in_teams(moves_of(teams.forgetful))
def forgetful(view: View, rng: Random) -> Move:
    """Listens, but remembers only the last few asks."""
    return rng.choice(promising(recent(view)))


@in_teams(moves_of(teams.memory))
def memory(view: View, rng: Random) -> Move:
    """Remembers every ask, and prefers the rank that it holds most of."""
    return rng.choice(best_remembered(view))


@in_teams(moves_of(teams.likeliest))
def likeliest(view: View, rng: Random) -> Move:
    """The ask with the highest chance of getting cards, whatever it gives away."""
    if not has_odds(view.rules):
        return memory(view, rng)
    odds = deduce(view)
    chances = {ask: odds.holds(ask.target, ask.wanted) for ask in view.legal_asks()}
    highest = max(chances.values())
    return rng.choice([ask for ask, chance in chances.items() if chance == highest])


def promising(view: View) -> list[Ask]:
    """Asks for a card that is known to be there, or else those not known to fail."""
    holds, lacks = recall(view)
    asks = view.legal_asks()
    if sure := [ask for ask in asks if ask.wanted in holds[ask.target]]:
        return sure
    possible = [ask for ask in asks if ask.wanted not in lacks[ask.target]]
    return of_collectors(view, possible) or possible or asks


def best_remembered(view: View) -> list[Ask]:
    """The promising asks that go with the most cards in this hand."""
    asks, asking = promising(view), view.rules.asking
    if len(asks) == 1:
        return asks
    hand = [asking.called(card) for card in view.hand]
    wishes = {ask.wanted for ask in asks}
    held = {wanted: sum(map(hand.count, asking.shown_by(wanted))) for wanted in wishes}
    most = max(held.values())
    return [ask for ask in asks if held[ask.wanted] == most]


def of_collectors(view: View, asks: list[Ask]) -> list[Ask]:
    """With exact cards: those put to someone known to have an unseen card of that book."""
    if not family(view.rules).follows_collectors:
        return []
    books = collecting(view)
    book_of = {repr(card): book for card, book in view.rules.pack.group_of.items()}
    return [ask for ask in asks if book_of[ask.wanted] in books[ask.target]]
