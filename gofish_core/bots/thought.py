"""A move together with the reason that decided it."""

from collections.abc import Callable, Mapping
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from ..engine import Move, View

Bot = Callable[[View, Random], Move]


class Thought(NamedTuple):
    move: Move
    reason: str  # the key of its sentence, in the [thought] phrases
    facts: Mapping[str, object] = MappingProxyType({})


Thinker = Callable[[View, Random], Thought]


def moves_of(think: Thinker) -> Bot:
    return lambda view, rng: think(view, rng).move
