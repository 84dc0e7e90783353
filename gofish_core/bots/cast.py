"""The bots as characters to play against, who can say why they made a move."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ..deduction import deduce, has_odds
from ..engine import Ask, Claim, Move, Pass, View
from ..locale import N_
from ..locale.late import late_text
from . import simple, teams
from .expert.policy import expert, expert_think, is_fitted
from .families import family, in_teams
from .recall import recall, recent
from .thought import Bot, Thinker, Thought


def _says_nothing(public: View, move: Move) -> Thought | None:
    return None


class Character(NamedTuple):
    title: str  # in English, since a save may hold it as a name: draw it with `shown`
    thinking: str  # how it plays, in a line: draw it with `gettext`
    bot: Bot
    think: Thinker | None = None  # the same move as `bot`, with its reason
    # The reason, if it follows from a spectator's view and so gives nothing away.
    aloud: Callable[[View, Move], Thought | None] = _says_nothing


def guest(bot: Bot) -> Character:
    """Somebody's own bot."""
    return Character(getattr(bot, "__name__", "My bot"), N_("written in this notebook"), bot)


def _whim(public: View, move: Move) -> Thought | None:
    return None if isinstance(move, Claim) else Thought(move, "thought.whim")


def _remembered(view: View, move: Move) -> Thought | None:
    heard = isinstance(move, Ask) and move.wanted in recall(view).holds[move.target]
    return Thought(move, "thought.remembered") if heard else None


def _in_the_open(public: View, move: Move) -> Thought | None:
    return teams.hand_on(public, move) if isinstance(move, Pass) else _remembered(public, move)


def _listening(view: View, asks: list[Ask], rng: Random, guess: str) -> Thought:
    move = rng.choice(asks)
    if move.wanted in recall(view).lacks[move.target]:
        guess = "thought.hopeless"
    elif simple.of_collectors(view, [move]):
        guess = "thought.collector"
    return _remembered(view, move) or Thought(move, guess)


def _or_remembered(think: Thinker, heard: Callable[[View], View] = lambda view: view) -> Thinker:
    def thinker(view: View, rng: Random) -> Thought:
        thought = think(view, rng)
        return _remembered(heard(view), thought.move) or thought

    return thinker


@in_teams(teams.random)
def _random(view: View, rng: Random) -> Thought:
    return Thought(simple.random(view, rng), "thought.whim")


@in_teams(_or_remembered(teams.forgetful, recent))
def _forgetful(view: View, rng: Random) -> Thought:
    lately = recent(view)
    return _listening(lately, simple.promising(lately), rng, "thought.forgot")


@in_teams(_or_remembered(teams.memory))
def _memory(view: View, rng: Random) -> Thought:
    return _listening(view, simple.best_remembered(view), rng, family(view.rules).most_held)


@in_teams(teams.likeliest)
def _likeliest(view: View, rng: Random) -> Thought:
    if not has_odds(view.rules):
        return _memory(view, rng)
    move, odds = simple.likeliest(view, rng), deduce(view)
    assert isinstance(move, Ask)
    return Thought(move, "thought.likeliest", {"share": odds.holds(*move), "exact": odds.exact})


def _expert(view: View, rng: Random) -> Thought:
    return expert_think(view, rng) if is_fitted(view.rules) else _memory(view, rng)


CAST = {
    "random": Character(
        late_text("player", "Dizzy clownfish"),
        N_("asks at random"),
        simple.random,
        _random,
        _whim,
    ),
    "forgetful": Character(
        late_text("player", "Sleepy seal"),
        N_("forgetful, and gentle with small children"),
        simple.forgetful,
        _forgetful,
        lambda public, move: _in_the_open(recent(public), move),
    ),
    "memory": Character(
        late_text("player", "Sharp otter"),
        N_("has a memory for every ask"),
        simple.memory,
        _memory,
        _in_the_open,
    ),
    "likeliest": Character(
        late_text("player", "Counting penguin"),
        N_("makes the likeliest ask"),
        simple.likeliest,
        _likeliest,
    ),
    "expert": Character(
        late_text("player", "Wise walrus"),
        N_("an expert, who minds what an ask gives away"),
        expert,
        _expert,
    ),
}
