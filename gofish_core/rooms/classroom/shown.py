"""What the teacher's notebook page sends for the class to see."""

import hashlib
import json

from ...activities.question import Question
from ...engine import Refusal

MAX_HTML = 200_000
MAX_QUESTION = 8_000
MAX_CHOICES = 60


def checked_page(html: str) -> str:
    if len(html) > MAX_HTML:
        raise Refusal(f"This page is too big to show: the limit is {MAX_HTML:,} characters.")
    return html


def read_question(text: str) -> tuple[str, Question, str]:
    """A key that is the same before and after the reveal, the question, and its source."""
    if len(text) > MAX_QUESTION:
        raise Refusal(f"This question is too long: the limit is {MAX_QUESTION:,} characters.")
    try:
        # The answer and its reason are left out until the reveal.
        data = {"right": [], "reason": "", "source": "", **json.loads(text)}
    except (ValueError, TypeError, RecursionError):
        data = {}
    match data:
        case {
            "text": str(words),
            "choices": [_, *_] as choices,
            "right": list(right),
            "reason": str(reason),
            "source": str(source),
            "revealed": bool(revealed),
        } if all(isinstance(it, str) for it in (*choices, *right)):
            if len(choices) > MAX_CHOICES:
                raise Refusal(f"This question has too many choices: the limit is {MAX_CHOICES}.")
            identity = json.dumps([data.get("id"), words, choices]).encode()
            key = hashlib.sha256(identity).hexdigest()[:16]
            return key, Question(words, tuple(choices), frozenset(right), reason, revealed), source
    raise Refusal("The page sent a question that can't be understood. Reload it.")
