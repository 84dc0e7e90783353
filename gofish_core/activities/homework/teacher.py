"""The teacher's page: paste the codes, and see who understood."""

from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...engine import Refusal, saves
from ...locale.direction import joined
from ...render.narration import say
from ...render.templating import render
from ..activity import Activity, Child, Download, one_of
from ..audience import Audience
from ..lessons.lesson import Lesson
from ..own_lesson.own_lesson import OwnLesson
from ..own_lesson.page import EMPTY
from . import marking
from .addresses import KEY
from .codes import PREFIX, HandIn
from .collection import Collection, Fate, Receipt
from .pasted import Found, codes_in
from .results import Results
from .results_file import results_file
from .solving import solving

MAX_PASTE = 500_000  # characters


def hand_ins() -> "HandIns":
    """The page that turns pupils' hand-in codes into a grid."""
    return HandIns()


@dataclass(frozen=True, kw_only=True, repr=False)
class HandIns(Activity):
    """Its bookmark is only the lesson. Names and results are private."""

    own: OwnLesson | None = None
    collection: Collection = field(default_factory=Collection)
    receipts: tuple[Receipt, ...] = ()  # of the latest batch
    batches: int = 0
    projected: Lesson | None = None  # drawn only by a presenter, which draws nothing else
    deleting: bool = False

    def __repr__(self) -> str:
        return "<Hand-ins>"

    @property
    def key(self) -> str:
        return KEY

    @property
    def results(self) -> Results:
        if not self.own:
            raise Refusal(say("hand_ins.no_lesson"))
        fitting = [it for it in self.collection.of(self.own) if marking.fits(self.own, it)]
        return marking.results(self.own, fitting)

    def children(self) -> Iterator[Child]:
        if self.projected:
            yield Child(self.projected, lambda state: replace(self, projected=state))

    def _marking(self, own: OwnLesson | None) -> Self:
        collection = self.collection.knowing(own)
        own = own and own.for_pupils()
        return replace(self, own=own, collection=collection, receipts=(), projected=None)

    def _adding(self, codes: list[Found]) -> Self:
        collection, receipts = self.collection.adding(codes, self.own)
        batches = self.batches + 1
        return replace(self, collection=collection, receipts=tuple(receipts), batches=batches)

    def on_open_link(self, form: dict[str, str]) -> Self:
        if not (pasted := form.get("link", "").strip()):
            raise Refusal(say("hand_ins.no_link"))
        try:
            return self._marking(OwnLesson.from_link(pasted))
        except Refusal:
            if any(isinstance(it.what, HandIn) for it in codes_in(pasted[:MAX_PASTE])):
                raise Refusal(say("hand_ins.code_for_link")) from None
            raise

    def on_open_file(self, value: str) -> Self:
        with saves.reading("file"):
            content = b64decode(value)
        return self._marking(OwnLesson.from_text(content))

    def on_other_lesson(self) -> Self:
        return self._marking(None)

    def on_add(self, form: dict[str, str]) -> Self:
        pasted = form.get("codes", "")
        if len(pasted) > MAX_PASTE:
            raise Refusal(say("hand_ins.too_long", most=MAX_PASTE))
        if not (codes := codes_in(pasted)):
            raise Refusal(say("hand_ins.no_code", prefix=PREFIX))
        return self._adding(codes)

    def on_project(self, index: int) -> Self:
        one_of(index, range(len(self.results.columns)), "question")
        assert self.own
        return replace(self, projected=self.own.lesson(self.own.questions[index].step))

    def after_presenting(self) -> Self:
        return replace(self, projected=None)

    def on_download(self) -> Download:
        results = self.results
        assert self.own
        label = self.own.setting.label if self.own.setting else ""
        return results_file(results, self.own.heading, label)

    def on_panel(self, name: str) -> Self:
        return replace(self, deleting=name == "delete")

    def on_delete(self) -> Self:
        return type(self)(own=self.own, batches=self.batches + 1)

    def audience(self) -> Audience:
        return self.projected.audience() if self.projected else Audience()

    def chore(self) -> Callable[[], None] | None:
        if self.projected and (chore := self.projected.chore()):
            return chore
        return solving(self.own) if self.own else None

    def html(self) -> str:
        own = self.own
        here = self.collection.of(own) if own else []
        is_ready = own and here and not solving(own)
        misfits = [it.name for it in here if own and is_ready and not marking.fits(own, it)]
        return render(
            "homework/teacher",
            page=self,
            here=len(here),
            elsewhere=len(self.collection.hand_ins) - len(here),
            added=sum(it.fate in (Fate.ADDED, Fate.NAMESAKE) for it in self.receipts),
            remarks=list(marking.remarks(self.receipts)),
            misfits=joined(", ", misfits),
            results=is_ready and self.results,
            max_bytes=saves.MAX_BYTES,
            say=say,
        )

    def bookmark(self) -> dict[str, Any]:
        # A reload in front of the class must come back to the question, and not to the names.
        shown = {"shown": self.projected.bookmark()} if self.projected else {}
        return self.shared() | shown

    def shared(self) -> dict[str, Any]:
        return self.own.to_data() if self.own else saves.stamped(EMPTY)

    def resume(self, data: object) -> Self:
        if data == saves.stamped(EMPTY):
            return self._marking(None)
        own = OwnLesson.from_data(data)
        assert isinstance(data, dict)
        projected = own.lesson().resume(data["shown"]) if "shown" in data else None
        return replace(self._marking(own), projected=projected)

    def opened(self, link: str) -> Self:
        """A pupil's link holds a code."""
        if not link.upper().startswith(PREFIX):
            return super().opened(link)
        codes = codes_in(link)
        tags = (it.what.lesson for it in codes if isinstance(it.what, HandIn))
        known = next(filter(None, map(self.collection.lessons.get, tags)), None)
        return self._marking(OwnLesson.from_link(known) if known else None)._adding(codes)

    def private(self) -> Mapping[str, str]:
        return {"all": self.collection.text} if self.collection.text else {}

    def recall(self, records: Mapping[str, str]) -> Self:
        private = records.get("all") or records.get("", "")
        return replace(self, collection=Collection.from_text(private), receipts=())
