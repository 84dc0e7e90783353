"""A question in one shape, whichever activity asks it."""

from typing import NamedTuple

from ..locale.notebooks import looked_up


class Question(NamedTuple):
    """`right` and `reason` are filled in once known: keep them off a page until `revealed`.

    `text` and `reason` are in the reader's language. A choice is the same in every language, to
    be sent, stored and compared: a notebook's English, a `late` text or a teacher's own words.
    """

    text: str
    choices: tuple[str, ...]
    right: frozenset[str]  # every choice that counts as right
    reason: str
    revealed: bool

    @property
    def labels(self) -> tuple[str, ...]:
        """The choices as the reader sees them."""
        return tuple(map(looked_up, self.choices))

    def label(self, choice: str) -> str:
        """Of a choice as it comes back from a browser or a link, where it is only a string."""
        return looked_up(self.choices[self.choices.index(choice)])
