"""A position on the desk as a step of a lesson. The solver sees only the viewer's `View`.

Each question raises `Refusal`, with the cause, if the clues don't settle it.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from ... import analysis
from ...deduction import deduce
from ...deduction.percent import chance
from ...engine import Game, Refusal, View
from ...locale import per_language
from ...locale.direction import joined
from ...locale.late import Late, late
from ...render.narration import Narrator
from ...render.reasons import explain_whether
from ...render.sight import EVERYTHING, SPECTATOR, Viewer, view_of
from ..lessons.choice_steps import Choose
from ..lessons.clues import Clues
from ..lessons.quiz import Quiz
from ..lessons.step import Step
from ..lessons.steps import Watch
from ..puzzles.kinds import WhatChance, spelled
from ..puzzles.puzzle import MAX_MOVES, where_to_look
from .prediction import CHOICES, Prediction, Spot


@dataclass(frozen=True)
class Standing:
    """A game after its first `shown` events."""

    game: Game
    names: tuple[str, ...]
    shown: int
    seen_by: Viewer = SPECTATOR

    @property
    def view(self) -> View:
        return view_of(self.game, self.seen_by, self.shown)

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.game.rules, self.names)

    @property
    def options(self) -> dict[str, Any]:
        """Those of a step that stands here."""
        return {
            "position": self.game,
            "names": self.names,
            "start": self.shown,
            "stop": self.shown,
            "seen_by": self.seen_by,
            "closed": True,
        }


def watch(at: Standing, start: int | None = None) -> Step:
    """Next plays from the event `start`. With none, the table stands still."""
    start = at.shown if start is None else start
    text = _kept(at.narrator.say, "asking.look" if start == at.shown else "asking.watch")
    options: dict[str, Any] = at.options | {"start": start}
    return Watch(text, **options)


def must(at: Standing, spot: Spot) -> Step:
    at = _for_deducing(at)
    view, narrator = at.view, at.narrator
    asked = per_language()(partial(Prediction(spot).question, view, narrator))
    (right,) = asked().right
    keys = dict(zip(CHOICES, ("must", "cant", "maybe"), strict=True))

    def reply(choice: str) -> str:
        verdict = narrator.say(f"asking.{keys[choice]}_for_{keys[right]}")
        return joined(" ", [verdict, asked().reason])

    return Quiz(
        late(lambda: asked().text),
        **at.options,
        picture=Clues(score=True),
        choices={it: _kept(reply, it) for it in CHOICES},
        answer=right,
        hints=[_kept(where_to_look, explain_whether(view, *spot, narrator).moves, narrator)],
    )


def likely(at: Standing, spot: Spot) -> Step:
    at, (player, rank) = _for_deducing(at), spot
    puzzle = _Chance("", at.game, player=player, rank=rank, at=at)

    def reply(answer: str) -> str:
        return puzzle.why(answer).text

    return Quiz(
        late(lambda: puzzle.text),
        **at.options,
        picture=Clues(score=True),
        choices={late(partial(puzzle.shown, it), it): _kept(reply, it) for it in puzzle.answers},
        answer=puzzle.right,
        hints=[_kept(where_to_look, puzzle.reason.moves, at.narrator)],
    )


def which_ask(at: Standing) -> Step:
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
    if len(solved.best) == len(solved.asks):
        raise Refusal.as_is(say("asking.all_alike"))
    hints = [_kept(say, "asking.think_ahead")]
    return Choose(_kept(say, "desk.which_ask", public.turn), **at.options, hints=hints)


def _kept(word: Callable[..., str], *facts: object) -> Late:
    """Worded once for each reader's language, since one step serves them all."""
    return late(per_language()(partial(word, *facts)))


def _for_deducing(at: Standing) -> Standing:
    """Seeing every card would leave nothing to work out."""
    say = at.narrator.say
    if len(at.game.moves) > MAX_MOVES:
        raise Refusal.as_is(say("asking.too_long", most=MAX_MOVES))
    if at.view.turn is None:
        raise Refusal.as_is(say("asking.over" if at.view.over else "asking.dealing"))
    return replace(at, seen_by=SPECTATOR) if at.seen_by == EVERYTHING else at


@dataclass(frozen=True, repr=False, kw_only=True)
class _Chance(WhatChance):
    """The puzzle, for any viewer at any moment."""

    at: Standing

    @cached_property
    def view(self) -> View:
        return self.at.view

    @cached_property
    def narrator(self) -> Narrator:
        return self.at.narrator

    def _spelled(self, value: Fraction) -> str:
        """If the answer has no handy fraction then no choice shows one, or it would stand out."""
        return spelled(value) if spelled(self.value) != chance(self.value) else chance(value)

    def __post_init__(self) -> None:
        odds, say = deduce(self.view), self.narrator.say
        if odds.least(self.player, self.rank) or not odds.most(self.player, self.rank):
            raise Refusal.as_is(say("asking.certain"))
        if not odds.exact:
            raise Refusal.as_is(say("asking.estimate"))
