"""My lesson: the list of steps, the form for one of them, or a preview."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...engine import Refusal, saves
from ...engine.typed_words import bare
from ...locale import language
from ...locale.direction import verbatim
from ...render.scene import Scene
from ...render.templating import render
from ..activity import Activity, Child, Download, one_of, uploaded
from ..audience import Audience
from ..desk.desk import DEMONSTRATE, SET_UP
from ..homework.addresses import hand_ins_link, setting_link
from ..lessons.lesson import Lesson
from ..library.shipped import shipped
from ..notes.window import notes_button
from ..own_lesson.own_lesson import OwnLesson
from ..own_lesson.own_step import OwnStep, Shipped
from ..questions.question import Question
from .addresses import FORMAT
from .draft import Draft
from .sketch import Sketch, sketch
from .step_form import StepForm
from .step_page import say, step_page
from .work import Work

UNDOS = 50
FEW = 5  # lessons, which need no search
MAX_SEARCH = 100  # characters
PANELS = "", "course", "lessons"


@dataclass(frozen=True, kw_only=True, repr=False)
class Builder(Activity):
    """The work is private to the browser. No address holds it, so no link can replace it."""

    moves = Lesson.moves

    work: Work = field(default_factory=Work)
    earlier: tuple[Work, ...] = ()  # for Undo, the latest last
    playing: Lesson | None = None
    printing: Activity | None = None  # here, since a link to its key would hold the notes
    panel: str = ""
    search: str = ""  # among the other lessons
    group: int = 0  # of the course's steps
    news: str = ""  # what the last press did
    problem: str = ""  # why it did nothing
    drawn: dict[str, dict[OwnStep, Sketch]] = field(default_factory=dict, compare=False)

    def __repr__(self) -> str:
        return "<Lesson builder>"

    @property
    def key(self) -> str:
        return "builder"

    @property
    def own(self) -> OwnLesson:
        return self.work.lesson

    @property
    def sketches(self) -> dict[OwnStep, Sketch]:
        return self.drawn.setdefault(language(), {})

    @property
    def position(self) -> object:
        return self.playing and self.playing.position

    @property
    def question(self) -> Question | None:
        return self.playing.question if self.playing else None

    @property
    def is_previewing(self) -> bool:
        return bool(self.playing or self.printing)

    def answers(self, name: str) -> bool:
        return name == "stop_preview" if self.is_previewing else super().answers(name)

    def children(self) -> Iterator[Child]:
        if self.playing:
            yield Child(self.playing, lambda state: replace(self, playing=state))
        if self.printing:
            yield Child(self.printing, lambda state: replace(self, printing=state))

    def _holding(self, work: Work) -> Self:
        return replace(self.on_stop_preview(), work=work, news="", problem="")

    def _changed(self, work: Work, news: str = "") -> Self:
        """So that Undo goes back."""
        earlier = (*self.earlier, self.work)[-UNDOS:]
        return replace(self._holding(work), earlier=earlier, news=news)

    def _with_steps(self, steps: Sequence[OwnStep], news: str) -> Self:
        return self._changed(self.work.with_lesson(replace(self.own, steps=tuple(steps))), news)

    def _index(self, step: str) -> int:
        ids = [it.id for it in self.own.steps]
        return ids.index(one_of(step, ids, "step"))

    def on_undo(self) -> Self:
        if not self.earlier:
            return self
        return replace(self._holding(self.earlier[-1]), earlier=self.earlier[:-1])

    def on_panel(self, name: str) -> Self:
        return replace(self, panel=one_of(name, PANELS, "panel"), problem="", search="")

    # The list

    def on_title(self, form: dict[str, str]) -> Self:
        work = self.work.with_lesson(replace(self.own, title=form.get("title", "")))
        before = self.earlier[-1] if self.earlier else None
        typing_on = before and (before.lesson.steps, before.others) == (
            work.lesson.steps,
            work.others,
        )
        return self._holding(work) if typing_on else self._changed(work)

    def on_move_step(self, step: str, by: int) -> Self:
        steps, at = list(self.own.steps), self._index(step)
        if at + by not in range(len(steps)):
            return self
        steps.insert(at + by, steps.pop(at))
        return self._with_steps(steps, say("moved", old=at + 1, new=at + by + 1))

    def on_remove_step(self, step: str) -> Self:
        news = say("removed", number=self._index(step) + 1)
        return self._with_steps([it for it in self.own.steps if it.id != step], news)

    def on_group(self, value: str) -> Self:
        groups = map(str, range(len(shipped().groups)))
        return replace(self, group=int(one_of(value, groups, "lesson")))

    def on_add_shipped(self, notebook: str, name: str) -> Self:
        if not shipped().item(notebook, name):
            raise Refusal("There is no such step.")
        steps = [*self.own.steps, OwnStep(self.own.new_id(), Shipped(notebook, name))]
        return self._with_steps(steps, say("saved", number=len(steps)))

    def on_preview(self, step: str) -> Self:
        return replace(self, playing=self.own.lesson(self._index(step)), panel="", news="")

    def on_start_lesson(self) -> Self:
        return replace(self, playing=self.own.lesson(), panel="", news="")

    def on_worksheet(self) -> Self:
        from ..sheets.page import lesson_sheets  # The desk opens without it.

        return replace(self, printing=lesson_sheets(self.own), panel="", news="")

    def on_stop_preview(self) -> Self:
        return replace(self, playing=None, printing=None)

    # One step

    def writing(self, form: StepForm) -> Self:
        left = self.on_leave_step()
        return replace(left._holding(left.work.with_form(form)), panel="")

    def on_edit_step(self, step: str) -> Self:
        return self.writing(StepForm.of(self.own.steps[self._index(step)]))

    def on_leave_step(self) -> Self:
        form, work = self.work.form, self.work.with_form(None)
        if form and form.has_typing and form not in map(StepForm.of, self.own.steps):
            return self._changed(work, say("not_saved"))
        return self._holding(work)

    def on_write_step(self, form: dict[str, str]) -> Self:
        """Keep what was typed, then save it if that was the button."""
        if not self.work.form:
            return self
        written = self.work.form.typed(form)
        typed = self._holding(self.work.with_form(written))
        if "save" not in form:
            return typed
        at, steps = self._place_of(written), self.own.steps
        try:
            steps = (*steps[:at], written.step(self.own.new_id()), *steps[at + 1 :])
            closed = self._holding(self.work.with_form(None))
            return closed._with_steps(steps, say("saved", number=at + 1))
        except Refusal as refusal:
            return replace(typed, problem=str(refusal))

    def _place_of(self, form: StepForm) -> int:
        steps = self.own.steps
        return next((at for at, it in enumerate(steps) if it.id == form.id), len(steps))

    # Whole lessons

    def _opening(self, read: Callable[[], Work]) -> Self:
        try:
            return self._opened(read())
        except Refusal as refusal:
            return replace(self, problem=str(refusal))

    def _opened(self, work: Work) -> Self:
        news = say("set_aside") if self.own.steps and work.lesson != self.own else ""
        return replace(self._changed(work, news), panel="")

    def on_new_lesson(self) -> Self:
        return self._opening(lambda: self.work.opening(OwnLesson()))

    def on_open_file(self, value: str) -> Self:
        content = uploaded(value)
        if b'"nbformat":' in content:  # In a lesson's own words, those quotes would be escaped.
            return replace(self, problem=say("is_notebook"))
        return self._opening(lambda: self.work.opening(OwnLesson.from_text(content)))

    def on_open_link(self, form: dict[str, str]) -> Self:
        if not (link := form.get("link", "").strip()):
            return replace(self, problem=say("no_link"))
        return self._opening(lambda: self.work.opening(OwnLesson.from_link(link)))

    def on_search(self, form: dict[str, str]) -> Self:
        return replace(self, search=form.get("search", "")[:MAX_SEARCH])

    def _found(self) -> list[Draft]:
        """Those that have every word of the search. Whole words come first: 4 before 40."""
        if not (words := bare(self.search).split()):
            return list(self.work.others)
        texts = {it: bare(f"{it.title} {it.about}") for it in self.work.others}
        found = [it for it, text in texts.items() if all(word in text for word in words)]
        return sorted(found, key=lambda it: len(set(words) - set(texts[it].split())))

    def _other(self, key: str) -> Draft:
        others = {it.key: it for it in self.work.others}
        return others[one_of(key, others, "lesson")]

    def on_open_other(self, key: str) -> Self:
        return self._opening(lambda: self.work.reopening(self._other(key)))

    def on_delete_other(self, key: str) -> Self:
        gone = self._other(key)
        news = say("deleted", title=_heading(gone))
        return replace(self._changed(self.work.without(gone), news), panel="")

    def on_download(self) -> Download:
        return self.own.file()

    def on_export(self) -> Download:
        from ..export.notebook_file import notebook_file  # The desk opens without it.

        return notebook_file(self.own)

    # Drawing

    def scene(self) -> Scene | None:
        return self.playing.scene() if self.playing else None

    def audience(self) -> Audience:
        return self.playing.audience() if self.playing else Audience()

    def chore(self) -> Callable[[], None] | None:
        if shown := self.playing or self.printing:
            return shown.chore()
        undrawn = [it for it in self.own.steps if it not in self.sketches][:5]
        if self.work.form or not undrawn:
            return None
        return lambda: self.sketches.update({it: sketch(it) for it in undrawn})

    def html(self) -> str:
        if self.playing:
            return self.playing.html()
        if self.printing:
            return render("builder/printing", sheets=self.printing.html())
        if form := self.work.form:
            return step_page(form, self._place_of(form) + 1, self.problem)
        own = self.own
        return render(
            "builder/list",
            builder=self,
            own=own,
            say=say,
            verbatim=verbatim,
            rows=[(it, self.sketches.get(it, Sketch()), _kind_of(it)) for it in own.steps],
            others=[(it, _heading(it)) for it in self._found()] if self.panel == "lessons" else (),
            offers_search=len(self.work.others) > FEW,
            max_search=MAX_SEARCH,
            groups=shipped().groups if self.panel == "course" else (),
            added={it.source for it in own.steps if isinstance(it.source, Shipped)},
            addresses=_addresses(own) if own.steps else {},
            notes_button=notes_button(own) if any(it.notes for it in own.steps) else "",
            sources=[(DEMONSTRATE, "from_demonstrate"), (SET_UP, "from_set_up")],
            max_bytes=saves.MAX_BYTES,
        )

    # Keeping

    def private(self) -> Mapping[str, str]:
        return self.work.records

    def recall(self, records: Mapping[str, str]) -> Self:
        if records == self.work.records:
            return self
        return replace(self._holding(Work.read(records)), earlier=())

    def bookmark(self) -> dict[str, Any]:
        place = self.playing and {"of": self.own.fingerprint, **self.playing.bookmark()}
        # So that each tab stays on its own lesson.
        draft = {"draft": self.work.key} if self.work.drafts else {}
        return saves.stamped(FORMAT, playing=place, **draft)

    def shared(self) -> dict[str, Any]:
        return saves.stamped(FORMAT, playing=None)

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            if saved.get("opens"):
                own = OwnLesson.from_data(saved["opens"])
                return self._opened(self.work.opening(own))
            page = replace(self.on_stop_preview(), work=self.work.at(saved.get("draft")))
            place = saved["playing"]
            if not place or place["of"] != page.own.fingerprint:
                return page
            return replace(page, playing=page.own.lesson().resume(place))


def _heading(draft: Draft) -> str:
    return verbatim(draft.title) or OwnLesson().heading


def _kind_of(step: OwnStep) -> str:
    return say("kind_shipped" if isinstance(step.source, Shipped) else f"kind_{step.kind}")


def _addresses(own: OwnLesson) -> dict[str, str]:
    return {"setting": setting_link(own), "hand_ins": hand_ins_link()}
