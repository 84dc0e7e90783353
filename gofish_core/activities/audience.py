"""What a class sees of the teacher's activity, on their own devices."""

import hashlib
import json
from collections.abc import Callable
from typing import Any, NamedTuple

from ..locale import ENGLISH, languages, speaking
from ..render.narration import phrases
from ..render.templating import render, stills
from .questions.question import Question
from .slide import Slide, Source


class Audience(NamedTuple):
    html: str = ""
    question: Question | None = None
    source: Source = Source()

    @classmethod
    def of(cls, slide: Slide) -> "Audience":
        """The ballot prints the question and each pupil's own reply, so the page omits them."""
        asked = slide.question
        printed = [asked.text] if asked else []
        if asked and asked.revealed and not slide.proving:
            printed += [asked.reason, slide.reply]
        if asked and slide.proving:  # The vote closes, but only the conclusion says who was right.
            asked = asked._replace(right=frozenset())
        html = render("audience", slide=slide, printed=printed, words=phrases()["present"])
        return cls(html, asked, slide.source._replace(name=slide.source.name or slide.title))

    def action(self) -> dict[str, str]:
        """For the class room. This is where an answer is held back until it is revealed."""
        return {"do": "show", "html": str(self.html), "question": self._question_json()}

    def _question_json(self) -> str:
        if (asked := self.question) is None:
            return ""
        identity = repr((self.source.identity, asked.text, len(asked.choices))).encode()
        right = [at for at, choice in enumerate(asked.choices) if choice in asked.right]
        return json.dumps(
            {
                "id": hashlib.sha256(identity).hexdigest()[:16],
                "source": self.source.name,
                "lesson": self.source.lesson,
                "step": self.source.step,
                "text": asked.text,
                "choices": asked.labels,
                "revealed": asked.revealed,
                "right": right if asked.revealed else [],
                "reason": asked.reason if asked.revealed else "",
                "replies": asked.replies if asked.revealed else [],
            }
        )


def for_the_class(audience: Callable[[], Audience]) -> dict[str, Any]:
    """The action in every language, so that a pupil who joins or switches needs no new one."""
    drawn = {}
    for code in languages():
        with speaking(code), stills():
            drawn[code] = audience().action()
    return {
        **drawn.pop(ENGLISH),
        "other_pages": {code: it["html"] for code, it in drawn.items()},
        "other_questions": {code: it["question"] for code, it in drawn.items()},
    }
