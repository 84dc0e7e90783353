"""Plays by the ideas, and says which of them an ask follows."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ...engine import Ask, Move, Rules, View
from ..expert.policy import is_fitted
from ..simple import memory
from ..thought import Bot
from .clues import Clues
from .evidence import Evidence, evidence
from .ideas import IDEAS, Idea, ideas_for


class Verdict(NamedTuple):
    """How one ask stands with the ideas."""

    follows: tuple[Evidence, ...]  # each idea that put it above another ask, in the coach's order
    against: Evidence | None  # the idea that ruled it out, or None if the coach might make it
    instead: Ask | None  # and the coach's ask that is most like it


class Cut(NamedTuple):
    idea: Idea
    dropped: list[Ask]


def coach(view: View, rng: Random) -> Move:
    """Follows a few ideas that have names. Where they weren't measured, it plays as `memory`."""
    return _play(tuple(IDEAS), view, rng)


def coach_with(*keys: str) -> Bot:
    """A coach who knows only these ideas."""
    return _SomeIdeas(_checked(keys), "coach with " + (", ".join(keys) or "no ideas"))


def coach_without(*keys: str) -> Bot:
    """A coach who knows all the other ideas."""
    known = tuple(key for key in IDEAS if key not in _checked(keys))
    return _SomeIdeas(known, "coach without " + ", ".join(keys))


def covers(rules: Rules) -> bool:
    """Were the ideas measured under such rules? If not, there is no advice and no verdict."""
    return is_fitted(rules) and rules.book_size == 4


def advise(view: View) -> list[Ask]:
    """The asks that the ideas like best and can't choose between. Empty if it isn't covered."""
    if not covers(view.rules) or not (asks := view.legal_asks()):
        return []
    return _narrow(Clues(view), asks, ideas_for(view.players))[0]


def judge(view: View, ask: Ask) -> Verdict | None:
    """Which ideas this ask follows and goes against, or None if it is illegal or isn't covered."""
    if not covers(view.rules) or ask not in (asks := view.legal_asks()):
        return None
    clues = Clues(view)
    return _verdict(clues, *_narrow(clues, asks, ideas_for(view.players)), ask)


class _SomeIdeas:
    """A bot that has a name for tournaments and, unlike a closure, can be sent to a worker."""

    def __init__(self, keys: tuple[str, ...], name: str) -> None:
        self.keys, self.__name__ = keys, name

    def __call__(self, view: View, rng: Random) -> Move:
        return _play(self.keys, view, rng)


def _checked(keys: tuple[str, ...]) -> tuple[str, ...]:
    if unknown := [key for key in keys if key not in IDEAS]:
        raise ValueError(f"There is no idea {unknown[0]!r}. The ideas are {', '.join(IDEAS)}.")
    return keys


def _play(keys: tuple[str, ...], view: View, rng: Random) -> Move:
    if not covers(view.rules):
        return memory(view, rng)
    clues, asks = Clues(view), view.legal_asks()
    if not clues.ocean:  # or else a coach with few ideas could miss for ever
        asks = [ask for ask in asks if not clues.must_miss(ask)] or asks
    ideas = [idea for idea in ideas_for(view.players) if idea.key in keys]
    return rng.choice(_narrow(clues, asks, ideas)[0])


def _narrow(clues: Clues, asks: list[Ask], ideas: Iterable[Idea]) -> tuple[list[Ask], list[Cut]]:
    cuts = []
    for idea in ideas:
        if len(asks) == 1:
            break
        scores = {ask: idea.score(clues, ask) for ask in asks}
        highest = max(scores.values())
        if dropped := [ask for ask in asks if scores[ask] < highest]:
            cuts.append(Cut(idea, dropped))
            asks = [ask for ask in asks if scores[ask] == highest]
    return asks, cuts


def _verdict(clues: Clues, best: list[Ask], cuts: list[Cut], ask: Ask) -> Verdict:
    def likeness(other: Ask) -> tuple[bool, bool]:
        return other.wanted == ask.wanted, other.target == ask.target

    follows: list[Evidence] = []
    for idea, dropped in cuts:
        if ask in dropped:
            instead = max(best, key=likeness)
            against = evidence(idea, clues, ask if idea.warns else instead)
            return Verdict(tuple(follows), against, instead)
        follows.append(evidence(idea, clues, max(dropped, key=likeness) if idea.warns else ask))
    return Verdict(tuple(follows), None, None)
