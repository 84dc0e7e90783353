"""A step at a glance: a picture, and the words that it opens with."""

from typing import NamedTuple

from markupsafe import Markup

from ...locale.notebooks import looked_up
from ...render.picture import as_image
from ...render.scene import Scene
from ...render.sight import Sight
from ..library.step_position import StepPosition
from ..own_lesson.own_lesson import OwnLesson
from ..own_lesson.own_step import OwnStep


class Sketch(NamedTuple):
    picture: Markup = Markup()
    title: str = ""
    words: str = ""


def sketch(step: OwnStep) -> Sketch:
    """It may be slow. It shows what pupils see, since the list may be on the projector."""
    lesson = OwnLesson(steps=(step,)).lesson()
    if isinstance(step.source, StepPosition):
        drawn = picture(step.source)
    else:
        drawn = _image(scene) if (scene := lesson.scene()) else Markup()
    return Sketch(drawn, looked_up(lesson.step.title), looked_up(lesson.step.text))


def picture(position: StepPosition) -> Markup:
    return _image(
        Scene(Sight.at(position.game, position.seen_by, position.shown), position.narrator)
    )


def _image(scene: Scene) -> Markup:
    return Markup(as_image(scene.svg(), scene.text()))
