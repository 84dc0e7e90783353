"""Self-checks: try a student's function on telling positions, and show the first it gets wrong."""

from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from copy import copy
from dataclasses import dataclass
from functools import cache
from inspect import signature
from io import StringIO
from numbers import Real
from random import Random
from textwrap import shorten
from typing import Any

from ...bots import Bot
from ...bots.guard import MOVE_SECONDS, guarded_move, guarding
from ...bots.mistakes import BRIEF, BotFault
from ...engine import Ask, Refusal, View
from ...engine.cards import RANKS
from ...render.display import as_html, still
from ...render.templating import render
from .chances import PROBLEMS, Answer, Case, Problem
from .exercises import Exercise, exercises

# A bot may choose at random, so one right answer could be luck.
TRIES = 40
MAX_PRINTED = 2000
NEAR = 0.03  # as an estimate is to a counted chance
PRAISE = (
    "Your bot makes a legal ask every time.",
    "Your bot listens, and takes a sure catch.",
    "Your bot takes a sure catch, and skips an ask that must miss.",
    "Your bot listens, skips an ask that must miss, and keeps its secrets.",
    "Your bot listens, keeps its secrets, and asks whoever has the fullest net.",
)


@dataclass(frozen=True, repr=False)
class CheckResult:
    passed: bool
    message: str
    view: View | None = None  # the position that went wrong
    printed: str = ""  # what the bot printed there

    def __bool__(self) -> bool:
        return self.passed

    @property
    def headline(self) -> str:
        return "Well done!" if self.passed else "Not yet."

    def __repr__(self) -> str:
        return f"{self.headline} {self.message}"

    def _repr_html_(self) -> str:
        words = still(render("bot_course/verdict", verdict=self), "verdict")
        return words + (as_html(self.view) if self.view else "")


def check(
    bot: Callable[..., Any],
    step: int = 0,
    move_seconds: float = MOVE_SECONDS,
    *,
    exercise: int | None = None,
) -> CheckResult:
    """Does the bot do all that the course has taught up to this step? Step 0 is legal play.

    With `exercise`, it marks a function written for that exercise of Deduction or Odds.
    """
    if exercise is None:
        return _check_bot(bot, step, move_seconds)
    if type(exercise) is not int or exercise not in PROBLEMS:
        raise Refusal.as_is(f"There is no exercise {exercise!r}. They are 1 to {len(PROBLEMS)}.")
    return _check_answers(bot, PROBLEMS[exercise], move_seconds)


def _check_bot(bot: Bot, step: int, move_seconds: float) -> CheckResult:
    if type(step) is not int or not 0 <= step < len(PRAISE):
        raise Refusal.as_is(f"There is no step {step!r}. The steps are 0 to {len(PRAISE) - 1}.")
    if problem := _cannot_call(bot, "view rng"):
        return CheckResult(False, problem)
    due = [exercise for exercise in exercises() if exercise.step <= step]
    for exercise, seed in _tries(due):
        with redirect_stdout(StringIO()) as printed:
            problem = _attempt(bot, exercise, Random(seed), move_seconds)
        if problem:
            view = exercise.game.view(exercise.game.turn)
            if view.seat:
                problem += f"\nThis time it sat in seat {view.seat}. Does it use view.seat?"
            elif 0 < exercise.step < step:
                problem += f" This position is from step {exercise.step}."
            return CheckResult(False, problem, view, printed.getvalue()[:MAX_PRINTED])
    return CheckResult(True, f"{PRAISE[step]} It was tried {TRIES} times on {len(due)} positions.")


