"""The builder's solved steps, for writing in a notebook. Edit the game, and the answers follow."""

from collections.abc import Sequence

from ...engine import Game
from ...render.sight import SPECTATOR, Viewer
from ..lessons.step import Step
from ..lessons.steps import Watch
from ..library.shipped import renamed
from ..own_lesson.moment import Moment
from ..own_lesson.own_step import Kind, OwnStep, Shipped
from ..own_lesson.solving import step_of


def solved_step(
    text: str,
    game: Game,
    *,
    kind: str,
    about: tuple[int | str, str] | None = None,
    names: Sequence[str] = (),
    seen_by: Viewer = SPECTATOR,
    stop: int | None = None,
    name: str = "",
    title: str = "",
    hint: str = "",
) -> Step:
    """`kind` is "must", "likely" or "which_ask". The first two are `about` a seat and a rank.

    `text` comes before the step's own question, and may be empty.
    """
    checked = Watch(text, game, names=names, seen_by=seen_by, stop=stop, start=stop)
    kinds = (Kind.MUST, Kind.LIKELY, Kind.WHICH_ASK)
    if kind not in kinds:
        raise checked.flaw(f"the kinds are {', '.join(kinds)}.")
    moment = Moment(game, checked.narrator.names, checked.last, checked.seen_by)
    spot = about and (checked._seat(about[0]), checked._rank(about[1]))
    own = OwnStep("1", moment, Kind(kind), name=title, words=text, hint=hint, spot=spot)
    return renamed(step_of(own), name=name)


def course_step(
    notebook: str, step: str, *, text: str = "", name: str = "", title: str = "", hint: str = ""
) -> Step:
    """A step, puzzle or desk position of the course, in your own words if you give any."""
    own = OwnStep("1", Shipped(notebook, step), name=title, words=text, hint=hint)
    return renamed(step_of(own), name=name)
