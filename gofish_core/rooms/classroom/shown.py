"""What the teacher's notebook page sends for the class to see."""

import hashlib
import json
from typing import NamedTuple

from ...engine import Refusal
from .polls import Answer

MAX_HTML = 200_000
MAX_QUESTION = 8_000
MAX_CHOICES = 60


class Wording(NamedTuple):
    """Only for reading: a question is known by its key, and a choice by its index."""

    text: str
    choices: tuple[str, ...]
    source: str


def checked_page(html: str) -> str:
    if len(html) > MAX_HTML:
        raise Refusal(f"This page is too big to show: the limit is {MAX_HTML:,} characters.")
    return html


def read_question(text: str) -> tuple[str, Wording, Answer | None]:
    """A key that is the same before and after the reveal, the words, and any revealed answer."""
    if len(text) > MAX_QUESTION:
        raise Refusal(f"This question is too long: the limit is {MAX_QUESTION:,} characters.")
    try:
        # The answer and its reason are left out until the reveal.
        data = {"right": [], "reason": "", "source": "", **json.loads(text)}
    except (ValueError, TypeError, RecursionError):
        data = {}
    match data:
        case {
            "id": str() | int() as identity,
            "text": str(words),
            "choices": [_, *_] as choices,
            "right": list(right),
            "reason": str(reason),
            "source": str(source),
            "revealed": bool(revealed),
        } if all(type(it) is str for it in choices) and all(
            type(it) is int and it in range(len(choices)) for it in right
        ):
            if len(choices) > MAX_CHOICES:
                raise Refusal(f"This question has too many choices: the limit is {MAX_CHOICES}.")
            key = hashlib.sha256(json.dumps([identity, len(choices)]).encode()).hexdigest()[:16]
            answer = Answer(tuple(sorted(set(right))), reason) if revealed else None
            return key, Wording(words, tuple(choices), source), answer
    raise Refusal("The page sent a question that can't be understood. Reload it.")
