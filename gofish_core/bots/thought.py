"""A move together with the reason that decided it."""

from collections.abc import Callable, Mapping
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from ..engine import Ask, View

Bot = Callable[[View, Random], Ask]


class Thought(NamedTuple):
    move: Ask
    reason: str  # the key of its sentence, in the [thought] phrases
    facts: Mapping[str, object] = MappingProxyType({})


Thinker = Callable[[View, Random], Thought]
