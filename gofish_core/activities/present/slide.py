"""How the pages that are not yet `Presentable` are presented."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..slide import Slide


class Show(NamedTuple):
    slide: Callable[[Any], Slide]
    advanced: Callable[[Any], Any]
    retreated: Callable[[Any], Any]
