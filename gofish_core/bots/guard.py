"""Keeps a bot's mistakes from reaching the notebook. It is not a sandbox against malice."""

import dis
import io
import random
import signal
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from copy import copy
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, TypeVar

from ..engine import Game, IllegalMove, Move, Rule
from ..engine.errors import UnknownFamily
from .mistakes import BRIEF, BotFault, described, is_authors, shortened, spot_of
from .thought import Bot

MOVE_SECONDS = 5.0
KEPT_PRINT = 1_000  # characters
FLOOD = 20_000  # characters in one move
TICK = 0.05  # seconds
T = TypeVar("T")


# Neither is an Exception, so that a bot's `except Exception` lets them through.
class Overtime(BaseException):
    pass


class Flood(BaseException):
    pass


class Printout(io.TextIOBase):
    """Stands in for the screen, and keeps only the start of what is printed."""

    def __init__(self) -> None:
        self.kept = ""
        self.this_move = 0

    def write(self, text: str) -> int:
        self.kept += text[: KEPT_PRINT - len(self.kept)]
        self.this_move += len(text)
        if self.this_move > FLOOD:
            raise Flood
        return len(text)


class Guard:
    """Times each move: by an alarm where there are signals, or else by tracing its lines."""

    def __init__(self, seconds: float, has_alarm: bool) -> None:
        self.seconds = seconds
        self.has_alarm = has_alarm
        self.printout = Printout()
        self._ticks = 0
        self._deadline = 0.0
        self._under_way: object = None  # stands for the move being made
        self._usual_trace = sys.gettrace()

    def play(self, bot: Bot, game: Game, rng: random.Random) -> Game:
        """The game after the move of this bot, whose turn it is. Raises `BotFault`."""
        move = self.call(bot, game.view(game.turn), rng)
        try:
            return game.play(move)
        except Exception as error:
            rule = error.rule if isinstance(error, IllegalMove) else Rule.ASK
            hint = " Is a `return` missing?" if move is None else ""
            message = shortened(f"returned {BRIEF.repr(move)}, and was told: “{error}”{hint}")
            raise BotFault("illegal", message, rule=rule, move=move) from error

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """What a bot, or another function of its author's, returns. Raises `BotFault`."""
        try:
            return self._timed(function, arguments)
        except (KeyboardInterrupt, UnknownFamily):  # neither is the bot's fault
            raise
        except BaseException as error:
            raise self._raised(error) from error

    def _raised(self, error: BaseException) -> BotFault:
        if isinstance(error, Overtime):
            message = f"did not move within {self.seconds:g} s. Is a loop endless?"
            return BotFault("timeout", message, spot_of(error))
        if isinstance(error, Flood):
            message = f"printed more than {FLOOD:,} characters in one move."
            return BotFault("flood", message, spot_of(error))
        return BotFault("error", f"raised {described(error)}", spot_of(error))

    def _timed(self, bot: Callable[..., T], arguments: Sequence[object]) -> T:
        self._ticks = self.printout.this_move = 0
        self._under_way = object()
        # Tracing is slow, and our own bots always return.
        if not self.has_alarm and not _is_ours(bot):
            self._deadline = time.monotonic() + self.seconds
            sys.settrace(self._trace)
        try:
            return _think(bot, arguments)
        except Exception as error:
            if self._ticks * TICK > self.seconds:  # the alarm's own error was turned into another
                raise Overtime().with_traceback(error.__traceback__) from None
            raise
        finally:
            self._under_way = None
            if sys.gettrace() is not self._usual_trace:
                sys.settrace(self._usual_trace)

    def tick(self, _: int, frame: FrameType | None) -> None:
        # Counting ticks, not reading a clock, forgives a laptop that was put to sleep.
        self._ticks += 1
        if self._ticks * TICK > self.seconds and _thinking(frame):
            raise self._overtime()

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "call":
            if not is_authors(frame.f_code.co_filename):
                return None
            frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        elif event in ("line", "opcode") and time.monotonic() > self._deadline:
            raise self._overtime()
        return self._trace

    def _overtime(self) -> Overtime:
        overtime = Overtime()
        # A bare `except:` swallows it and lets it go. It is then raised again, on the next line.
        weakref.finalize(overtime, self._trace_again, self._under_way)
        return overtime

    def _trace_again(self, move: object) -> None:
        if move is self._under_way:
            for frame in _thinking(sys._getframe()):
                if is_authors(frame.f_code.co_filename):
                    frame.f_trace = self._trace
            sys.settrace(self._trace)


