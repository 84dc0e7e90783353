"""From a teacher's step, as it is stored or as a notebook writes it, to one that can be played."""

from collections.abc import Sequence
from functools import lru_cache

from ...engine import Game
from ...locale.direction import joined, verbatim
from ...locale.late import late
from ...locale.notebooks import looked_up
from ...render.sight import SPECTATOR, Viewer
from ..lessons.quiz import Quiz
from ..lessons.step import Step, narrator_of
from ..lessons.steps import Watch
from ..library import steps
from ..library.shipped import renamed, shipped
from ..library.step_position import StepPosition
from .own_step import Kind, OwnStep, Shipped

_SOLVED = (Kind.MUST, Kind.LIKELY, Kind.WHICH_ASK)


@lru_cache(maxsize=256)
def step_of(own: OwnStep) -> Step:
    """Raises `Refusal`, with the cause, if the clues don't settle the question."""
    source = own.source
    step = shipped().step(*source) if isinstance(source, Shipped) else _made(own, source)
    text = own.marked(own.words) or step.text
    if own.words and isinstance(step.text, steps.SolverText):
        parts = text, step.text
        text = late(lambda: verbatim(joined(" ", map(looked_up, parts))))
    step = renamed(step, name=own.id, title=own.marked(own.name) or step.title, text=text)
    if own.hint:
        step._settle(hints=(verbatim(own.hint), *step.hints))
    return step


def _made(own: OwnStep, position: StepPosition) -> Step:
    match own.kind, own.spot:
        case Kind.MUST, tuple(spot):
            return steps.must(position, spot)
        case Kind.LIKELY, tuple(spot):
            return steps.likely(position, spot)
        case Kind.WHICH_ASK, _:
            return steps.which_ask(position)
        case Kind.CHOICES, _:
            replies = {verbatim(it.label): verbatim(it.reply) for it in own.choices}
            right = [verbatim(it.label) for it in own.choices if it.right]
            return Quiz(verbatim(own.words), **position.options, choices=replies, answer=right)
    return steps.watch(position, own.start)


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
    if kind not in _SOLVED:
        raise checked.flaw(f"the kinds are {', '.join(_SOLVED)}.")
    names = narrator_of(game, checked.names).names
    position = StepPosition(game, names, checked.last, checked.seen_by)
    spot = about and (checked._seat(about[0]), checked._rank(about[1]))
    own = OwnStep("1", position, Kind(kind), name=title, words=text, hint=hint, spot=spot)
    return renamed(step_of(own), name=name)


def course_step(
    notebook: str, step: str, *, text: str = "", name: str = "", title: str = "", hint: str = ""
) -> Step:
    """A step, puzzle or desk position of the course, in your own words if you give any."""
    own = OwnStep("1", Shipped(notebook, step), name=title, words=text, hint=hint)
    return renamed(step_of(own), name=name)
