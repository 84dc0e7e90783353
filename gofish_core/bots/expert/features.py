"""Each ask as a row of numbers for the expert's network.

As in `expert_notes`, the fitting script compiles everything here but `situation`.
"""

from typing import NamedTuple

from ...engine import View
from ...engine.cards import SUITS
from .notes import SLIM, Notes

Row = tuple[float, ...]

BALANCING_ROUNDS = 3
# What each number in an ask's row is about. The first of a topic is its plainest measure.
TOPICS = (
    *["chance"] * 6,
    *["held"] * 3,
    *["shown"] * 3,
    *["ocean"] * 2,
    *["rivals"] * 3,
    *["cards"] * 1,
    *["seat"] * 1,
    *["score"] * 1,
)


class Situation(NamedTuple):
    seat: int
    targets: list[int]
    held: list[int]  # by rank
    in_play: list[int]  # by rank, the cards that are not in a book
    sizes: list[int]  # by seat
    scores: list[int]
    ocean: int
    book_size: int


def situation(view: View) -> Situation:
    if view.seat is None or not view.legal_asks():
        raise ValueError("The expert can only choose an ask for the seat whose turn it is.")
    ranks, book_size = view.rules.ranks, view.rules.book_size
    hand = [card.rank for card in view.hand]
    booked = [rank for books in view.books for rank in books]
    return Situation(
        view.seat,
        view.opponents,
        [hand.count(rank) for rank in ranks],
        [len(SUITS) - book_size * booked.count(rank) for rank in ranks],
        list(view.hand_sizes),
        [len(books) for books in view.books],
        view.ocean_size,
        book_size,
    )


def whereabouts(notes: Notes, now: Situation, unseen: list[float]) -> list[list[float]]:
    """For each seat and rank, roughly the chance that one unseen card of the rank is there.

    The ocean takes the expert's own row. Rows are scaled in turn to fit the number of hidden
    cards in each place, and columns to put each card somewhere.
    """
    places, ranks = len(now.sizes), len(unseen)
    hidden = [now.sizes[seat] - sum(notes.known[seat]) for seat in range(places)]
    hidden[now.seat] = now.ocean
    shares = [[1.0] * ranks for _ in range(places)]
    for seat in range(places):
        if seat != now.seat:
            room = notes.room[seat]
            hunch = room if notes.careless[seat] else notes.hunch[seat]
            shares[seat] = [hunch[rank] + SLIM * room[rank] for rank in range(ranks)]
    live = [rank for rank in range(ranks) if unseen[rank] > 0]
    for _ in range(BALANCING_ROUNDS):
        totals = [1e-12] * ranks
        for seat in range(places):
            row, expected = shares[seat], 1e-12
            for rank in live:
                expected += row[rank] * unseen[rank]
            scale = hidden[seat] / expected
            for rank in live:
                row[rank] *= scale
                totals[rank] += row[rank]
        for row in shares:
            for rank in live:
                row[rank] /= totals[rank]
    return shares


def describe(notes: Notes, now: Situation) -> tuple[list[tuple[int, int]], list[Row], Row]:
    """The (target, rank) asks worth weighing, a row for each, and a row for the whole table."""
    me, players, ranks = now.seat, len(now.sizes), len(now.held)
    claimed = [0.0] * ranks
    for seat in range(players):
        if seat != me:
            for rank in range(ranks):
                claimed[rank] += notes.known[seat][rank]
    unseen = [now.in_play[rank] - now.held[rank] - claimed[rank] for rank in range(ranks)]
    shares = whereabouts(notes, now, unseen)

    asks = []
    rows: list[Row] = []
    catches = exposed = at_risk = best_guess = safe_misses = 0.0
    for rank in range(ranks):
        held = now.held[rank]
        if not held:
            continue
        missing, shown, loose = now.book_size - held, notes.known[me][rank], unseen[rank]
        in_ocean = shares[me][rank] * loose
        catches += claimed[rank] > 0
        exposed += shown > 0
        at_risk += held * (shown > 0) * (loose - in_ocean + claimed[rank])
        for target in now.targets:
            known, share = notes.known[target][rank], shares[target][rank]
            possible = loose > 0 and share > 0
            # With nothing left to draw, asks that are certain to miss could go round for ever.
            if not (now.ocean or known or possible):
                continue
            chance = 1.0 if known else 1 - (1 - share) ** loose
            if not known:
                best_guess = max(best_guess, chance)
                safe_misses += shown > 0 and chance < 0.1
            elsewhere = max(0.0, 1 - share - shares[me][rank]) * loose
            asks.append((target, rank))
            rows.append(
                (
                    chance,
                    1.0 * (known > 0),
                    1.0 * (not known and not possible),
                    known / 2,
                    share * loose,
                    1.0 * (known >= missing),
                    held / 2,
                    1.0 * (missing == 1),
                    1.0 * (missing == 2),
                    1.0 * (shown > 0),
                    shown / 2,
                    min(notes.hunch[me][rank], 4.0) / 4,
                    in_ocean / 2,
                    in_ocean / max(now.ocean, 1),
                    (elsewhere + claimed[rank] - known) / 2,
                    1.0 * (claimed[rank] > known),
                    1.0 * (claimed[rank] >= missing),
                    now.sizes[target] / 8,
                    (target - me) % players / players,
                    (now.scores[target] - now.scores[me]) / 4,
                )
            )
    best_rival = careless = their_known = 0.0
    for seat in range(players):
        if seat != me:
            best_rival = max(best_rival, now.scores[seat])
            careless += notes.careless[seat] / (players - 1)
            their_known += sum(notes.known[seat])
    table = (
        1.0,
        now.ocean / 20,
        max(0.0, 1 - now.ocean / 10),
        1.0 * (now.ocean == 0),
        1.0 * (now.ocean == 1),
        1.0 * (now.ocean == 2),
        1.0 * (now.ocean == 3),
        now.ocean % 2 * max(0.0, 1 - now.ocean / 14),
        (players - 4) / 2,
        now.sizes[me] / 8,
        (now.scores[me] - best_rival) / 4,
        min(catches, 3.0) / 2,
        exposed / 4,
        at_risk / 6,
        best_guess,
        min(safe_misses, 1.0),
        their_known / 8,
        careless,
    )
    return asks, rows, table
