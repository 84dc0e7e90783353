"""The expert: a small fitted network scores every ask, and the highest score is played."""

import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from operator import attrgetter, mul
from random import Random
from typing import NamedTuple

from ...engine import Ask, Move, Rules, View
from ...engine.rules import CHOICES
from ..families import family
from ..simple import memory
from ..thought import Thought
from .features import TOPICS, Row, describe, situation
from .notes import take_notes

SURE, HOPELESS, KNOWN_CARDS = 1, 2, 3  # places in a row
NOTICEABLE = 0.01  # a smaller difference between two rows is not worth a sentence

_turn_rules = attrgetter(*(name for name in CHOICES if name != "cards"))
_STANDARD_TURN = _turn_rules(Rules())


class Weighing(NamedTuple):
    rows: dict[Ask, Row]
    score: Callable[[Row], float]
    ranked: list[Row]  # each different row once, best first

    @property
    def best(self) -> list[Ask]:
        return [ask for ask, row in self.rows.items() if row == self.ranked[0]]


def expert(view: View, rng: Random) -> Move:
    """Weighs what an ask may win against what it gives away. Elsewhere it plays as `memory`."""
    return rng.choice(_weigh(view).best) if is_fitted(view.rules) else memory(view, rng)


def is_fitted(rules: Rules) -> bool:
    """Is a turn played as in the standard game, which the expert's notes and network assume?"""
    return family(rules).has_expert and _turn_rules(rules) == _STANDARD_TURN


def expert_choices(view: View) -> set[Ask]:
    """Every ask that the expert might make here, under rules that it `is_fitted` to."""
    return set(_weigh(view).best)


def expert_think(view: View, rng: Random) -> Thought:
    """The expert's move, and what most set it above the next best, where it `is_fitted`."""
    weighing = _weigh(view)
    move = rng.choice(weighing.best)
    reason = _reason(weighing, len(view.legal_asks()))
    return Thought(move, f"expert_thought.{reason}")


@cache
def _network(name: str) -> list[tuple[Row, Row, float]]:
    """For each hidden unit: its weights on the ask, on the table, and in the score."""
    units = json.loads((files(__package__) / f"{name}.json").read_text("utf-8"))
    return [(tuple(by_ask), tuple(by_table), output) for by_ask, by_table, output in units]


def _weigh(view: View) -> Weighing:
    now = situation(view)
    asks, rows, table = describe(take_notes(view), now)
    units = [
        (by_ask, sum(map(mul, by_table, table)), output)
        for by_ask, by_table, output in _network("duel" if view.players == 2 else "crowd")
    ]

    def score(row: Row) -> float:
        total = 0.0
        for by_ask, base, output in units:
            level = sum(map(mul, by_ask, row), base)
            if level > 0:
                total += level * output
        return total

    ranks = view.rules.ranks
    named = {Ask(target, ranks[rank]): row for (target, rank), row in zip(asks, rows, strict=True)}
    return Weighing(named, score, sorted(dict.fromkeys(rows), key=score, reverse=True))


def _reason(weighing: Weighing, legal_asks: int) -> str:
    """The topic on which the move would lose most score, if it were like the runner-up."""
    best, *others = weighing.ranked
    if legal_asks == 1:
        return "only"
    if not others:
        return "sure" if best[SURE] else "alike" if len(weighing.rows) == legal_asks else "left"
    second = others[0]

    def score_without(topic: str) -> float:
        pairs = zip(TOPICS, best, second, strict=True)
        return weighing.score(tuple(new if about == topic else old for about, old, new in pairs))

    topic = min(dict.fromkeys(TOPICS), key=score_without)
    if topic == "chance" and best[SURE]:
        return (
            "bigger_catch" if second[SURE] and best[KNOWN_CARDS] > second[KNOWN_CARDS] else "sure"
        )
    if topic == "chance" and best[HOPELESS]:
        return "miss"
    lead = best[TOPICS.index(topic)] - second[TOPICS.index(topic)]
    if abs(lead) < NOTICEABLE or score_without(topic) >= weighing.score(best):
        return "close"
    return f"{topic}_{'more' if lead > 0 else 'less'}"