def _tries(due: list[Exercise]) -> Iterator[tuple[Exercise, int]]:
    """Every position from seat 0, and only then from the other seats."""
    seated = cache(lambda at, seat: due[at].seated(seat))
    for at in range(len(due)):
        yield from ((seated(at, 0), seed) for seed in range(TRIES // 2))
    for at, exercise in enumerate(due):
        for seed in range(TRIES // 2, TRIES):
            yield seated(at, 1 + seed % (exercise.game.players - 1)), seed


def _cannot_call(function: Callable[..., Any], arguments: str) -> str | None:
    names = arguments.split()
    try:
        signature(function).bind(*names)
    except (TypeError, ValueError):
        if callable(function):
            return f"Start your function like this, with its own name: def f({', '.join(names)}):"
        return "That isn't a function. Give check its name, with no quotes or brackets."
    return None


def _attempt(bot: Bot, exercise: Exercise, rng: Random, seconds: float) -> str | None:
    """What went wrong, if anything did."""
    try:
        move = guarded_move(bot, exercise.game, rng, "Your bot", seconds)
    except BotFault as fault:
        print(fault.printed, end="")
        if isinstance(fault.move, Ask) and fault.move == exercise.excused:
            return None
        return "\n".join(filter(None, (_mistake(fault), fault.line, _advice(fault.__cause__))))
    return None if move in exercise.right else f"Your bot chose {move!r}. {exercise.hint}"


def _mistake(fault: BotFault) -> str:
    if fault.kind != "illegal":
        return f"{fault.name} {fault.message}"
    move, shown = fault.move, shorten(repr(fault.move), 120)
    if move is None:
        return "Your bot returned None. Does every path through it end with return and an Ask?"
    if isinstance(move, list):
        return f"Your bot returned a list, {shown}. Pick one ask, as with rng.choice(asks)."
    if not isinstance(move, Ask):
        return f"Your bot returned {shown}, which isn't an Ask. Write it like Ask(1, 'K')."
    if isinstance(move.target, str):
        return f"Your bot chose {shown}. The seat comes first, as a number: Ask(1, 'K')."
    return f"Your bot chose {shown}, which breaks a rule. {fault.__cause__}"


def _check_answers(function: Callable[..., Any], problem: Problem, seconds: float) -> CheckResult:
    if unfit := _cannot_call(function, problem.arguments):
        return CheckResult(False, unfit)
    names, answers, first_wrong, printed = problem.arguments.split(), [], "", ""
    for case in problem.cases():
        given = ", ".join(f"{it}={getattr(case, it)!r}" for it in names if it != "rng")
        with guarding([function], seconds) as guard:
            try:
                answer = guard.call(function, *(copy(getattr(case, it)) for it in names))
            except BotFault as fault:
                late = f"took over {seconds:g} s. Is a loop endless, or too long?"
                did = late if fault.kind == "timeout" else fault.message
                said = f"Given {given}, your function {did}"
                lines = filter(None, (said, fault.line, _advice(fault.__cause__)))
                return CheckResult(False, "\n".join(lines), printed=guard.printout.kept)
        said = f"Given {given}, your function returned {BRIEF.repr(answer)}."
        if not isinstance(answer, Real):
            said += "\nIt must end with return and one number."
            return CheckResult(False, said, printed=guard.printout.kept)
        answers.append((case, float(answer)))
        if not first_wrong and not _agree(answers[-1:], problem.right, problem.tolerance):
            first_wrong, printed = said, guard.printout.kept
    if first_wrong:
        return CheckResult(False, f"{first_wrong}\n{_slip(problem, answers)}", printed=printed)
    return CheckResult(True, f"Your function agrees with the engine on {len(answers)} positions.")


def _agree(answers: list[tuple[Case, float]], expected: Answer, tolerance: float) -> bool:
    return all(abs(answer - expected(case)) <= tolerance for case, answer in answers)


def _slip(problem: Problem, answers: list[tuple[Case, float]]) -> str:
    """A slip is named only if it explains every answer, since one could match by luck."""
    if len({answer for _, answer in answers}) == 1:
        return f"It gives that answer in every position. {problem.hint}"
    slips = {
        **problem.slips,
        "Give a chance from 0 to 1, and not a percentage.": lambda it: 100 * problem.right(it),
    }
    named = (words for words, slip in slips.items() if _agree(answers, slip, problem.tolerance))
    if problem.tolerance < NEAR and _agree(answers, problem.right, NEAR):
        return "That is close. Count every hand, with no shuffling and no rounding."
    return next(named, problem.hint)


def _advice(error: BaseException | None) -> str:
    if isinstance(error, IndexError):
        return "Could a list be empty in this position?"
    if isinstance(error, NameError) and error.name in RANKS:
        return f'A rank is text, so it needs quotes: "{error.name}".'
    if isinstance(error, NameError):
        return "Check the spelling, and that you have run the cells above."
    return ""
