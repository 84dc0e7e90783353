"""A question in one shape, whichever activity asks it, and the one way to judge an answer."""

from collections.abc import Collection
from typing import NamedTuple

from ...locale.notebooks import looked_up
from ...render.reasons import Explanation
from .argument import Argument


class Verdict(NamedTuple):
    right: bool | None  # None while the answer isn't known
    reply: str

    @property
    def tone(self) -> str:
        return "plain" if self.right is None else "right" if self.right else "wrong"


class Question(NamedTuple):
    """`right` and `reason` are filled in once known: keep them off a page until `revealed`.

    Its sentences are in the reader's language. A choice is the same in every language, to be
    sent, stored and compared: a notebook's English, a `late` text or a teacher's own words.
    """

    text: str
    choices: tuple[str, ...]
    right: frozenset[str]  # every choice that counts as right
    reason: str
    revealed: bool = False
    replies: tuple[str, ...] = ()  # one for each choice. Without them, each gets the reason.
    hints: tuple[str, ...] = ()  # none of which gives the answer
    moves: tuple[int, ...] = ()  # the numbers of the moves that the reason cites
    reply_moves: tuple[tuple[int, ...], ...] = ()  # the same for each reply, if they differ
    argument: Argument | None = None  # the reason one clue at a time, if it is long
    briefs: tuple[str, ...] = ()  # each reply without that argument, which may leave nothing

    @property
    def labels(self) -> tuple[str, ...]:
        """The choices as the reader sees them."""
        return tuple(map(looked_up, self.choices))

    def label(self, choice: str) -> str:
        """Of a choice as it comes back from a browser or a link, where it is only a string."""
        return looked_up(self.choices[self.choices.index(choice)])

    def reply(self, choice: str) -> str:
        return self.replies[self.choices.index(choice)] if self.replies else self.reason

    def brief(self, choice: str) -> str:
        return self.briefs[self.choices.index(choice)] if self.briefs else ""

    def why(self, choice: str) -> Explanation:
        """The reply, with the moves that it cites."""
        moves = self.reply_moves[self.choices.index(choice)] if self.reply_moves else self.moves
        return Explanation(self.reply(choice), moves)

    def judge(self, choice: str) -> Verdict:
        return Verdict(choice in self.right if self.right else None, self.reply(choice))

    def among(self, offered: Collection[str]) -> "Question":
        """With only these choices, in the question's own order."""
        choices = tuple(it for it in self.choices if it in offered)
        return self._replace(
            choices=choices,
            right=self.right.intersection(choices),
            replies=tuple(map(self.reply, choices)),
            briefs=tuple(map(self.brief, choices)),
            reply_moves=tuple(self.why(it).moves for it in choices),
        )
