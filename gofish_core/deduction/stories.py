"""Every case of a tiny two-player position, card by card, so that a child can count them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations
from math import comb, perm
from typing import NamedTuple

from ..engine import Ask, Card, Cards, Game, IllegalMove, ImpossibleGame, View
from ..engine.deal import Deal
from ..engine.events import Asked, Dealt, Drew

MOST_TRIED = 500


class Story(NamedTuple):
    """The cards that the other player was dealt and then drew. All are equally likely."""

    dealt: Cards
    drawn: Cards

    def has(self, rank: str) -> bool:
        return any(card.rank == rank for card in self.dealt + self.drawn)


@lru_cache(maxsize=64)
def stories(view: View) -> tuple[Story, ...]:
    """The stories that, when the engine replays them, look exactly like this view."""
    if view.players != 2 or view.seat is None or view.turn is None:
        raise ImpossibleGame.as_is(
            "Cases are drawn for one seat of a two-player game that is under way."
        )
    taken, unseen = _taken(view), _unseen(view)
    dealt = sum(type(event) is Dealt and not event.card for event in taken)
    drawn = sum(type(event) is Drew and not event.card for event in taken)
    if comb(len(unseen), dealt) * perm(len(unseen) - dealt, drawn) > MOST_TRIED:
        raise ImpossibleGame.as_is(f"There are over {MOST_TRIED} cases to try. Use fewer cards.")

    def fits(story: Story) -> bool:
        try:
            game = replayed(view, story)
        except IllegalMove:
            return False
        return game.view(view.seat).events[: len(view.events)] == view.events

    def candidates() -> Iterator[Story]:
        for hand in combinations(unseen, dealt):
            rest = [card for card in unseen if card not in hand]
            yield from (Story(hand, draws) for draws in permutations(rest, drawn))

    return tuple(filter(fits, candidates()))


def replayed(view: View, story: Story) -> Game:
    """The view's asks, played on a deck that gives the other player the story's cards."""
    taken, hidden = _taken(view), story.dealt + story.drawn
    sizes = tuple(sum(type(it) is Dealt and it.player == seat for it in taken) for seat in (0, 1))
    cards = iter([*hidden, *(card for card in _unseen(view) if card not in hidden)])
    deck = (*[event.card or next(cards) for event in taken], *cards)
    asks = [Ask(it.target, it.wanted) for it in view.events if isinstance(it, Asked)]
    return Game.begin(view.rules, Deal(deck, sizes, taken[0].player)).play(*asks)


def _taken(view: View) -> list[Dealt | Drew]:
    return [event for event in view.events if isinstance(event, Dealt | Drew)]


def _unseen(view: View) -> list[Card]:
    seen = {event.card for event in _taken(view)}
    return [card for card in view.rules.deck if card not in seen]
