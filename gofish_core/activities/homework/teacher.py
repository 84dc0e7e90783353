"""The teacher's page: set a lesson for a class, paste the codes, and see who understood."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from ...engine import Refusal, saves
from ...locale.direction import joined
from ...render.narration import say
from ...render.templating import render
from ..activity import Activity, Child, Download, one_of, overrides_child, uploaded
from ..audience import Audience
from ..lessons.lesson import Lesson
from ..own_lesson.own_lesson import KEY as PUPILS_KEY
from ..own_lesson.own_lesson import OwnLesson
from ..own_lesson.page import EMPTY
from ..own_lesson.setting import MAX_CLASS
from ..sheets.addresses import worksheet_link
from . import marking
from .addresses import KEY, TO_SET
from .codes import PREFIX, HandIn
from .collection import Collection, HomeworkSet
from .filing import Fate, Filed, Receipt
from .pasted import Found, codes_in
from .results import Results
from .results_file import results_file

MAX_PASTE = 500_000  # characters
MOST_NAMED = 3  # of the pupils whose codes wait for a lesson
PANELS = "", "delete", "row"


def hand_ins() -> "HandIns":
    """The page that turns pupils' hand-in codes into a grid."""
    return HandIns()


@dataclass(frozen=True, kw_only=True, repr=False)
class HandIns(Activity):
    """Its bookmark is only the lesson. Names and results are private."""

    own: OwnLesson | None = None  # with none, every set is listed
    setting: bool = False  # it asks which class to set `own` for
    collection: Collection = field(default_factory=Collection)
    receipts: tuple[Receipt, ...] = ()  # of the latest batch
    batches: int = 0
    projected: Lesson | None = None  # drawn only by a presenter, which draws nothing else
    only: str = ""  # the class whose sets are listed
    panel: str = ""
    removing: HomeworkSet | None = None  # until that is confirmed
    news: str = ""

    def __repr__(self) -> str:
        return "<Hand-ins>"

    @property
    def key(self) -> str:
        return KEY

    @cached_property
    def rows(self) -> list[Filed]:
        return self.collection.rows(self.own.tag) if self.own and not self.setting else []

    @property
    def listed(self) -> list[HomeworkSet]:
        sets = self.collection.sets
        its = [it for it in sets if it.setting and it.setting.label == self.only]
        return [it for it in sets if not it.lesson_key] + its if its else sets

    @property
    def results(self) -> Results:
        return marking.results(self._lesson, [it.work for it in self.rows])

    @property
    def _lesson(self) -> OwnLesson:
        if not self.own:
            raise Refusal.as_is(say("hand_ins.no_lesson"))
        return self.own

    def children(self) -> Iterator[Child]:
        if self.projected:
            yield Child(self.projected, lambda state: replace(self, projected=state))

    def _holding(self, collection: Collection, news: str = "") -> Self:
        return replace(self, collection=collection, news=news, receipts=(), panel="", removing=None)

    def _marking(self, own: OwnLesson | None) -> Self:
        """A set with no hand-ins isn't kept for being shown, or another tab would undo Remove."""
        collection = self.collection
        if own and collection.count(own.tag):
            collection = collection.knowing(own)
        own = own and own.for_pupils()
        return replace(self._holding(collection), own=own, setting=False, projected=None)

    def _opening(self, own: OwnLesson) -> Self:
        collection = self.collection.knowing(own) if own.setting else self.collection
        return self._holding(collection)._marking(own)

    def _adding(self, codes: list[Found]) -> Self:
        """From the list, codes that are all for one set open it."""
        collection, receipts = self.collection.adding(codes)
        tags = {it.what.lesson for it in codes if isinstance(it.what, HandIn)}
        own = self.own
        if not own and len(tags) == 1 and tags <= collection.known.keys():
            own = collection.lesson(*tags)
        page = self._holding(collection)._marking(own)
        return replace(page, receipts=tuple(receipts), batches=self.batches + 1)

    # Setting

    def on_set_again(self) -> Self:
        return replace(self._marking(None), own=replace(self._lesson, setting=None), setting=True)

    def on_set(self, form: dict[str, str]) -> Self:
        typed = " ".join(form.get("label", "").split())
        classes = {it.casefold(): it for it in self.collection.classes}
        return self.on_set_for(classes.get(typed.casefold(), typed))

    def on_set_for(self, label: str) -> Self:
        """A second press arrives after the first has closed the form."""
        return self._opening(self._lesson.set_for(label)) if self.setting else self

    def on_pupils_file(self) -> Download:
        return self._lesson.file()

    # The list

    def on_all_sets(self) -> Self:
        return self._marking(None)

    def on_only(self, value: str) -> Self:
        return replace(self, only=value)

    def on_open_set(self, tag: int) -> Self:
        return self._marking(self.collection.lesson(one_of(tag, self.collection.known, "homework")))

    def on_open_link(self, form: dict[str, str]) -> Self:
        if not (pasted := form.get("link", "").strip()):
            raise Refusal.as_is(say("hand_ins.no_link"))
        try:
            return self._opening(OwnLesson.from_link(pasted))
        except Refusal:
            if any(isinstance(it.what, HandIn) for it in codes_in(pasted[:MAX_PASTE])):
                raise Refusal.as_is(say("hand_ins.code_for_link")) from None
            raise

    def on_open_file(self, value: str) -> Self:
        return self._opening(OwnLesson.from_text(uploaded(value)))

    # One set

    def on_add(self, form: dict[str, str]) -> Self:
        pasted = form.get("codes", "")
        if len(pasted) > MAX_PASTE:
            raise Refusal.as_is(say("hand_ins.too_long", most=MAX_PASTE))
        if not (codes := codes_in(pasted)):
            raise Refusal.as_is(say("hand_ins.no_code", prefix=PREFIX))
        return self._adding(codes)

    def on_project(self, index: int) -> Self:
        steps = list(self._lesson.questions)
        step = steps[one_of(index, range(len(steps)), "question")]
        return replace(self, projected=self._lesson.lesson(step))

    def after_presenting(self) -> Self:
        return replace(self, projected=None)

    def on_download(self) -> Download:
        own = self._lesson
        return results_file(self.results, own.heading, own.setting.label if own.setting else "")

    # Removing

    @overrides_child
    def on_panel(self, name: str) -> Self:
        return replace(self, panel=one_of(name, PANELS, "panel"), removing=None)

    def on_remove_row(self, form: dict[str, str]) -> Self:
        row = next((it for it in self.rows if form.get("row") in it.keys), None)
        if not row:
            return self
        news = say("hand_ins.row_removed", name=row.work.name)
        return self._holding(self.collection.without(row.keys), news)

    def on_ask_remove(self, tag: int) -> Self:
        sets = {it.tag: it for it in self.collection.sets}
        return replace(self, removing=sets[one_of(tag, sets, "homework")])

    def on_remove_set(self) -> Self:
        if not self.removing:
            return self
        news = say("hand_ins.set_removed", homework=marking.called(self.removing))
        return self._holding(self.collection.without_set(self.removing.tag), news)

    def on_delete(self) -> Self:
        emptied = self._holding(self.collection.without_names(), say("hand_ins.deleted"))
        return replace(emptied, batches=self.batches + 1)

    # Drawing

    def audience(self) -> Audience:
        return self.projected.audience() if self.projected else Audience()

    def chore(self) -> Callable[[], None] | None:
        if self.projected and (chore := self.projected.chore()):
            return chore
        return self.own.chore() if self.own and not self.setting else None

    def html(self) -> str:
        own, keys = self.own, {it.work: it.keys[0] for it in self.rows}
        is_ready = own and keys and not own.chore()
        misfits = [it.name for it in keys if own and is_ready and not marking.fits(own, it)]
        new = (it.found.what for it in self.receipts if it.fate in (Fate.ADDED, Fate.NAMESAKE))
        pasted = (it.found.what for it in self.receipts)
        pasted_for = {it.lesson for it in pasted if isinstance(it, HandIn)}
        others = pasted_for - {own.tag} if own else set()
        removable = marking.named(list(keys)) if self.panel == "row" else []
        return render(
            "homework/teacher",
            page=self,
            here=len(keys),
            added=sum(isinstance(it, HandIn) and bool(own and it.lesson == own.tag) for it in new),
            remarks=list(marking.remarks(self.receipts, self.collection, own.tag if own else None)),
            pasted_for=pasted_for,
            elsewhere=[it for it in self.collection.sets if it.tag in others and it.lesson_key],
            misfits=joined(", ", misfits),
            results=is_ready and self.results,
            removable=[(keys[work], name) for name, work in removable],
            classes=self.collection.classes,
            title_of=marking.title_of,
            called=marking.called,
            some_names=self._some_names,
            on_paper=own and worksheet_link(own),
            pupils_page=PUPILS_KEY,
            max_class=MAX_CLASS,
            max_bytes=saves.MAX_BYTES,
            say=say,
        )

    def _some_names(self, tag: int) -> str:
        more = ["…"] if self.collection.count(tag) > MOST_NAMED else []
        return joined(", ", self.collection.some_names(tag, MOST_NAMED) + more)

    # Keeping

    def bookmark(self) -> dict[str, Any]:
        # A reload in front of the class must come back to the question, and not to the names.
        shown = {"shown": self.projected.bookmark()} if self.projected else {}
        return self.shared() | shown

    def shared(self) -> dict[str, Any]:
        if not self.own:
            return saves.stamped(EMPTY)
        return self.own.to_data() | ({TO_SET: True} if self.setting else {})

    def resume(self, data: object) -> Self:
        if data == saves.stamped(EMPTY):
            return self._marking(None)
        own = OwnLesson.from_data(data)
        assert isinstance(data, dict)
        if data.get(TO_SET):
            return replace(self, own=own).on_set_again()
        projected = own.lesson().resume(data["shown"]) if "shown" in data else None
        return replace(self._marking(own), projected=projected)

    def opened(self, link: str) -> Self:
        """A pupil's link holds a code."""
        if not link.upper().startswith(PREFIX):
            return super().opened(link)
        return self._marking(None)._adding(codes_in(link))

    def private(self) -> Mapping[str, str]:
        return self.collection.records

    def recall(self, records: Mapping[str, str]) -> Self:
        return self._holding(Collection.recalled(records))
