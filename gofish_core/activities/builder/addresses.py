"""Links to the desk's My lesson."""

from ...engine import saves
from .. import links
from ..desk import desk
from ..own_lesson.own_lesson import OwnLesson

FORMAT = "gofish-builder"
MY_LESSON = "my-lesson"


def builder_link(own: OwnLesson | None = None) -> str:
    """For `link_to`. It opens the draft, or sets that aside for this lesson, notes and all."""
    builder = saves.stamped(FORMAT, playing=None, opens=own and own.to_data())
    data = saves.stamped(desk.FORMAT, mode=MY_LESSON, modes={MY_LESSON: builder})
    return f"classroom.ipynb#desk={links.pack(data)}"
