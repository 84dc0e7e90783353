"""What a learner first did at each step. It only grows: Back and Try again take nothing away."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ...engine import Refusal

SHOWN = -1  # in place of a choice: the answer was revealed before any was given
MOST_CHOICES = 100
MOST_HINTS = 9


class Attempt(NamedTuple):
    answer: int | None = None  # the index of a choice, or SHOWN
    hints: int = 0  # taken before that answer
    right: bool | None = None  # what the learner was told, if the step could tell at once

    @property
    def is_made(self) -> bool:
        """A move that is none of the choices, such as a claim, is judged but has no `answer`."""
        return self.answer is not None or self.right is not None


@dataclass(frozen=True)
class Record:
    """`record[index]` is the attempt at the lesson's step of that index."""

    attempts: tuple[Attempt, ...] = ()

    def __getitem__(self, index: int) -> Attempt:
        return self.attempts[index] if index < len(self.attempts) else Attempt()

    def answering(self, index: int, answer: int | None, right: bool | None = None) -> "Record":
        return self._changing(index, Attempt(answer, self[index].hints, right))

    def hinting(self, index: int, hints: int) -> "Record":
        return self._changing(index, Attempt(None, min(max(hints, self[index].hints), MOST_HINTS)))

    def _changing(self, index: int, attempt: Attempt) -> "Record":
        if self[index].is_made or attempt == self[index]:
            return self
        steps = range(max(index + 1, len(self.attempts)))
        return Record(tuple(attempt if at == index else self[at] for at in steps))

    def to_data(self) -> list[list[int | None]]:
        return [list(attempt) for attempt in self.attempts]

    @classmethod
    def from_data(cls, data: list[list[Any]]) -> "Record":
        attempts = tuple(Attempt(*it) for it in data)  # The first release kept no `right`.
        for answer, hints, right in attempts:
            fits = answer is None or (type(answer) is int and SHOWN <= answer < MOST_CHOICES)
            fits = fits and isinstance(right, bool | None)
            if not (fits and type(hints) is int and 0 <= hints <= MOST_HINTS):
                raise Refusal("Its record of answers has the wrong form.")
        return cls(attempts)
