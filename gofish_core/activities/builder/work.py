"""All that a teacher has built: a record for each lesson, and one for their order."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from ...engine import Refusal, saves
from ...render.narration import say
from ..own_lesson.own_lesson import OwnLesson
from .draft import Draft
from .step_form import StepForm

ORDER, ORDER_FORMAT = "order", "gofish-draft-order"
RELEASED_FORMAT = "gofish-drafts"
MAX_LESSONS = 500


@dataclass(frozen=True)
class Work:
    drafts: tuple[Draft, ...] = ()  # the last to be opened or changed comes first
    key: str = ""  # of the draft that is open. A blank lesson has none.
    lesson: OwnLesson = field(default_factory=OwnLesson)
    form: StepForm | None = None
    # As they were read. A backup may have brought a second, which goes at the next change.
    orders: Mapping[str, str] = field(default_factory=dict, compare=False)

    @property
    def others(self) -> tuple[Draft, ...]:
        return tuple(it for it in self.drafts if it.key != self.key)

    def with_lesson(self, lesson: OwnLesson) -> Self:
        return self._edited(lesson, self.form)

    def with_form(self, form: StepForm | None) -> Self:
        return self._edited(self.lesson, form)

    def _edited(self, lesson: OwnLesson, form: StepForm | None) -> Self:
        if (lesson, form) == (self.lesson, self.form):
            return self
        if lesson == OwnLesson() and not form:
            return type(self)(self.others)
        draft = Draft.of(lesson.to_data(), form.to_data() if form else None)
        # Typing may pass through the very words of another lesson, and must leave that one be.
        while any(it.key == draft.key for it in self.others):
            draft = draft._replace(key=f"{draft.key}+")
        return type(self)((draft, *self.others), draft.key, lesson, form)

    def opening(self, lesson: OwnLesson) -> Self:
        """No lesson is ever dropped to make room."""
        lesson = lesson.as_written()
        if lesson == self.lesson:
            return self
        new = Draft.of(lesson.to_data())
        if same := next((it for it in self.drafts if it.text == new.text), None):
            return self.reopening(same)
        if len(self.drafts) >= MAX_LESSONS:
            raise Refusal.as_is(say("builder.no_room", most=MAX_LESSONS))
        return type(self)(self.drafts).with_lesson(lesson)

    def reopening(self, draft: Draft) -> Self:
        rest = (it for it in self.drafts if it != draft)
        return type(self)((draft, *rest), draft.key, *draft.unpacked())

    def without(self, draft: Draft) -> Self:
        return replace(self, drafts=tuple(it for it in self.drafts if it != draft), orders={})

    def at(self, key: object) -> Self:
        """With that draft open if it is still there, and no record changed. "" is a blank one."""
        if key == "":
            return replace(self, key="", lesson=OwnLesson(), form=None)
        if key != self.key and (draft := next((it for it in self.drafts if it.key == key), None)):
            with suppress(Refusal):  # It stays in the list, where opening it gives the cause.
                lesson, form = draft.unpacked()
                return replace(self, key=draft.key, lesson=lesson, form=form)
        return self

    @cached_property
    def records(self) -> dict[str, str]:
        lessons = {it.key: it.text for it in self.drafts}
        if self.orders or not lessons:
            return {**lessons, **self.orders}
        return {**lessons, ORDER: saves.dumps(saves.stamped(ORDER_FORMAT, keys=list(lessons)))}

    @classmethod
    def read(cls, records: Mapping[str, str]) -> Self:
        drafts, orders, keys = {}, {}, []
        for key, text in sorted(records.items()):
            with suppress(Refusal):
                if key.startswith(ORDER):
                    keys += _read_order(text)
                    orders[key] = text
                else:
                    drafts[key] = Draft.read(key, text)
        if "" in records:
            released = {it.key: it for it in _read_released(records[""])}
            drafts, keys = released | drafts, [*keys, *released]
        ordered = tuple(drafts[it] for it in dict.fromkeys([*keys, *drafts]) if it in drafts)
        return cls(ordered, orders=orders).at(ordered[0].key if ordered else "")


def _read_order(text: str) -> list[str]:
    with saves.reading("draft"):
        return list(map(str, saves.check_stamp(saves.loads(text, "draft"), ORDER_FORMAT)["keys"]))


def _read_released(text: str) -> list[Draft]:
    """The first release kept every lesson in one text, with the open one first."""
    with saves.reading("draft"):
        saved = saves.check_stamp(saves.loads(text, "draft"), RELEASED_FORMAT)
        lesson, form = saved["lesson"], saved["form"]
        first = [Draft.of(lesson, form)] if form or lesson["title"] or lesson["steps"] else []
        return [*first, *(Draft.of(saves.loads(it, "lesson")) for _, _, it in saved["others"])]
