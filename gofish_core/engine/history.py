"""The asks of a game so far, as records that are easier to read than its events."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from . import events as ev


class PastAsk(NamedTuple):
    """`asker` asked `target` for the rank `wanted`, and was handed `got` cards: 0 for "Go fish"."""

    asker: int
    target: int
    wanted: str
    got: int


def past_asks(events: Sequence[ev.Event]) -> list[PastAsk]:
    """Every ask that has had its answer, oldest first."""
    return [
        PastAsk(
            ask.player,
            ask.target,
            ask.wanted,
            len(answer.cards) if type(answer) is ev.HandedOver else 0,
        )
        for ask, answer in pairwise(events)
        if type(ask) is ev.Asked
    ]
