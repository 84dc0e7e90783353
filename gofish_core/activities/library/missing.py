"""The step that stands in for one that this copy of the course lacks."""

from dataclasses import dataclass

from markupsafe import Markup

from ...engine import Game
from ...locale.late import late
from ...locale.notebooks import looked_up
from ...render.narration import say
from ...render.templating import render
from ..lessons.learner import Learner
from ..lessons.step import Step

_QUOTED = 60  # characters of a reference that can't be found


def _says(key: str, **facts: object) -> str:
    return late(lambda: say(f"library.{key}", **facts))


@dataclass(frozen=True, kw_only=True)
class Missing(Step):
    kind = _says("missing_title")
    has_table = False

    message: str  # on the stage, since a teacher's words may take the place of `text`

    @property
    def staged(self) -> bool:
        return True

    def stage(self, lesson: Learner) -> Markup:
        return render("library/missing", message=looked_up(self.message))


def missing(notebook: str, name: str) -> Missing:
    message = _says("missing", notebook=notebook[:_QUOTED], name=name[:_QUOTED])
    return Missing(_says("go_on"), Game.deal(2, seed=0), name=name, message=message)
