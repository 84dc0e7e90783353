"""Links to the teacher's page of hand-ins, for a template's `link_to`."""

from ...engine import saves
from .. import links
from ..own_lesson.own_lesson import OwnLesson
from ..own_lesson.page import EMPTY

NOTEBOOK, KEY = "hand_ins.ipynb", "hand-ins"
TO_SET = "to_set"  # in a bookmark, beside the lesson


def hand_ins_link() -> str:
    """To the list of sets."""
    return f"{NOTEBOOK}#{KEY}={links.pack(saves.stamped(EMPTY))}"


def setting_link(own: OwnLesson) -> str:
    """A lesson is set on the page that collects it, which therefore knows every set."""
    return f"{NOTEBOOK}#{KEY}={links.pack({**own.for_pupils().to_data(), TO_SET: True})}"


def code_link(code: str) -> str:
    """The code stays as it is, so that the link can be pasted wherever the code can."""
    return f"{NOTEBOOK}#{KEY}={code}"
