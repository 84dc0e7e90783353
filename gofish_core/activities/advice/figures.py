"""Analyses for pages. A page draws what is ready, and a chore narrows it a slice at a time."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...engine import View
from ..result_cache import ResultCache

if TYPE_CHECKING:
    from ...analysis import Analysis

Chore = Callable[[], None]

_latest: "ResultCache[Analysis]" = ResultCache(256)


def ready(view: View) -> "Analysis | None":
    return _latest.get(view)


def chore(view: View) -> Chore | None:
    """One more slice of work, or None once the figures are final."""
    if (so_far := ready(view)) and so_far.final:
        return None

    def narrow() -> None:
        _narrowed(view)

    return narrow


def final(view: View) -> "Analysis":
    while not (analysis := _narrowed(view)).final:
        pass
    return analysis


def _narrowed(view: View) -> "Analysis":
    from ...analysis import begin  # A page that gives no advice never loads it.

    so_far = ready(view)
    return _latest.put(view, so_far.narrowed() if so_far else begin(view))
