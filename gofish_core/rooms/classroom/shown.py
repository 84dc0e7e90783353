"""What the teacher's notebook page sends for the class to see, in each language."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from ...engine import Refusal
from ...locale import ENGLISH, N_, languages
from .polls import Answer, Poll
from .texts import Text, text_of

MAX_HTML = 200_000
MAX_QUESTION = 24_000
MAX_CHOICES = 60

_GARBLED = N_("The page sent a question that can't be understood. Reload it.")
# The answer, its reason and the replies are left out until the reveal.
_OPTIONAL = {"right": [], "reason": "", "replies": [], "source": "", "lesson": "", "step": 0}


def _ours(versions: Mapping[str, str]) -> dict[str, str]:
    return {code: versions[code] for code in languages() if code in versions}


def checked_page(pages: Mapping[str, str]) -> Text:
    if max(map(len, pages.values())) > MAX_HTML:
        raise Refusal(
            "This page is too big to show: the limit is {most:,} characters.", most=MAX_HTML
        )
    return text_of(_ours(pages))


def read_question(questions: Mapping[str, str]) -> tuple[str, Poll, Answer | None]:
    """A key that the reveal doesn't change, a poll with no votes, and any revealed answer."""
    versions = {code: _parsed(text) for code, text in _ours(questions).items()}
    english = versions[ENGLISH]
    # Otherwise a vote could count for another choice, or one language get the answer early.
    if any(_shape(it) != _shape(english) for it in versions.values()):
        raise Refusal(_GARBLED)

    def text(field: str) -> Text:
        return text_of({code: it[field] for code, it in versions.items()})

    def texts(field: str) -> tuple[Text, ...]:
        items = zip(*(it[field] for it in versions.values()), strict=True)
        return tuple(text_of(dict(zip(versions, it, strict=True))) for it in items)

    identity = json.dumps([english["id"], len(english["choices"])])
    key = hashlib.sha256(identity.encode()).hexdigest()[:16]
    poll = Poll(text("text"), texts("choices"), text("source"), text("lesson"), english["step"])
    answer = Answer(tuple(sorted(set(english["right"]))), text("reason"), texts("replies"))
    return key, poll, answer if english["revealed"] else None


def _shape(question: Mapping[str, Any]) -> object:
    """What every language must agree on."""
    lengths = len(question["choices"]), len(question["replies"])
    return lengths, question["revealed"], set(question["right"])


def _parsed(text: str) -> dict[str, Any]:
    if len(text) > MAX_QUESTION:
        raise Refusal(
            "This question is too long: the limit is {most:,} characters.", most=MAX_QUESTION
        )
    try:
        data: dict[str, Any] = _OPTIONAL | json.loads(text)
    except (ValueError, TypeError, RecursionError):
        data = {}
    match data:
        case {
            "id": str() | int(),
            "text": str(),
            "choices": [_, *_] as choices,
            "right": list(right),
            "reason": str(),
            "replies": list(replies),
            "source": str(),
            "lesson": str(),
            "step": int(),
            "revealed": bool(),
        } if (
            all(type(it) is str for it in (*choices, *replies))
            and all(type(it) is int and it in range(len(choices)) for it in right)
            and len(replies) in (0, len(choices))
        ):
            if len(choices) > MAX_CHOICES:
                raise Refusal(
                    "This question has too many choices: the limit is {most}.", most=MAX_CHOICES
                )
            return data
    raise Refusal(_GARBLED)
