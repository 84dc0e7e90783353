"""A step at a glance: a picture, and the words that it opens with."""

from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from ...render.picture import as_image, table_svg
from ...render.scene import Scene
from ...render.sight import EVERYTHING, Sight
from ...render.table import default_faces
from ..own_lesson.moment import Moment
from ..own_lesson.own_lesson import OwnLesson
from ..own_lesson.own_step import OwnStep


class Sketch(NamedTuple):
    picture: Markup = Markup()
    title: str = ""
    words: str = ""


def sketch(step: OwnStep) -> Sketch:
    """It may be slow. Hands are face up, since one table of backs looks much like another."""
    lesson = OwnLesson(steps=(step,)).lesson()
    if isinstance(step.source, Moment):
        drawn = picture(replace(step.source, seen_by=EVERYTHING))
    else:
        drawn = _image(scene) if (scene := lesson.scene()) else Markup()
    return Sketch(drawn, lesson.step.title, lesson.step.text)


def picture(moment: Moment) -> Markup:
    return _image(Scene(Sight.at(moment.game, moment.seen_by, moment.shown), moment.narrator))


def _image(scene: Scene) -> Markup:
    faces = default_faces(scene.sight.view.players)
    svg = table_svg(scene.sight, scene.narrator, faces, 0, "", "")
    return Markup(as_image(svg, scene.text()))
