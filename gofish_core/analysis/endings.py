"""Where two asks part in a solved position: the one thing that accounts for most of the gap."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from ..engine import Ask, View
from .positions import Outcomes, Sight, SolverPosition
from .solver import Solver, solve

Measure = Callable[[SolverPosition], Fraction]


class Parting(NamedTuple):
    """What sets two asks apart, with a chance for the better ask and one for the worse.

    | `kind` | The chances |
    |---|---|
    | book | that the ask lays down a book |
    | turn | that it keeps your turn |
    | risk | that it misses, and the very next ask takes cards from you |
    | miss | of winning, after the better ask misses and after the worse one catches |
    | last | of winning, where the gap comes from who is on turn when the ocean empties |
    """

    kind: str
    better: Fraction
    worse: Fraction


class Way(NamedTuple):
    """One thing that may come of an ask."""

    sight: Sight
    chance: Fraction
    after: SolverPosition

    @property
    def caught(self) -> bool:
        return self.sight[2] > 0


@lru_cache(maxsize=256)
def parting(view: View, better: Ask, worse: Ask) -> Parting | None:
    """The plainest thing that accounts for half of the gap or more, if any does."""
    solver = solve(view, True)
    assert solver
    duel, start, wins = solver.duel, solver.start, solver.wins
    if duel.final_lead(start) is not None:
        return None
    good, bad = (
        _ways(solver, start, duel.your_ask(start, duel.places[ask.wanted]))
        for ask in (better, worse)
    )
    enough = (_mean(good, wins) - _mean(bad, wins)) / 2

    def accounts(good: list[Way], bad: list[Way], helps: Callable[[Way], bool]) -> bool:
        """Is it likelier after the better ask, by enough, given how much it helps?"""
        more = _chance(good, helps) - _chance(bad, helps)
        if more <= 0:
            return False
        so, not_so = ([it for it in good + bad if helps(it) is side] for side in (True, False))
        return more * (_mean(so, wins) - _mean(not_so, wins)) >= enough

    plain = [
        Parting(kind, _chance(good, helps), _chance(bad, helps))
        for kind, helps in (("book", _books), ("turn", _keeps_turn))
        if accounts(good, bad, helps)
    ]
    if plain:
        return max(plain, key=lambda it: it.better - it.worse)
    answered = [_with_their_ask(solver, it) for it in (good, bad)]
    if accounts(answered[0], answered[1], _loses_nothing):
        return Parting("risk", *(1 - _chance(it, _loses_nothing) for it in answered))
    last = _last_turn(solver)
    if duel.ends_early or _mean(good, last) - _mean(bad, last) < enough:
        return None
    misses, catches = [it for it in good if not it.caught], [it for it in bad if it.caught]
    fewer = _chance(bad, lambda it: it.caught) - _chance(good, lambda it: it.caught)
    if fewer > 0 and fewer * (_mean(misses, wins) - _mean(catches, wins)) >= enough:
        return Parting("miss", _mean(misses, wins), _mean(catches, wins))
    return Parting("last", _mean(good, wins), _mean(bad, wins))


def is_price_of_secret(view: View, better: Ask, worse: Ask) -> bool:
    """Does half of the gap or more vanish against an opponent who doesn't listen?"""
    gaps = []
    for listens in (True, False):
        if not (solver := solve(view, listens)):
            return False
        first, second = (solver.duel.places[ask.wanted] for ask in (better, worse))
        wins = solver.wins_by_asking
        gaps.append(wins(solver.start, first) - wins(solver.start, second))
    return gaps[1] <= gaps[0] / 2


def _books(way: Way) -> bool:
    return way.sight[-1]


def _keeps_turn(way: Way) -> bool:
    return way.after.yours


def _loses_nothing(way: Way) -> bool:
    return way.sight[0] or not way.caught


def _ways(solver: Solver, position: SolverPosition, outcomes: Outcomes) -> list[Way]:
    total = sum(sum(hands.values()) for hands in outcomes.values())
    return [
        Way(sight, Fraction(sum(hands.values()), total), solver.duel.after(position, sight, hands))
        for sight, hands in outcomes.items()
    ]


def _with_their_ask(solver: Solver, ways: list[Way]) -> list[Way]:
    """Where the turn passes and the game goes on, each way leads on to what they do next."""
    onward = []
    for way in ways:
        stops = way.after.yours or solver.duel.final_lead(way.after) is not None
        if stops or not (outcomes := solver.duel.unchosen(way.after)):
            onward.append(way)
            continue
        next_ways = _ways(solver, way.after, outcomes)
        onward += [it._replace(chance=way.chance * it.chance) for it in next_ways]
    return onward


def _chance(ways: list[Way], happens: Callable[[Way], bool]) -> Fraction:
    return Fraction(sum(way.chance for way in ways if happens(way)))


def _mean(ways: list[Way], measure: Measure) -> Fraction:
    total = sum(way.chance * measure(way.after) for way in ways)
    return Fraction(total, sum(way.chance for way in ways))


def _last_turn(solver: Solver) -> Measure:
    """The chance of being on turn when the ocean empties, or of having won before then."""
    duel = solver.duel

    @cache
    def last(position: SolverPosition) -> Fraction:
        if (lead := duel.final_lead(position)) is not None:
            return Fraction(position.yours if not position.ocean else lead > 0)
        if not (outcomes := duel.unchosen(position)):
            outcomes = duel.your_ask(position, solver.best_rank(position))
        return _mean(_ways(solver, position, outcomes), last)

    return last
