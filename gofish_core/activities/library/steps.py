"""Positions and puzzles as steps of a lesson. The solver sees only the viewer's `View`.

Each question raises `Refusal`, with the cause, if the clues don't settle it.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ... import analysis
from ...engine import Refusal
from ...locale import per_language
from ...locale.late import Late, late
from ...render.sight import EVERYTHING, SPECTATOR
from ..board.timeline import end_of_deal
from ..desk.position import WHICH_ASK, Position
from ..lessons.choice_steps import Choose
from ..lessons.clues import Clues
from ..lessons.quiz import SolvedQuiz
from ..lessons.step import Step
from ..lessons.steps import Watch
from ..puzzles.puzzle import MAX_MOVES, Puzzle
from ..questions.best import best_ask
from ..questions.certain import Spot, holds
from ..questions.chances import chance_of
from ..questions.question import Question
from .step_position import StepPosition

Maker = Callable[[], Step]


class SolverText(Late):
    """A question that the solver answers, so a teacher's words may not take its place."""


def watch(at: StepPosition, start: int | None = None) -> Step:
    """Next plays from the event `start`. With none, the table stands still."""
    start = at.shown if start is None else start
    text = late(partial(at.narrator.say, "asking.look" if start == at.shown else "asking.watch"))
    options: dict[str, Any] = at.options | {"start": start}
    return Watch(text, **options)


def must(at: StepPosition, spot: Spot) -> Step:
    at = _for_deducing(at)
    ask = partial(holds, at.view, spot, at.narrator)
    return _quiz(ask, picture=Clues(score=True), **at.options)


def likely(at: StepPosition, spot: Spot) -> Step:
    at = _for_deducing(at)
    ask = partial(chance_of, at.view, spot, at.narrator)
    return _quiz(ask, picture=Clues(score=True), **at.options)


def which_ask(at: StepPosition) -> Step:
    """Whoever the viewer was, this is seen by the player on turn."""
    public, say = _for_deducing(at).view, at.narrator.say
    if not public.waiting or public.turn is None:
        raise Refusal.as_is(say("asking.mid_move"))
    at = replace(at, seen_by=public.turn)
    if len(at.view.legal_asks()) < 2:
        raise Refusal.as_is(say("asking.one_ask"))
    solved = analysis.solved(at.view)
    if solved is None:
        raise Refusal.as_is(say("asking.unsolved"))
    asked = per_language()(partial(best_ask, at.view, solved, at.narrator))
    if asked().right == set(asked().choices):
        raise Refusal.as_is(say("asking.all_alike"))
    return Choose(_text(asked), hints=_hints(asked), **at.options)


def _for_deducing(at: StepPosition) -> StepPosition:
    """Seeing every card would leave nothing to work out."""
    say = at.narrator.say
    if len(at.game.moves) > MAX_MOVES:
        raise Refusal.as_is(say("asking.too_long", most=MAX_MOVES))
    if at.view.turn is None:
        raise Refusal.as_is(say("asking.over" if at.view.over else "asking.dealing"))
    return replace(at, seen_by=SPECTATOR) if at.seen_by == EVERYTHING else at


def puzzle_step(name: str, puzzle: Puzzle) -> Step:
    """Its short list of choices, beside its clues."""

    def ask() -> Question:
        return puzzle.question._replace(text=f"{puzzle.text} {puzzle.assumption}".strip())

    picture = Clues(score=puzzle.about_choosing or any(puzzle.view.books))
    return _quiz(ask, position=puzzle.game, name=name, title=puzzle.title, picture=picture)


def position_steps(name: str, position: Position) -> Iterator[tuple[str, Maker]]:
    """Its moves to watch, and then each of its questions."""
    yield name, partial(_position_step, name, position, None)
    for seat, rank in position.spots:
        part = "which-ask" if (seat, rank) == WHICH_ASK else f"{seat}-{rank}"
        yield f"{name}/{part}", partial(_position_step, f"{name}/{part}", position, (seat, rank))


def _position_step(name: str, position: Position, spot: Spot | None) -> Step:
    game = position.game
    at = StepPosition(game, position.names, len(game.events))
    if spot is None:
        step = watch(at, start=end_of_deal(game))
        step = replace(step, text=position.text or step.text)
    else:
        step = which_ask(at) if spot == WHICH_ASK else must(at, spot)
    return replace(step, name=name, title=position.title)


def _quiz(ask: Callable[[], Question], **options: Any) -> SolvedQuiz:
    """One step serves every reader, so its question is made once for each language."""
    asked = per_language()(ask)

    def reply(choice: str) -> str:
        return asked().reply(choice)

    choices = {it: late(partial(reply, it)) for it in asked().choices}
    return SolvedQuiz(
        _text(asked),
        solved=asked,
        choices=choices,
        answer=asked().right,
        hints=_hints(asked),
        **options,
    )


def _text(asked: Callable[[], Question]) -> SolverText:
    english = late(lambda: asked().text)
    text = SolverText(english)
    text.word = english.word
    return text


def _hints(asked: Callable[[], Question]) -> list[Late]:
    def hint(at: int) -> str:
        return asked().hints[at]

    return [late(partial(hint, at)) for at in range(len(asked().hints))]
