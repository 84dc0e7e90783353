"""A lesson's questions are worked out off the click's path, one step at a time."""

from collections.abc import Callable

from ..own_lesson.own_lesson import OwnLesson


def solving(own: OwnLesson) -> Callable[[], None] | None:
    """The next chore, or None once `own.questions` is quick."""
    index = next((at for at in range(len(own.steps)) if not own.is_ready(at)), None)
    if index is None:
        return None

    def solve() -> None:
        own.question(index)

    return solve
