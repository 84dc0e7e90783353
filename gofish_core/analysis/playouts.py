"""Chances of winning by playing games out, with everyone then playing as `memory`.

Hands are dealt as often as `infer` expects them. Each deal is played once for every ask, with the
same ocean and the same rolls, so that luck mostly cancels between asks. Work is counted and never
timed, so a view always gets the same answer. A tie is split between its winners.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import tee
from math import sqrt
from operator import mul, sub
from random import Random
from statistics import NormalDist, fmean
from typing import NamedTuple

from ..deduction import inferred_deals
from ..engine import Ask, View
from ..engine.events import Asked, Booked
from .model import OVER, Layout, Model, shuffled

MARGIN = 0.03
DOUBT = 0.05  # how often a margin may miss, or `best` may part any two asks that are equal
Z = NormalDist().inv_cdf(1 - DOUBT / 2)

# Work is counted in asks played on the model.
WORK_A_DEAL, WORK_A_GAME = 60, 3
WORK_A_SLICE = 20_000
FIRST_WORK = 8_000  # less, since the first slice also counts the deals that fit
LEAST_WORK = 150_000  # late in a game deals are cheap and asks differ, so go on past the margin
MOST_DEALS = 1_500  # 1,068 are enough for the margin, whatever their results

# A count of the fitting deals can take 20 MB, and many analyses never go past their first figures.
# So only the latest keeps its count, for its catches and its next slice. Others count again.
_latest: deque[Iterator[Model]] = deque(maxlen=1)


class Estimates(NamedTuple):
    """The figures so far, for each legal ask."""

    wins: Mapping[Ask, float]
    margins: Mapping[Ask, float]  # 95%, either way
    best: tuple[Ask, ...]  # those that can't be told from the top, highest first
    deals: int
    done: bool


class Estimate(NamedTuple):
    wins: float
    margin: float


def narrowing(view: View, seed: int = 0) -> Iterator[Estimates]:
    """Better figures after each slice of work, for the seat on turn in a game that is covered."""
    stand_ins = _stand_ins(view)
    shares: dict[Ask, list[float]] = {ask: [] for ask in stand_ins.values()}
    moves = [(ask.target, view.rules.ranks.index(ask.wanted)) for ask in shares]
    rng, work, deals, pause = Random(seed), 0, 0, FIRST_WORK
    models = _models(view, rng)
    _latest.append(models)
    while True:
        start = next(models)
        work, deals = work + WORK_A_DEAL, deals + 1
        streams = tee(iter(rng.random, None), len(moves))
        for move, results, rolls in zip(moves, shares.values(), streams, strict=True):
            model = start.copy()
            model.ask(*move)
            work += WORK_A_GAME + _play_on(model, start.turn, rolls)
            results.append(_share(model.scores, start.turn))
        if work >= pause or deals == MOST_DEALS:
            estimates = _summed_up(shares, stand_ins)
            narrow = max(estimates.margins.values()) <= MARGIN
            if deals == MOST_DEALS or (narrow and work >= LEAST_WORK):
                yield estimates._replace(done=True)
                return
            if pause == FIRST_WORK:
                models = _models(view, rng)  # holds nothing until the next slice
            pause = work + WORK_A_SLICE
            yield estimates


def trials(view: View, ask: Ask, seed: int = 0) -> Iterator[float]:
    """The seat's share of the win in one game after another, each opening with this ask."""
    assert view.seat is not None
    rng = Random(f"trials {seed}")  # not the games that `narrowing` played
    rolls = iter(rng.random, None)
    for model in _models(view, rng):
        model.ask(ask.target, view.rules.ranks.index(ask.wanted))
        _play_on(model, view.seat, rolls)
        yield _share(model.scores, view.seat)


def _models(view: View, rng: Random) -> Iterator[Model]:
    layout = Layout(view)
    for hands in inferred_deals(view, rng):
        yield layout.model(hands, shuffled(layout.ocean_beside(hands), rng))


def _play_on(model: Model, seat: int, rolls: Iterator[float]) -> int:
    """Until the seat's share of the win is settled. Returns how many asks that took."""
    scores, books_left, asks = model.scores, -1, 0
    for roll in rolls:
        if model.turn == OVER:
            break
        if books_left != model.books_left:
            books_left = model.books_left
            ranked, mine = sorted(scores), scores[seat]
            if mine + books_left < ranked[-1] or mine > ranked[-2] + books_left:
                break
        target, rank = model.memory_ask(roll)
        model.ask(target, rank)
        asks += 1
    return asks


def _share(scores: Sequence[int], seat: int) -> float:
    most = max(scores)
    return 1 / scores.count(most) if scores[seat] == most else 0.0


def _stand_ins(view: View) -> dict[Ask, Ask]:
    """For each ask, the one played for it: ranks that nobody has named differ only in number."""
    named = {event.wanted for event in view.events if type(event) is Asked}
    named |= {event.book for event in view.events if type(event) is Booked}
    firsts: dict[tuple[int, str | int], Ask] = {}
    return {
        ask: firsts.setdefault(
            (ask.target, ask.wanted if ask.wanted in named else view.count(ask.wanted)), ask
        )
        for ask in view.legal_asks()
    }


def _summed_up(shares: dict[Ask, list[float]], stand_ins: dict[Ask, Ask]) -> Estimates:
    figures = {ask: _estimate(results) for ask, results in shares.items()}
    top = max(figures, key=lambda ask: figures[ask].wins)
    # Any ask might have come top by luck, so the doubt is shared among all the ordered pairs.
    z = NormalDist().inv_cdf(1 - DOUBT / max(2, len(shares) * (len(shares) - 1)))
    gaps = {
        ask: 0.0 if ask == top else z * _error([*map(sub, shares[top], results), -1, 1])
        for ask, results in shares.items()
    }
    wins = {ask: figures[played].wins for ask, played in stand_ins.items()}
    margins = {ask: figures[played].margin for ask, played in stand_ins.items()}
    close = [ask for ask, played in stand_ins.items() if wins[top] - wins[ask] <= gaps[played]]
    best = tuple(sorted(close, key=lambda ask: -wins[ask]))
    return Estimates(wins, margins, best, len(shares[top]), done=False)


def _estimate(shares: list[float]) -> Estimate:
    # Two wins and two losses more (Agresti and Coull), or a run of one result would look certain.
    return Estimate(fmean(shares), Z * _error([*shares, 0, 0, 1, 1]))


def _error(values: list[float]) -> float:
    """The standard error of their mean."""
    count = len(values)
    return sqrt((sum(map(mul, values, values)) / count - (sum(values) / count) ** 2) / count)
