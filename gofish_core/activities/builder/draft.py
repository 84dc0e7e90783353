"""One of a teacher's lessons as the browser keeps it, with any step that is half written."""

import hashlib
import json
from typing import Any, NamedTuple, Self

from ...engine import DamagedSave, saves
from .. import links
from ..own_lesson.own_lesson import OwnLesson
from .step_form import StepForm

FORMAT = "gofish-draft"
KIND = "lesson"  # the first word of its key
MAX_ABOUT = 120  # characters


class Draft(NamedTuple):
    """The lesson stays packed until it is wanted: reading one replays its games."""

    key: str
    title: str
    steps: int
    about: str  # the names of its steps, or their words
    text: str

    @classmethod
    def of(cls, lesson: dict[str, Any], form: dict[str, Any] | None = None) -> Self:
        """The key is a hash, so no tab and no backup can write over another version."""
        title, steps = str(lesson["title"]), lesson["steps"]
        said = (it.get("name") or it.get("words") for it in steps)
        about = " · ".join(filter(None, said))[:MAX_ABOUT]
        listed = {"title": title, "steps": len(steps), "about": about}
        saved = saves.stamped(FORMAT, **listed, lesson=links.pack(lesson), form=form)
        # An escape takes six times a letter's room. Only half of a surrogate pair needs one.
        text = json.dumps(saved, separators=(",", ":"), ensure_ascii=False)
        text = text.encode(errors="backslashreplace").decode()
        digest = hashlib.sha256(json.dumps([lesson, form], sort_keys=True).encode()).hexdigest()
        return cls(f"{KIND} {digest[:12]}", title, len(steps), about, text)

    @classmethod
    def read(cls, key: str, text: str) -> Self:
        with saves.reading("draft"):
            saved = saves.check_stamp(saves.loads(text, "draft"), FORMAT)
            return cls(key, str(saved["title"]), int(saved["steps"]), str(saved["about"]), text)

    def unpacked(self) -> tuple[OwnLesson, StepForm | None]:
        with saves.reading("draft"):
            saved = saves.loads(self.text, "draft")
            form = StepForm.from_data(saved["form"]) if saved["form"] else None
            try:
                lesson = links.unpack(saved["lesson"])
            except DamagedSave as error:  # whose words are about a link
                raise ValueError("not a packed lesson") from error
            return OwnLesson.from_data(lesson), form