@lru_cache(maxsize=256)
def _jumps_to_itself(code: CodeType) -> bool:
    """As `while True: pass` does, which therefore never reaches a new line."""
    return any(it.opcode in dis.hasjrel and it.argval == it.offset for it in dis.Bytecode(code))


def _is_ours(bot: object) -> bool:
    return str(getattr(bot, "__module__", "")).startswith("gofish_core.")


def _thinking(frame: FrameType | None) -> list[FrameType]:
    """The calls in progress inside a bot, if one is thinking."""
    inside = []
    while frame and frame.f_code is not _think.__code__:
        inside.append(frame)
        frame = frame.f_back
    return inside if frame else []


def _think(bot: Callable[..., T], arguments: Sequence[object]) -> T:
    """The alarm interrupts only what runs inside this call."""
    return bot(*arguments)


@contextmanager
def guarding(bots: Sequence[Bot], seconds: float) -> Iterator[Guard]:
    """A guard for some games. Everything that it borrows is put back afterwards."""
    has_alarm = (
        hasattr(signal, "setitimer")
        and sys.platform != "emscripten"
        and threading.current_thread() is threading.main_thread()
        and not any(signal.getitimer(signal.ITIMER_REAL))
    )
    guard = Guard(seconds, has_alarm)
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        undo.enter_context(redirect_stdout(guard.printout))
        undo.enter_context(redirect_stderr(guard.printout))
        for bot in bots:
            # In a notebook, these two shut the kernel down instead of raising.
            names = getattr(bot, "__globals__", {})
            for name in ("exit", "quit"):
                if type(names.get(name)).__module__.startswith("IPython."):
                    undo.callback(names.__setitem__, name, names[name])
                    names[name] = sys.exit
        if has_alarm:
            undo.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, guard.tick))
            undo.callback(signal.setitimer, signal.ITIMER_REAL, 0)
            signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
        yield guard


def guarded_move(
    bot: Bot, game: Game, rng: random.Random, name: str = "The bot", seconds: float = MOVE_SECONDS
) -> Move:
    """One legal move from the bot whose turn it is, or a `BotFault` with its name and line."""
    if _is_ours(bot):
        return bot(game.view(game.turn), rng)
    with guarding([bot], seconds) as guard, _first_frame() as entered:
        random.seed(copy(rng).random())  # for a bot that uses the module and not its rng
        try:
            move = guard.play(bot, game, rng).moves[-1]
        except BotFault as fault:
            fault.name, fault.printed = name, guard.printout.kept
            if fault.kind == "illegal" and entered:  # its frame rests on the line that returned
                code = entered[0].f_code
                fault.spot = code.co_filename, entered[0].f_lineno, code.co_name
            raise
    print(guard.printout.kept, end="")
    return move


@contextmanager
def _first_frame() -> Iterator[list[FrameType]]:
    """Catches the first call that is made into an author's bot."""
    entered: list[FrameType] = []
    usual = sys.getprofile()

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and is_authors(frame.f_code.co_filename) and _thinking(frame):
            entered.append(frame)
            sys.setprofile(None)

    if usual is None:  # or else somebody is profiling
        sys.setprofile(watch)
    try:
        yield entered
    finally:
        if usual is None:
            sys.setprofile(None)
