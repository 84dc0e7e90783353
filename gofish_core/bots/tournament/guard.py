"""Keeps a bot's mistakes from reaching the notebook. It is not a sandbox against malice."""

import io
import random
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any

from ...engine import Move, View
from ..thought import Bot

KEPT_PRINT = 1_000  # characters
FLOOD = 20_000  # characters in one move
TICK = 0.05  # seconds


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
        self._usual_trace = sys.gettrace()

    def move(self, bot: Bot, view: View, rng: random.Random) -> Move:
        self._ticks = self.printout.this_move = 0
        # Tracing is slow, and our own bots always return.
        if not self.has_alarm and not str(getattr(bot, "__module__", "")).startswith(
            "gofish_core."
        ):
            self._deadline = time.monotonic() + self.seconds
            sys.settrace(self._trace)
        try:
            return _think(bot, view, rng)
        except Exception as error:
            if self._ticks * TICK > self.seconds:  # the alarm's own error was turned into another
                raise Overtime().with_traceback(error.__traceback__) from None
            raise
        finally:
            if sys.gettrace() is not self._usual_trace:
                sys.settrace(self._usual_trace)

    def tick(self, _: int, frame: FrameType | None) -> None:
        # Counting ticks, not reading a clock, forgives a laptop that was put to sleep.
        self._ticks += 1
        if self._ticks * TICK <= self.seconds:
            return
        inside = []
        while frame and frame.f_code is not _think.__code__:
            inside.append(frame)
            frame = frame.f_back
        if frame is None:
            return
        if self._ticks * TICK > self.seconds + 4 * TICK:
            # A bare `except:` is swallowing the alarm, so raise again from its first line.
            for each in inside:
                each.f_trace = self._trace
            sys.settrace(self._trace)
        raise Overtime

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "line" and time.monotonic() > self._deadline:
            raise Overtime
        return self._trace


def _think(bot: Bot, view: View, rng: random.Random) -> Move:
    """The alarm interrupts only what runs inside this call."""
    return bot(view, rng)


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
