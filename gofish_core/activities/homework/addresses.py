"""Links to the teacher's page of hand-ins, for a template's `link_to`."""

from ..own_lesson.own_lesson import OwnLesson

NOTEBOOK, KEY = "hand_ins.ipynb", "hand-ins"


def hand_ins_link(own: OwnLesson) -> str:
    return f"{NOTEBOOK}#{KEY}={own.link()}"


def code_link(code: str) -> str:
    """The code stays as it is, so that the link can be pasted wherever the code can."""
    return f"{NOTEBOOK}#{KEY}={code}"
