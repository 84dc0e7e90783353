"""Self-checks: try a student's bot on telling positions, and show the first that it gets wrong."""

import traceback
from contextlib import redirect_stdout
from dataclasses import dataclass
from inspect import signature
from io import StringIO
from random import Random
from textwrap import shorten

from ..bots import Bot
from ..engine import Ask, Refusal, View
from ..engine.cards import RANKS
from ..render.display import as_html, still
from ..render.templating import render
from .exercises import Exercise, exercises

# A bot may choose at random, so one right answer could be luck.
TRIES = 40
MAX_PRINTED = 2000
PRAISE = (
    "Your bot makes a legal ask every time.",
    "Your bot listens, and takes a sure catch.",
    "Your bot takes a sure catch, and skips an ask that must miss.",
    "Your bot listens, skips an ask that must miss, and keeps its secrets.",
)


@dataclass(frozen=True, repr=False)
class Verdict:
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
        words = still(render("verdict", verdict=self), "verdict")
        return words + (as_html(self.view) if self.view else "")


def check(bot: Bot, step: int = 0) -> Verdict:
    """Does the bot do all that the course has taught up to this step? Step 0 is legal play."""
    if type(step) is not int or not 0 <= step < len(PRAISE):
        raise Refusal(f"There is no step {step!r}. The steps are 0 to {len(PRAISE) - 1}.")
    if problem := _not_a_bot(bot):
        return Verdict(False, problem)
    due = [exercise for exercise in exercises() if exercise.step <= step]
    for exercise in due:
        for seed in range(TRIES):
            with redirect_stdout(StringIO()) as printed:
                problem = _attempt(bot, exercise, Random(seed))
            if problem:
                if 0 < exercise.step < step:
                    problem += f" This position is from step {exercise.step}."
                view = exercise.game.view(0)
                return Verdict(False, problem, view, printed.getvalue()[:MAX_PRINTED])
    return Verdict(True, f"{PRAISE[step]} It was tried {TRIES} times on {len(due)} positions.")


def _not_a_bot(bot: Bot) -> str | None:
    try:
        signature(bot).bind("view", "rng")
    except (TypeError, ValueError):
        if callable(bot):
            return "A bot takes two things. Start it like this: def my_bot(view, rng):"
        return "That isn't a function. Give check your bot's name, with no quotes or brackets."
    return None


def _attempt(bot: Bot, exercise: Exercise, rng: Random) -> str | None:
    """What went wrong, if anything did."""
    try:
        move: object = bot(exercise.game.view(0), rng)
    except (Exception, SystemExit) as error:
        return _crash(error)
    if move is None:
        return "Your bot returned None. Does every path through it end with return and an Ask?"
    shown = shorten(repr(move), 120)
    if isinstance(move, list):
        return f"Your bot returned a list, {shown}. Pick one ask, as with rng.choice(asks)."
    if not isinstance(move, Ask):
        return f"Your bot returned {shown}, which isn't an Ask. Write it like Ask(1, 'K')."
    if isinstance(move.target, str):
        return f"Your bot chose {shown}. The seat comes first, as a number: Ask(1, 'K')."
    try:
        played = exercise.game.play(move).moves[-1]
    except Refusal as refusal:
        return f"Your bot chose {shown}, which breaks a rule. {refusal}"
    return None if played in exercise.right else f"Your bot chose {shown}. {exercise.hint}"


def _crash(error: BaseException) -> str:
    # The first frame is ours. The line to show is the last one in the student's own code.
    steps = list(traceback.walk_tb(error.__traceback__))[1:]
    own = [step for step in steps if step[0].f_globals is steps[0][0].f_globals]
    message = f"Your bot stopped with {type(error).__name__}: {shorten(str(error), 300)}"
    for frame in traceback.StackSummary.extract(iter(own[-1:])):
        message += f"\nLook at line {frame.lineno}, in {frame.name}: {frame.line}"
    if isinstance(error, IndexError):
        message += "\nCould a list be empty in this position?"
    if isinstance(error, NameError) and error.name in RANKS:
        message += f'\nA rank is text, so it needs quotes: "{error.name}".'
    elif isinstance(error, NameError):
        message += "\nCheck the spelling, and that you have run the cells above."
    return message
