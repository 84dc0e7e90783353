"""Links that print a lesson, for a template's `link_to`. Making one solves nothing."""

from .. import links
from ..own_lesson.own_lesson import OwnLesson
from .sheet import KEY, PAGE, Sheet


def pack_link(slides: OwnLesson, homework: OwnLesson) -> str:
    """To all that a lesson plan needs on paper."""
    from .pack import Pack  # Hand-ins opens without it.

    pack = Pack.of(slides, homework).to_data()
    return f"{PAGE}#{KEY}={links.pack(Sheet().saved() | {'pack': pack})}"


def worksheet_link(own: OwnLesson) -> str:
    """To the lesson's worksheet, with its key a press away."""
    lesson = own.for_pupils().to_data()
    return f"{PAGE}#{KEY}={links.pack(Sheet('worksheet').saved() | {'lesson': lesson})}"
