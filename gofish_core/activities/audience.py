"""What a class sees of the teacher's activity, on their own devices."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from ..locale import ENGLISH, languages, speaking
from ..render.templating import render, stills
from .questions.question import Question


class Audience(NamedTuple):
    html: str = ""
    question: Question | None = None
    about: object = None  # tells apart questions with the same words, by what pupils can see
    source: str = ""  # where the question comes from, for the teacher's tallies
    lesson: str = ""  # the title, if it is a lesson's
    step: int = 0  # in that lesson, from 1

    def action(self) -> dict[str, str]:
        """For the class room. This is where an answer is held back until it is revealed."""
        return {"do": "show", "html": str(self.html), "question": self._question_json()}

    def _question_json(self) -> str:
        if (asked := self.question) is None:
            return ""
        identity = repr((self.about, asked.text, len(asked.choices))).encode()
        right = [at for at, choice in enumerate(asked.choices) if choice in asked.right]
        return json.dumps(
            {
                "id": hashlib.sha256(identity).hexdigest()[:16],
                "source": self.source,
                "lesson": self.lesson,
                "step": self.step,
                "text": asked.text,
                "choices": asked.labels,
                "revealed": asked.revealed,
                "right": right if asked.revealed else [],
                "reason": asked.reason if asked.revealed else "",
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


def screen(
    *,
    title: str = "",
    lead: str = "",
    words: Sequence[str] = (),
    table: str = "",
    grid: str = "",
    moves: Sequence[tuple[int, str]] = (),
    question: Question | None = None,
    about: object = None,
    source: str = "",
    compact: bool = False,
) -> Audience:
    """A pupil's screen. The room prints the question and its reason, so neither is said twice."""
    said = ("", question.text, question.reason if question.revealed else "") if question else ("",)
    html = render(
        "audience",
        title=title,
        lead="" if lead in said else lead,
        words=[line for line in words if line not in said],
        table=Markup(table),
        grid=Markup(grid),
        moves=moves,
        compact=compact,
    )
    return Audience(html, question, about, source or title)
