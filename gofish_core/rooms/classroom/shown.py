"""What the teacher's notebook page sends for the class to see, in each language."""

import hashlib
import json
from collections.abc import Mapping
from typing import NamedTuple

from ...engine import Refusal
from ...locale import ENGLISH, N_, languages
from .polls import Answer
from .texts import Text, text_of

MAX_HTML = 200_000
MAX_QUESTION = 8_000
MAX_CHOICES = 60

_GARBLED = N_("The page sent a question that can't be understood. Reload it.")


class Wording(NamedTuple):
    """Only for reading: a question is known by its key, and a choice by its index."""

    text: Text
    choices: tuple[Text, ...]
    source: Text
    lesson: Text = ""
    step: int = 0


class _Version(NamedTuple):
    identity: str | int
    text: str
    choices: list[str]
    source: str
    lesson: str
    step: int
    right: tuple[int, ...] | None  # once it is revealed
    reason: str


def _ours(versions: Mapping[str, str]) -> dict[str, str]:
    return {code: versions[code] for code in languages() if code in versions}


def checked_page(pages: Mapping[str, str]) -> Text:
    if max(map(len, pages.values())) > MAX_HTML:
        raise Refusal(
            "This page is too big to show: the limit is {most:,} characters.", most=MAX_HTML
        )
    return text_of(_ours(pages))


def read_question(questions: Mapping[str, str]) -> tuple[str, Wording, Answer | None]:
    """A key that is the same before and after the reveal, the words, and any revealed answer."""
    versions = {code: _read(text) for code, text in _ours(questions).items()}
    english = versions[ENGLISH]
    count, right = len(english.choices), english.right
    # Or a vote would count for another choice, or one language would get the answer early.
    if any((len(it.choices), it.right) != (count, right) for it in versions.values()):
        raise Refusal(_GARBLED)
    text, source, lesson, reason = (
        text_of({code: getattr(it, part) for code, it in versions.items()})
        for part in ("text", "source", "lesson", "reason")
    )
    choices = (
        text_of({code: it.choices[at] for code, it in versions.items()}) for at in range(count)
    )
    key = hashlib.sha256(json.dumps([english.identity, count]).encode()).hexdigest()[:16]
    answer = None if right is None else Answer(right, reason)
    return key, Wording(text, tuple(choices), source, lesson, english.step), answer


def _read(text: str) -> _Version:
    if len(text) > MAX_QUESTION:
        raise Refusal(
            "This question is too long: the limit is {most:,} characters.", most=MAX_QUESTION
        )
    try:
        # The answer and its reason are left out until the reveal.
        data = {
            "right": [],
            "reason": "",
            "source": "",
            "lesson": "",
            "step": 0,
            **json.loads(text),
        }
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
            "lesson": str(lesson),
            "step": int(step),
            "revealed": bool(revealed),
        } if all(type(it) is str for it in choices) and all(
            type(it) is int and it in range(len(choices)) for it in right
        ):
            if len(choices) > MAX_CHOICES:
                raise Refusal(
                    "This question has too many choices: the limit is {most}.", most=MAX_CHOICES
                )
            answer = tuple(sorted(set(right))) if revealed else None
            return _Version(
                identity, words, list(choices), source, lesson, int(step), answer, reason
            )
    raise Refusal(_GARBLED)
