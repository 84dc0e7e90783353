"""Puzzles and the desk's positions as steps of a lesson."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from ...engine import Game
from ...locale.late import late
from ...locale.notebooks import looked_up
from ...render.narration import say
from ...render.templating import render
from ..desk.position import WHICH_ASK, Position
from ..desk.prediction import Spot
from ..desk.steps import Standing, must, watch, which_ask
from ..lessons.clues import Clues
from ..lessons.learner import Learner
from ..lessons.quiz import Quiz
from ..lessons.step import Step
from ..puzzles.puzzle import Puzzle

Maker = Callable[[], Step]
_QUOTED = 60  # characters of a reference that can't be found


def _says(key: str, **facts: object) -> str:
    return late(lambda: say(f"library.{key}", **facts))


def puzzle_step(name: str, puzzle: Puzzle) -> Quiz:
    """Its short list of choices, beside its clues."""

    def why(choice: str) -> str:
        return puzzle.why(choice).text

    def hint(at: int) -> str:
        return puzzle.hints[at]

    return Quiz(
        late(lambda: f"{puzzle.text} {puzzle.assumption}".strip()),
        puzzle.game,
        name=name,
        title=puzzle.title,
        choices={
            late(partial(puzzle.shown, it), it): late(partial(why, it)) for it in puzzle.choices
        },
        answer=[label for label in puzzle.choices if label in puzzle.right],
        picture=Clues(score=puzzle.about_choosing or any(puzzle.view.books)),
        # The last hint is the answer.
        hints=[late(partial(hint, at)) for at in range(len(puzzle.hints) - 1)],
    )


def position_steps(name: str, position: Position) -> Iterator[tuple[str, Maker]]:
    """Its moves to watch, and then each of its questions."""
    yield name, partial(_position_step, name, position, None)
    for seat, rank in position.spots:
        part = "which-ask" if (seat, rank) == WHICH_ASK else f"{seat}-{rank}"
        yield f"{name}/{part}", partial(_position_step, f"{name}/{part}", position, (seat, rank))


def _position_step(name: str, position: Position, spot: Spot | None) -> Step:
    game = position.game
    at = Standing(game, position.names, len(game.events))
    if spot is None:
        step = watch(at, start=len(game.rewind(0).events))
        step = replace(step, text=position.text or step.text)
    else:
        step = which_ask(at) if spot == WHICH_ASK else must(at, spot)
    return replace(step, name=name, title=position.title)


@dataclass(frozen=True, kw_only=True)
class Missing(Step):
    """Stands where a lesson refers to a step that this copy of the course lacks."""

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
