"""Self-checks: try a student's bot on telling positions, and show the first that it gets wrong."""

from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from inspect import signature
from io import StringIO
from random import Random
from textwrap import shorten

from ...bots import Bot
from ...bots.guard import MOVE_SECONDS, guarded_move
from ...bots.mistakes import BotFault
from ...engine import Ask, Refusal, View
from ...engine.cards import RANKS
from ...render.display import as_html, still
from ...render.templating import render
from .exercises import Exercise, exercises

# A bot may choose at random, so one right answer could be luck.
TRIES = 40
MAX_PRINTED = 2000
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


def check(bot: Bot, step: int = 0, move_seconds: float = MOVE_SECONDS) -> CheckResult:
    """Does the bot do all that the course has taught up to this step? Step 0 is legal play."""
    if type(step) is not int or not 0 <= step < len(PRAISE):
        raise Refusal.as_is(f"There is no step {step!r}. The steps are 0 to {len(PRAISE) - 1}.")
    if problem := _not_a_bot(bot):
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


def _not_a_bot(bot: Bot) -> str | None:
    try:
        signature(bot).bind("view", "rng")
    except (TypeError, ValueError):
        if callable(bot):
            return "A bot takes two things. Start it like this: def my_bot(view, rng):"
        return "That isn't a function. Give check your bot's name, with no quotes or brackets."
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


def _advice(error: BaseException | None) -> str:
    if isinstance(error, IndexError):
        return "Could a list be empty in this position?"
    if isinstance(error, NameError) and error.name in RANKS:
        return f'A rank is text, so it needs quotes: "{error.name}".'
    if isinstance(error, NameError):
        return "Check the spelling, and that you have run the cells above."
    return ""
