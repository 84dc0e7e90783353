"""Steps for the stretches when a class looks away from the screen."""

from dataclasses import dataclass

from markupsafe import Markup

from ...engine import Game
from ...locale.late import late
from ...render.narration import say
from ...render.templating import render
from ..lessons.learner import Learner
from ..lessons.step import Step
from ..slide import Paper, Slide

AWAY = "away"  # stands for a notebook in a reference to one of these


def _says(key: str) -> str:
    return late(lambda: say(f"away.{key}"))


TITLE = _says("title")


@dataclass(frozen=True, kw_only=True)
class Away(Step):
    """What to do, under a picture of it."""

    kind = TITLE
    has_table = False

    art: str

    @property
    def staged(self) -> bool:
        return True

    def stage(self, lesson: Learner) -> Markup:
        return render("library/away", art=self.art)

    def slide(self, lesson: Learner, usual: Slide) -> Slide:
        return usual._replace(paper=Paper())


def away_steps() -> list[Step]:
    game = Game.deal(2, seed=0)
    return [
        Away(_says(it), game, name=it, title=_says(f"{it}_title"), art=it)
        for it in ("cards", "paper", "computers")
    ]
