"""A notebook's words, looked up when a page is drawn. Words that aren't ours show as written.

`python3 run.py translate` collects the prose and strings of the cells that a page runs. It passes
over cells tagged `coders` or `english`, docstrings, comparisons, what sets up a game, and options
such as `name` and `tab`.
"""

import re

from .direction import Verbatim
from .grammar import Sentence
from .late import Late, late
from .store import catalogue

CONTEXT = "notebook"
_ADDRESS = r"\[[^\]\n]+\]: \S+"  # A title may follow it, and is words.
_BLOCK = re.compile(
    rf"^```.*?^```|^{_ADDRESS}|(?P<words>\S.*?)(?=\n\s*\n|\n```|\n{_ADDRESS}|\s*\Z)", re.M | re.S
)


def looked_up(text: str) -> str:
    """A step's words or a choice's label. Braces in them are only braces."""
    if isinstance(text, Late):
        return text.word()
    found = _translation(text)
    return text if found == text else Sentence(found)


def words(text: str, /, **facts: object) -> str:
    """A sentence of a notebook's with named placeholders, translated when it is drawn."""

    def word() -> str:
        shown = {name: looked_up(it) if isinstance(it, str) else it for name, it in facts.items()}
        return Sentence(_translation(text)).format_map(shown)

    return late(word)


def _translation(text: str) -> str:
    return text if isinstance(text, Verbatim) else catalogue().pgettext(CONTEXT, text)


def prose(markdown: str) -> str:
    """Paragraph by paragraph, so that an edit to one leaves the others translated."""
    return _BLOCK.sub(lambda block: looked_up(block[0]) if block["words"] else block[0], markdown)


def paragraphs(markdown: str) -> list[str]:
    """Without code, and without the addresses that links refer to."""
    return [block["words"] for block in _BLOCK.finditer(markdown) if block["words"]]
