"""A teacher's lesson as a value, and as a file and a link."""

import hashlib
import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any

from ...engine import DamagedSave, Refusal, saves
from ...locale import worded
from ...locale.direction import verbatim
from ...locale.late import late
from ...locale.notebooks import looked_up
from ...render.narration import say
from .. import links
from ..activity import Download
from ..lessons.lesson import Lesson
from ..lessons.outline import Outline
from ..lessons.step import Step
from ..library.missing import missing
from ..library.shipped import renamed
from ..library.step_position import StepPosition
from ..questions.question import Question
from .own_step import MAX_NAME, Kind, OwnStep, tidied
from .setting import Setting
from .steps import step_of

FORMAT = "gofish-own-lesson"
NOTEBOOK, KEY = "own_lesson.ipynb", "lesson"
MAX_STEPS = 40
MAX_LINK = 40_000  # with the notes. The rest of a link's room is for a place in the lesson.


@dataclass(frozen=True)
class OwnLesson:
    title: str = ""
    steps: tuple[OwnStep, ...] = ()
    setting: Setting | None = None  # of a copy that was set as homework

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", tidied(self.title, MAX_NAME))
        object.__setattr__(self, "steps", tuple(self.steps))
        _check_count(len(self.steps))
        if len({step.id for step in self.steps}) < len(self.steps):
            raise Refusal("Two steps have the same id.")
        # A lesson that fits can always be set.
        if links.size(self._content()) > MAX_LINK:
            raise Refusal("That is too much text for one lesson. Shorten it, or split it in two.")

    @property
    def heading(self) -> str:
        return self._shown_title or say("own.untitled")

    @property
    def _shown_title(self) -> str:
        return looked_up(self.steps[0].marked(self.title)) if self.steps else verbatim(self.title)

    def as_written(self) -> "OwnLesson":
        """A copy to edit. It is set for no class, and a plan's words stay in today's language."""
        if not (self.setting or any(step.ours for step in self.steps)):
            return self
        steps = (
            replace(it, name=looked_up(it.name), words=looked_up(it.words), ours=False)
            if it.ours
            else it
            for it in self.steps
        )
        return OwnLesson(self._shown_title, tuple(steps))

    def new_id(self) -> str:
        taken = {step.id for step in self.steps}
        highest = max((int(it) for it in taken if it.isdecimal() and len(it) < 8), default=0)
        return next(it for it in map(str, count(highest + 1)) if it not in taken)

    def for_pupils(self) -> "OwnLesson":
        if not any(step.notes for step in self.steps):
            return self
        return replace(self, steps=tuple(replace(step, notes="") for step in self.steps))

    def set_for(self, label: str) -> "OwnLesson":
        """As homework for this class. Every call makes another, with results of its own."""
        return replace(self.for_pupils(), setting=Setting.new(label))

    # Playing

    def step(self, index: int) -> Step:
        """A step that can't be made here says why, so that the rest can still be played."""
        if index not in self._made:
            self._made[index] = _playable(self.steps[index])
        return self._made[index]

    def is_ready(self, index: int) -> bool:
        return index in self._made

    @worded
    def _made(self) -> dict[int, Step]:
        return {}

    def lesson(self, index: int = 0) -> Lesson:
        """At this step. Each step is solved only when it is reached."""
        if not self.steps:
            raise Refusal("This lesson has no steps yet.")
        outline = Outline.lazy({it.id: it.marked(it.name) for it in self.steps}, self.step)
        line = self.step(index).opening()
        title = late(lambda: self.heading)
        made = Lesson(title=title, outline=outline, line=line, identity=self.identity)
        return made.on_step(index)

    def question(self, index: int) -> Question | None:
        """None unless the step asks something whose answer is known beforehand."""
        asked = self.lesson(index).question
        return asked if asked and asked.right else None

    @worded
    def questions(self) -> dict[int, Question]:
        """By the index of their steps. This is slow until `chore` is None."""
        asked = map(self.question, range(len(self.steps)))
        return {index: it for index, it in enumerate(asked) if it}

    def chore(self) -> Callable[[], None] | None:
        """Solves one more step, off the click's path."""
        index = next((at for at in range(len(self.steps)) if not self.is_ready(at)), None)
        if index is None:
            return None

        def solve() -> None:
            self.question(index)

        return solve

    @cached_property
    def fingerprint(self) -> str:
        """Changes with what each step asks and where it stands, and not with titles or notes."""
        return _digest([_asked(step) for step in self.steps])[:8]

    @cached_property
    def identity(self) -> str:
        """What a device keeps this lesson's place and stars under."""
        return self.work_key if self.setting else self.content_hash[:8]

    @cached_property
    def content_hash(self) -> str:
        """Of all that pupils see."""
        return _digest(self.for_pupils()._content())[:20]

    @property
    def work_key(self) -> str:
        """What a device keeps pupils' work under."""
        return f"{self.setting.id:012x}" if self.setting else self.fingerprint

    @property
    def tag(self) -> int:
        """What a hand-in code says that it answers."""
        return self.setting.id if self.setting else zlib.crc32(self.fingerprint.encode()) % 2**24

    # Keeping

    def to_data(self) -> dict[str, Any]:
        return self._content() | ({"set": self.setting.to_data()} if self.setting else {})

    def _content(self) -> dict[str, Any]:
        return saves.stamped(FORMAT, title=self.title, steps=[it.to_data() for it in self.steps])

    @classmethod
    def from_data(cls, data: object) -> "OwnLesson":
        with saves.reading("lesson"):
            saved = saves.check_stamp(data, FORMAT)
            if not isinstance(saved["steps"], list):
                raise TypeError
            _check_count(len(saved["steps"]))
            setting = Setting.from_data(saved["set"]) if "set" in saved else None
            return cls(saved["title"], tuple(map(_read_step, count(1), saved["steps"])), setting)

    def to_text(self) -> str:
        return saves.dumps(self.to_data())

    @classmethod
    def from_text(cls, text: str | bytes) -> "OwnLesson":
        return cls.from_data(saves.loads(text, "lesson"))

    def file(self) -> Download:
        """The teacher's copy, with the notes."""
        name = f"{self.title} {self.setting.label}" if self.setting else self.title
        stem = "".join(it if it.isalnum() else " " for it in name).lower().split()
        return Download("-".join([*stem, "lesson.json"]), self.to_text())

    def link(self) -> str:
        """The data of the pupils' link, which has no notes."""
        return links.pack(self.for_pupils().to_data())

    def address(self) -> str:
        """For a template's `link_to`."""
        return f"{NOTEBOOK}#{KEY}={self.link()}"

    @classmethod
    def from_link(cls, link: str) -> "OwnLesson":
        """From a link's data, or a whole address as it is pasted."""
        return cls.from_data(links.unpack(links.data_in(link, KEY)))


def _check_count(steps: int) -> None:
    if steps > MAX_STEPS:
        raise Refusal("A lesson can have {most} steps. Put the rest in another.", most=MAX_STEPS)


def _read_step(number: int, data: dict[str, Any]) -> OwnStep:
    try:
        with saves.reading("step"):
            return OwnStep.from_data(data)
    except DamagedSave as error:
        raise DamagedSave(
            "Step {number} of that lesson can't be read. {cause}", number=number, cause=str(error)
        ) from error


def _playable(own: OwnStep) -> Step:
    try:
        return step_of(own)
    except Refusal as refusal:
        message = say("own.unplayable", cause=str(refusal))
        return renamed(missing("", ""), name=own.id, title=own.marked(own.name), message=message)


def _asked(step: OwnStep) -> object:
    if not isinstance(step.source, StepPosition):
        return step.source
    choices = [(it.label, it.right) for it in step.choices]
    position = {**step.source.to_data(), "names": None}
    return None if step.kind is Kind.WATCH else (step.kind, position, step.spot, choices)


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()
