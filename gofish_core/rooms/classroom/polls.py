"""A question put to the class, and its answers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from ...engine import Refusal
from .texts import Text, stored, text_of

MAX_POLLS = 500


class Answer(NamedTuple):
    right: tuple[int, ...]  # indexes of choices
    reason: Text


class Bar(NamedTuple):
    choice: Text
    votes: int
    percent: int
    right: bool


@dataclass(frozen=True)
class Poll:
    number: int  # in the order of asking; a pupil's answer names it
    text: Text
    choices: tuple[Text, ...]
    ballots: tuple[tuple[int, int], ...] = ()  # each a member and the index of a choice
    # These stay empty until the reveal, so no page can show them early.
    counts: tuple[int, ...] = ()
    right: tuple[int, ...] = ()
    reason: Text = ""
    source: Text = ""  # the lesson and step, or the game and move
    lesson: Text = ""  # its title, if the question is a lesson's
    step: int = 0  # in that lesson, from 1
    named: bool = False  # the teacher may see who chose what
    # Once names are deleted from an open question: who had voted, and the votes for each choice.
    erased_voters: tuple[int, ...] = ()
    erased_counts: tuple[int, ...] = ()

    @property
    def revealed(self) -> bool:
        return bool(self.counts)

    @cached_property
    def _chosen(self) -> dict[int, int]:
        return dict(self.ballots)

    def choice_of(self, member: int) -> int | None:
        return self._chosen.get(member)

    def has_voted(self, member: int) -> bool:
        return member in self._chosen or member in self.erased_voters

    @property
    def tally(self) -> tuple[int, ...]:
        if self.revealed:
            return self.counts
        chosen = list(self._chosen.values())
        earlier = self.erased_counts or (0,) * len(self.choices)
        return tuple(votes + chosen.count(at) for at, votes in enumerate(earlier))

    @property
    def answered(self) -> int:
        return sum(self.tally)

    @cached_property
    def bars(self) -> tuple[Bar, ...]:
        return tuple(
            Bar(choice, votes, round(100 * votes / (self.answered or 1)), at in self.right)
            for at, (choice, votes) in enumerate(zip(self.choices, self.tally, strict=True))
        )

    @cached_property
    def public(self) -> Self:
        """What every pupil may see. It stays equal while others vote."""
        return replace(self, ballots=(), erased_voters=(), erased_counts=())

    @cached_property
    def covered(self) -> Self:
        """As pupils saw it before the reveal."""
        return replace(self.public, counts=(), right=(), reason="")

    def with_names(self, named: bool) -> Self:
        """The first answer settles it: if some were named, the chart would give away the rest."""
        return self if self.answered or self.revealed else replace(self, named=named)

    def erased(self) -> Self:
        """Every vote still counts, and nobody gets a second."""
        if not self.named:
            return self
        poll = replace(self.public, named=False)
        if self.revealed or not self.ballots:
            return poll
        return replace(poll, erased_voters=tuple(sorted(self._chosen)), erased_counts=self.tally)

    def voted(self, member: int, choice: int) -> Self:
        if self.choice_of(member) == choice:
            return self  # a second click, or an answer sent again after a dropped connection
        if self.revealed:
            raise Refusal("That question is closed, so your answer was left out.")
        if self.has_voted(member):
            raise Refusal("You have answered already. Only your first answer counts.")
        if choice not in range(len(self.choices)):
            raise Refusal("There is no such answer.")
        return replace(self, ballots=(*self.ballots, (member, choice)))

    def closed(self, right: tuple[int, ...], reason: Text) -> Self:
        return replace(self, counts=self.tally, right=right, reason=reason)

    def filed(self) -> Self:
        """Once the class has moved on from a reveal, an anonymous vote forgets who chose what."""
        return self.public if self.revealed and not self.named else self

    def without(self, member: int) -> Self:
        if member not in self._chosen:
            return self
        return replace(self, ballots=tuple(it for it in self.ballots if it[0] != member))

    @cached_property
    def data(self) -> list[Any]:
        asked = [self.number, stored(self.text), [*map(stored, self.choices)]]
        votes = [self.ballots, self.counts, self.right]
        later = [stored(self.lesson), self.step, self.erased_voters, self.erased_counts]
        return [*asked, *votes, stored(self.reason), stored(self.source), self.named, *later]

    @classmethod
    def from_data(cls, data: list[Any]) -> Self:
        number, text, choices, ballots, counts, right, reason, source, named = data[:9]
        lesson, step, voters, erased = data[9:] or ("", 0, (), ())  # Format 3 had none of these.
        cast = tuple((member, choice) for member, choice in ballots)
        asked = number, text_of(text), tuple(map(text_of, choices))
        votes = cast, tuple(counts), tuple(right)
        origin = text_of(source), text_of(lesson), step
        return cls(*asked, *votes, text_of(reason), *origin, named, tuple(voters), tuple(erased))


def lessons_of(polls: Iterable[Poll]) -> str:
    """Their titles, for naming a file."""
    return " + ".join(dict.fromkeys(str(poll.lesson) for poll in polls if poll.lesson))
