"""The hands that fit a view: dealt at random, or listed to be counted by hand."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import comb, factorial, gcd, perm, prod
from random import Random
from typing import Literal, NamedTuple

from ...engine import View
from ...engine.events import Booked, Dealt, Drew, HandedOver, Showed
from .position import RankPosition, position_of

MAX_LISTING_WORK = 40_000  # listing costs about one join for each case

Ways = dict[tuple[str, ...], int]  # for each hand, by its ranks
Counts = Literal["hands", "stories"] | None


class Case(NamedTuple):
    """One hand that a player could hold. All of a player's cases have the same `counts`.

    `counts` says what the ways are:

    - "hands": The hands of real cards with those ranks, if all such hands are equally likely. Two
      of three Queens and four Kings make 3, 12 and 6.
    - "stories": The choices of a set of dealt cards and then each draw. It is used where these are
      equally likely, hands aren't, and no unseen card has left the hand.
    - None: Whole numbers in proportion to the chances, as when a clue about another hand makes some
      cards likelier. Pages then show percentages.
    """

    ranks: tuple[str, ...]
    ways: int
    counts: Counts = None


def fitting_deals(view: View, rng: Random) -> Iterator[tuple[tuple[str, ...], ...]]:
    return deals_from(position_of(view), rng)


def deals_from(position: RankPosition, rng: Random) -> Iterator[tuple[tuple[str, ...], ...]]:
    def hands(sample: list[list[int]]) -> tuple[tuple[str, ...], ...]:
        extras = dict(zip(position.hidden, sample, strict=True))
        return tuple(position.cards(p, extras.get(p, ())) for p in range(position.certain.players))

    return map(hands, position.samples(rng))


def cases(view: View, player: int, limit: int) -> list[Case] | None:
    position = RankPosition(view)
    weights = hand_weights(position, player, view.hand_sizes[player], limit)
    if not weights:
        return None
    counts, ways = _counted(view, position, player, weights)
    order = position.certain.ranks.index
    hands = sorted(ways, key=lambda hand: [order(rank) for rank in hand])
    return [Case(hand, ways[hand], counts) for hand in hands]


def hand_weights(position: RankPosition, player: int, size: int, limit: int) -> Ways | None:
    """Each possible hand, with a number in proportion to its chance."""
    certain = position.certain
    sure = tuple(rank for rank in certain.ranks for _ in range(certain.least(player, rank)))
    if len(sure) == size:
        return {sure: 1} if limit >= 1 else None
    join = position.join(MAX_LISTING_WORK)
    choices = join and join.choices(position.hidden.index(player), limit)
    if not choices:
        return None
    return {position.cards(player, extras): weight for extras, weight in choices.items()}


def _counted(view: View, position: RankPosition, player: int, weights: Ways) -> tuple[Counts, Ways]:
    """The plainest count of real cards whose outcomes are all equally likely, if there is one."""
    shown, unseen = _faces(view, player)
    face_down = {hand: Counter(hand) - shown for hand in weights}
    proportions = _lowest_terms(weights)

    def choices(choose: Callable[[int, int], int]) -> Ways:
        return {
            hand: prod(choose(unseen[rank], cards) for rank, cards in ranks.items())
            for hand, ranks in face_down.items()
        }

    if _lowest_terms(hands := choices(comb)) == proportions:
        return "hands", hands
    slots = position.ledger.hands[player].slots
    if len(slots) == view.hand_sizes[player] - shown.total():  # no unseen card has left
        stories = {
            hand: suits * position.arrangements(player, hand) // factorial(slots.count(0))
            for hand, suits in choices(perm).items()
        }
        if _lowest_terms(stories) == proportions:
            return "stories", stories
    return None, proportions


def _faces(view: View, player: int) -> tuple[Counter[str], Counter[str]]:
    """By rank: the player's cards whose faces were seen, and all the cards whose faces weren't."""
    held: list[Counter[str]] = [Counter() for _ in range(view.players)]
    unseen = Counter(card.rank for card in view.rules.deck)
    for event in view.events:
        if isinstance(event, HandedOver | Booked):
            cards = Counter(card.rank for card in event.cards)
            unseen -= cards - held[event.player]
            held[event.player] -= cards
            if isinstance(event, HandedOver):
                held[event.asker] += cards
        elif isinstance(event, Showed) and event.player == view.seat:
            continue  # this seat saw it when it was drawn
        elif isinstance(event, Dealt | Drew | Showed) and event.card:
            unseen[event.card.rank] -= 1
            held[event.player][event.card.rank] += 1
    return held[player], unseen


def _lowest_terms(ways: Ways) -> Ways:
    common = gcd(*ways.values())
    return {hand: count // common for hand, count in ways.items()}
