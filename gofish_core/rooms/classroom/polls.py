"""A question put to the class, and its answers."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, Self

from ...activities.questions.question import Question
from ...engine import Refusal
from ...locale.late import late
from .texts import Text, stored, text_of

MAX_POLLS = 500


class Answer(NamedTuple):
    right: tuple[int, ...]  # indexes of choices
    reason: Text = ""
    replies: tuple[Text, ...] = ()  # one for each choice, or none

    @property
    def data(self) -> list[Any]:
        return [self.right, stored(self.reason), [*map(stored, self.replies)]]

    @classmethod
    def from_data(cls, data: list[Any]) -> "Answer":
        right, reason, *later = data  # Before format 4 there were no replies.
        return cls(tuple(right), text_of(reason), tuple(map(text_of, later[0] if later else ())))


NO_ANSWER = Answer(())


class Bar(NamedTuple):
    choice: Text
    votes: int
    percent: int
    right: bool


@dataclass(frozen=True)
class Poll:
    """Its words are only for reading: a poll is known by its key, and a choice by its index."""

    text: Text
    choices: tuple[Text, ...]
    source: Text = ""  # the lesson and step, or the game and move
    lesson: Text = ""  # its title, if the question is a lesson's
    step: int = 0  # in that lesson, from 1
    _: KW_ONLY
    number: int = 0  # in the order of asking; a pupil's answer names it
    ballots: tuple[tuple[int, int], ...] = ()  # each a member and the index of a choice
    # These two stay empty until the reveal, so no page can show them early.
    counts: tuple[int, ...] = ()
    answer: Answer = NO_ANSWER
    named: bool = False  # the teacher may see who chose what
    # Once names are deleted from an open question: who had voted, and the votes for each choice.
    erased_voters: tuple[int, ...] = ()
    erased_counts: tuple[int, ...] = ()

    @property
    def revealed(self) -> bool:
        return bool(self.counts)

    @property
    def question(self) -> Question:
        """In the reader's language. A choice is its index, since two may have one label."""
        choices = tuple(late(partial(str, it), str(at)) for at, it in enumerate(self.choices))
        right, reason, replies = self.answer
        return Question(
            str(self.text),
            choices,
            frozenset(choices[at] for at in right),
            str(reason),
            self.revealed,
            tuple(map(str, replies)),
        )

    @property
    def blank(self) -> Self:
        """The same question, with no votes and no answer."""
        return type(self)(self.text, self.choices, self.source, self.lesson, self.step)

    def worded_as(self, other: Self) -> Self:
        fields = "text", "choices", "source", "lesson", "step"
        return replace(self, **{name: getattr(other, name) for name in fields})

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
            Bar(choice, votes, round(100 * votes / (self.answered or 1)), at in self.answer.right)
            for at, (choice, votes) in enumerate(zip(self.choices, self.tally, strict=True))
        )

    @cached_property
    def public(self) -> Self:
        """What every pupil may see. It stays equal while others vote."""
        return replace(self, ballots=(), erased_voters=(), erased_counts=())

    @cached_property
    def covered(self) -> Self:
        """As pupils saw it before the reveal."""
        return replace(self.public, counts=(), answer=NO_ANSWER)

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

    def closed(self, answer: Answer = NO_ANSWER) -> Self:
        return replace(self, counts=self.tally, answer=answer)

    def reopened(self) -> Self:
        """Open again if nobody had voted: that reveal was only a rehearsal."""
        return self if self.answered else self.covered

    def filed(self) -> Self:
        """Once the class has moved on from a reveal, an anonymous vote forgets who chose what."""
        return self.public if self.revealed and not self.named else self

    def without(self, member: int) -> Self:
        if member not in self._chosen:
            return self
        return replace(self, ballots=tuple(it for it in self.ballots if it[0] != member))

    @cached_property
    def data(self) -> list[Any]:
        right, reason, replies = self.answer.data
        asked = [self.number, stored(self.text), [*map(stored, self.choices)]]
        votes = [self.ballots, self.counts, right]
        later = [stored(self.lesson), self.step, self.erased_voters, self.erased_counts, replies]
        return [*asked, *votes, reason, stored(self.source), self.named, *later]

    @classmethod
    def from_data(cls, data: list[Any]) -> Self:
        number, text, choices, ballots, counts, right, reason, source, named = data[:9]
        # Format 3 had none of these.
        lesson, step, voters, erased, replies = data[9:] or ("", 0, (), (), ())
        return cls(
            text_of(text),
            tuple(map(text_of, choices)),
            text_of(source),
            text_of(lesson),
            step,
            number=number,
            ballots=tuple((member, choice) for member, choice in ballots),
            counts=tuple(counts),
            answer=Answer.from_data([right, reason, replies]),
            named=named,
            erased_voters=tuple(voters),
            erased_counts=tuple(erased),
        )


def lessons_of(polls: Iterable[Poll]) -> str:
    """Their titles, for naming a file."""
    return " + ".join(dict.fromkeys(str(poll.lesson) for poll in polls if poll.lesson))
