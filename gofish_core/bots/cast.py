"""The bots as characters to play against, who can say why they made a move."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ..deduction import deduce
from ..engine import Ask, View
from . import simple
from .expert_policy import expert, expert_think
from .recall import recall
from .thought import Bot, Thinker, Thought


def _says_nothing(public: View, move: Ask) -> Thought | None:
    return None


class Character(NamedTuple):
    title: str
    thinking: str  # how it plays, in a line
    face: str
    bot: Bot
    think: Thinker | None = None  # the same move as `bot`, with its reason
    # The reason, if it follows from a spectator's view and so gives nothing away.
    aloud: Callable[[View, Ask], Thought | None] = _says_nothing


def guest(bot: Bot) -> Character:
    """Somebody's own bot."""
    return Character(getattr(bot, "__name__", "My bot"), "written in this notebook", "5", bot)


def _whim(public: View, move: Ask) -> Thought:
    return Thought(move, "thought.whim")


def _remembered(view: View, move: Ask) -> Thought | None:
    heard = move.wanted in recall(view).holds[move.target]
    return Thought(move, "thought.remembered") if heard else None


def _listening(view: View, move: Ask, guess: str) -> Thought:
    hopeless = move.wanted in recall(view).lacks[move.target]
    return _remembered(view, move) or Thought(move, "thought.hopeless" if hopeless else guess)


def _random(view: View, rng: Random) -> Thought:
    return _whim(view, simple.random(view, rng))


def _forgetful(view: View, rng: Random) -> Thought:
    return _listening(simple.recent(view), simple.forgetful(view, rng), "thought.forgot")


def _memory(view: View, rng: Random) -> Thought:
    return _listening(view, simple.memory(view, rng), "thought.most_held")


def _likeliest(view: View, rng: Random) -> Thought:
    move = simple.likeliest(view, rng)
    odds = deduce(view)
    return Thought(move, "thought.likeliest", {"share": odds.holds(*move), "exact": odds.exact})


CAST = {
    "random": Character(
        "Dizzy clownfish", "asks at random", "random", simple.random, _random, _whim
    ),
    "forgetful": Character(
        "Sleepy seal",
        "forgetful, and gentle with small children",
        "forgetful",
        simple.forgetful,
        _forgetful,
        lambda public, move: _remembered(simple.recent(public), move),
    ),
    "memory": Character(
        "Sharp otter", "has a memory for every ask", "memory", simple.memory, _memory, _remembered
    ),
    "likeliest": Character(
        "Counting penguin", "makes the likeliest ask", "likeliest", simple.likeliest, _likeliest
    ),
    "expert": Character(
        "Wise walrus",
        "an expert, who minds what an ask gives away",
        "expert",
        expert,
        expert_think,
    ),
}
