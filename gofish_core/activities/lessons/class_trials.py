"""Trials that a class made with real cards, typed in beside a step's computed figure."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate
from math import exp, lgamma, log
from typing import NamedTuple

from markupsafe import Markup

from ...engine import Refusal
from ...locale.notebooks import looked_up
from ...render.templating import render
from .learner import Learner
from .staged import Staged

MOST_TRIALS = 10_000
MOST_ENTRIES = 200
TAIL = 0.025  # of samples, on each side of the usual range

_NUMBER = r"(\d{1,2}[.,]\d{3}|\d{1,6})(?!\d)"
_ENTRY = re.compile(
    rf"{_NUMBER} ?(?:[/\u2044÷]|(?:hits? )?(?:out )?of|(?:aciertos? )?de) ?{_NUMBER}"
)
_BETWEEN = re.compile(r"(?:[ ,;+]|and|y|trials|tries|games|pruebas|intentos|partidas|\.$)*")


class Entry(NamedTuple):
    hits: int
    trials: int


Entries = tuple[Entry, ...]


def typed_entries(text: str) -> Entries:
    """From "23/30" or "23 of 30", or several such."""
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    found = _ENTRY.findall(text)
    if not found or not _BETWEEN.fullmatch(_ENTRY.sub(" ", text)):
        raise Refusal("Type the hits and then the trials, like 3/5 or 3 of 5.")
    return tuple(Entry(*(int(re.sub("[.,]", "", it)) for it in entry)) for entry in found)


def checked(entries: Entries) -> Entries:
    for hits, trials in entries:
        if trials < 1:
            raise Refusal("The second number counts the trials, so it must be 1 or more.")
        if not 0 <= hits <= trials:
            raise Refusal("There can't be more hits than trials. Type the hits first, like 3/5.")
    if len(entries) > MOST_ENTRIES or sum(it.trials for it in entries) > MOST_TRIALS:
        raise Refusal(
            "One step holds up to {entries} entries and {trials:,} trials.",
            entries=MOST_ENTRIES,
            trials=MOST_TRIALS,
        )
    return entries


def usual_hits(trials: int, chance: float) -> range:
    """The middle of the binomial distribution: at least 95 samples in 100 fall in it."""
    if chance in (0, 1):
        return range(round(chance * trials), round(chance * trials) + 1)

    def exactly(hits: int) -> float:
        ways = lgamma(trials + 1) - lgamma(hits + 1) - lgamma(trials - hits + 1)
        return exp(ways + hits * log(chance) + (trials - hits) * log(1 - chance))

    at_most = list(accumulate(map(exactly, range(trials + 1))))
    return range(bisect_left(at_most, TAIL), bisect_left(at_most, 1 - TAIL) + 1)


@dataclass(frozen=True, kw_only=True)
class Measured(Staged):
    """A step that computes a chance, which a class can try for itself."""

    class_trials: str = ""  # what counts as a hit. With it, the step opens ready for typing.

    def figure(self, lesson: Learner) -> float | None:
        """The chance of a hit, once the step has shown it."""
        raise NotImplementedError

    def beside_trials(self, lesson: Learner, entries: Entries) -> Markup:
        hits, trials = sum(it.hits for it in entries), sum(it.trials for it in entries)
        figure = self.figure(lesson)
        return render(
            "lessons/class_trials",
            stage=self.stage(lesson),
            hit=looked_up(self.class_trials),
            hits=hits,
            trials=trials,
            figure=figure,
            usual=usual_hits(trials, figure) if trials and figure is not None else None,
        )
