"""Bots short enough to read, from one that doesn't listen to one that counts every card.

Literature, with its claims and passes, is in `teams.py`.
"""

from random import Random

from ..deduction import deduce, has_odds
from ..engine import Ask, Move, View
from ..engine.decks import Tens
from . import teams
from .recall import collecting, recall, recent


def random(view: View, rng: Random) -> Move:
    """Any legal ask."""
    if view.rules.teams:
        return teams.random(view, rng).move
    return rng.choice(view.legal_asks())


def forgetful(view: View, rng: Random) -> Move:
    """Listens, but remembers only the last few asks."""
    if view.rules.teams:
        return teams.forgetful(view, rng).move
    return rng.choice(promising(recent(view)))


def memory(view: View, rng: Random) -> Move:
    """Remembers every ask, and prefers the rank that it holds most of."""
    if view.rules.teams:
        return teams.memory(view, rng).move
    return rng.choice(best_remembered(view))


def likeliest(view: View, rng: Random) -> Move:
    """The ask with the highest chance of getting cards, whatever it gives away."""
    if view.rules.teams:
        return teams.likeliest(view, rng).move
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
    return (view.rules.exact and of_collectors(view, possible)) or possible or asks


def best_remembered(view: View) -> list[Ask]:
    """The promising asks that go with the most cards in this hand."""
    asks, pack = promising(view), view.rules.pack
    ranks = [card.rank for card in view.hand]
    if view.rules.exact:
        rank_of = {repr(card): card.rank for card in pack.cards}
        held = [ranks.count(rank_of[ask.wanted]) for ask in asks]
    elif isinstance(pack, Tens):
        held = [ranks.count(pack.partner(ask.wanted)) for ask in asks]
    else:
        held = [ranks.count(ask.wanted) for ask in asks]
    most = max(held)
    return [ask for ask, count in zip(asks, held, strict=True) if count == most]


def of_collectors(view: View, asks: list[Ask]) -> list[Ask]:
    """With exact cards: those put to someone known to have an unseen card of that book."""
    books = collecting(view)
    book_of = {repr(card): book for card, book in view.rules.pack.group_of.items()}
    return [ask for ask in asks if book_of[ask.wanted] in books[ask.target]]
