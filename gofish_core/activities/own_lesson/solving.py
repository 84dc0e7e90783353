"""From a step's data to a step that can be played."""

from functools import lru_cache

from ...locale.direction import joined, verbatim
from ...locale.late import late
from ...locale.notebooks import looked_up
from ..desk import steps
from ..lessons.quiz import Quiz
from ..lessons.step import Step
from ..library.shipped import renamed, shipped
from .moment import Moment
from .own_step import Kind, OwnStep, Shipped

_SOLVED = (Kind.MUST, Kind.LIKELY, Kind.WHICH_ASK)


@lru_cache(maxsize=256)
def step_of(own: OwnStep) -> Step:
    """Raises `Refusal`, with the cause, if the clues don't settle the question."""
    source = own.source
    step = shipped().step(*source) if isinstance(source, Shipped) else _made(own, source)
    text = own.marked(own.words) or step.text
    if own.words and own.kind in _SOLVED:
        # The answer is to the solver's question, so no rewording may take its place.
        parts = text, step.text
        text = late(lambda: verbatim(joined(" ", map(looked_up, parts))))
    step = renamed(step, name=own.id, title=own.marked(own.name) or step.title, text=text)
    if own.hint:
        step._settle(hints=(verbatim(own.hint), *step.hints))
    return step


def _made(own: OwnStep, moment: Moment) -> Step:
    match own.kind, own.spot:
        case Kind.MUST, tuple(spot):
            return steps.must(moment, spot)
        case Kind.LIKELY, tuple(spot):
            return steps.likely(moment, spot)
        case Kind.WHICH_ASK, _:
            return steps.which_ask(moment)
        case Kind.CHOICES, _:
            replies = {verbatim(it.label): verbatim(it.reply) for it in own.choices}
            right = [verbatim(it.label) for it in own.choices if it.right]
            return Quiz(verbatim(own.words), **moment.options, choices=replies, answer=right)
    return steps.watch(moment, own.start)
