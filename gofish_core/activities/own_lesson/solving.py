"""From a step's data to a step that can be played. The solver sees only the viewer's `View`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from ... import analysis
from ...deduction import deduce
from ...engine import Refusal, View
from ...render.direction import joined, verbatim
from ...render.narration import Narrator, listed, one
from ...render.reasons import explain_whether
from ...render.sight import EVERYTHING, SPECTATOR
from ..desk.prediction import CHOICES, Prediction
from ..lessons.choice_steps import Choose
from ..lessons.clues import Clues
from ..lessons.quiz import Guarded, Quiz
from ..lessons.step import Step
from ..lessons.steps import Watch
from ..puzzles.kinds import WhatChance
from ..puzzles.puzzle import MAX_MOVES
from .moment import Moment
from .own_step import Kind, OwnStep, Shipped


@lru_cache(maxsize=256)
def step_of(own: OwnStep) -> Step:
    """Raises `Refusal`, with the cause, if the clues don't settle the question."""
    if isinstance(own.source, Shipped):
        step = _shipped(own.source)
    else:
        step = _MAKERS[own.kind](own, own.source)
    return replace(
        step,
        name=own.id,
        title=verbatim(own.name) or step.title,
        text=verbatim(own.words) or step.text,
        hints=(verbatim(own.hint), *step.hints) if own.hint else step.hints,
    )


def _shipped(source: Shipped) -> Step:
    raise Refusal("The course has no such step.")


def _standing(moment: Moment) -> dict[str, Any]:
    """The options of a step that stands at this moment."""
    game, names, shown, seen_by = moment.game, moment.names, moment.shown, moment.seen_by
    return {"position": game, "names": names, "start": shown, "stop": shown, "seen_by": seen_by}


def _watch(own: OwnStep, moment: Moment) -> Step:
    start = moment.shown if own.start is None else own.start
    text = moment.narrator.say("own.look" if start == moment.shown else "own.watch")
    return Watch(text, **_standing(moment) | {"start": start})


def _choices(own: OwnStep, moment: Moment) -> Step:
    replies = {verbatim(it.label): verbatim(it.reply) for it in own.choices}
    right = [it.label for it in own.choices if it.right]
    return Quiz(own.words, **_standing(moment), choices=replies, answer=right)


def _for_deducing(moment: Moment) -> Moment:
    """Seeing every card would leave nothing to work out."""
    say = moment.narrator.say
    if len(moment.game.moves) > MAX_MOVES:
        raise Refusal(say("own.too_long", most=MAX_MOVES))
    if moment.view.turn is None:
        raise Refusal(say("own.over" if moment.view.over else "own.dealing"))
    return replace(moment, seen_by=SPECTATOR) if moment.seen_by == EVERYTHING else moment


def _where_to_look(moves: tuple[int, ...], narrator: Narrator) -> str:
    key = "hint_moves" if len(moves) > 1 else "hint_move" if moves else "hint_no_move"
    return narrator.say(f"puzzle.{key}", moves=listed([*map(str, moves)] or [""]))


def _must(own: OwnStep, moment: Moment) -> Step:
    assert own.spot
    moment = _for_deducing(moment)
    view, narrator, (player, rank) = moment.view, moment.narrator, own.spot
    asked = Prediction(own.spot).question(view, narrator)
    (right,) = asked.right
    keys = dict(zip(CHOICES, ("must", "cant", "maybe"), strict=True))
    verdicts = {
        label: narrator.say(f"own.{key}_for_{keys[right]}", player, a_wanted=one(rank))
        for label, key in keys.items()
    }
    return Quiz(
        asked.text,
        **_standing(moment),
        picture=Clues(score=True),
        choices={label: joined(" ", [it, asked.reason]) for label, it in verdicts.items()},
        answer=right,
        hints=[_where_to_look(explain_whether(view, player, rank, narrator).moves, narrator)],
    )


@dataclass(frozen=True, repr=False, kw_only=True)
class _Chance(WhatChance):
    """The puzzle, for any viewer at any moment."""

    moment: Moment

    @cached_property
    def view(self) -> View:
        return self.moment.view

    @cached_property
    def narrator(self) -> Narrator:
        return self.moment.narrator

    def __post_init__(self) -> None:
        odds, say = deduce(self.view), self.narrator.say
        if odds.least(self.player, self.rank) or not odds.most(self.player, self.rank):
            raise Refusal(say("own.certain"))
        if not odds.exact:
            raise Refusal(say("own.estimate"))


def _likely(own: OwnStep, moment: Moment) -> Step:
    assert own.spot
    moment, (player, rank) = _for_deducing(moment), own.spot
    puzzle = _Chance("", moment.game, player=player, rank=rank, moment=moment)
    return Quiz(
        puzzle.text,
        **_standing(moment),
        picture=Clues(score=True),
        choices={label: puzzle.why(label).text for label in puzzle.answers},
        answer=puzzle.right,
        hints=[_where_to_look(puzzle.reason.moves, moment.narrator)],
    )


@dataclass(frozen=True, kw_only=True)
class _WhichAsk(Guarded, Choose):
    pass


def _which_ask(own: OwnStep, moment: Moment) -> Step:
    public, say = _for_deducing(moment).view, moment.narrator.say
    if not public.waiting or public.turn is None:
        raise Refusal(say("own.mid_move"))
    moment = replace(moment, seen_by=public.turn)
    if len(moment.view.legal_asks()) < 2:
        raise Refusal(say("own.one_ask"))
    solved = analysis.solved(moment.view)
    if solved is None:
        raise Refusal(say("own.unsolved"))
    if len(solved.best) == len(solved.asks):
        raise Refusal(say("own.all_alike"))
    text, hint = say("desk.which_ask", public.turn), say("own.think_ahead")
    return _WhichAsk(text, **_standing(moment), hints=[hint])


_MAKERS: dict[Kind, Callable[[OwnStep, Moment], Step]] = {
    Kind.WATCH: _watch,
    Kind.MUST: _must,
    Kind.LIKELY: _likely,
    Kind.WHICH_ASK: _which_ask,
    Kind.CHOICES: _choices,
}
