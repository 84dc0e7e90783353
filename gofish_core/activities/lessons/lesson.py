"""A lesson: its page, its slides and its bookmark."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from markupsafe import Markup

from ...engine import Game, ImpossibleGame, saves
from ...locale.direction import authored
from ...locale.notebooks import looked_up
from ...render.inspector import changed_html
from ...render.scene import Scene
from ...render.templating import render
from ..activity import Progress
from ..audience import Audience
from ..board.knowledge import panel_html
from ..board.timeline import Timeline, played_from
from ..presentable import Presentable
from ..slide import Paper, Slide, Source
from .class_trials import Entries, Entry, Measured, checked, typed_entries
from .clues import Clues
from .outline import Outline
from .step import Step, steps_in
from .walkthrough import Walkthrough
from .written import way_on

FORMAT = "gofish-lesson"


def lesson(
    title: str,
    *steps: Step | Sequence[Step],
    tricky: Step | Sequence[Step] = (),
    numbered: Sequence[Step] = (),
    then: tuple[str, str] | str | None = None,
) -> "Lesson":
    """A lesson at its first step. `then` is the label and notebook of what comes next.

    `tricky` steps are offered at the end. `numbered` is the order that the steps had when links
    were made that hold only a number.
    """
    if not isinstance(title, str):
        raise ImpossibleGame.as_is("A lesson takes its title first, and then its steps.")
    outline = Outline.of(steps_in(steps), steps_in([tricky]), steps_in([numbered]))
    opening = outline.steps[0].opening()
    return Lesson(title=title, outline=outline, then=way_on(then), line=opening).on_step(0)


@dataclass(frozen=True, kw_only=True, repr=False)
class Lesson(Presentable, Walkthrough):
    trials: Mapping[int, Entries] = field(default_factory=dict, hash=False)  # a class's, by step

    def __repr__(self) -> str:
        return f"<Lesson “{self.title}”: {len(self.steps)} steps>"

    def html(self) -> str:
        frame = self.frame() | {"earliest": min(self.line.shown, self._script.shown)}
        if proof := self.proof:
            frame["table"] = proof.html(self.narrator)
        elif self.step.staged:
            frame["table"] = self._stage()
        return render(
            "lessons/lesson",
            **frame,
            lesson=self,
            card=self.cue(),
            clues=self.clues,
            starred=self.starred,
            changed=self._changed(),
            can_back=any((self.index, self.beat, self.moved, self.uncovered, self.finished)),
            can_next=not self.finished,
            urge_next=not (self.step.has_task(self) or self.finished or self.verdict is False),
        )

    def _changed(self) -> str:
        """The inspector in one line, for a screen with no room for it."""
        if self.step.staged or not self.inspector.open:
            return ""
        before = self.sight_at(max(self.line.shown - 1, 0)) if self._under_way else None
        return changed_html(self.sight, before, self.narrator)

    def progress(self) -> Progress:
        return Progress(self.index + 1, 1, len(self.steps))

    def at_step(self, step: int) -> Self:
        return self.on_step(step - 1)

    def scene(self) -> Scene | None:  # type: ignore[override]  # other boards always have a table
        step = self.step
        return Scene(self.sight, self.narrator, looked_up(step.text)) if step.has_table else None

    # A class's own trials

    @property
    def _entries(self) -> Entries | None:
        """None while they are put away."""
        if not isinstance(self.step, Measured):
            return None
        return self.trials.get(self.index, () if self.step.class_trials else None)

    @property
    def takes_trials(self) -> bool:
        return self._entries is not None

    def _stage(self) -> Markup:
        if isinstance(self.step, Measured) and self._entries is not None:
            return self.step.beside_trials(self, self._entries)
        return self.step.stage(self)

    def form(self) -> str:
        if not isinstance(self.step, Measured) or self.finished or self.counted:
            return ""
        may_close = not self.step.class_trials
        return render("lessons/trials_form", entries=self._entries, may_close=may_close)

    def on_trials(self, form: dict[str, str]) -> Self:
        trials, then = dict(self.trials), form.get("then", "add")
        entries = trials.pop(self.index, ())
        if then == "add":
            trials[self.index] = checked(entries + typed_entries(form.get("typed", "")))
        elif then == "open":
            trials[self.index] = entries
        elif entries:
            trials[self.index] = entries[:-1]
        return replace(self, trials=trials)

    # Presenting

    def slide(self) -> Slide:
        """The wall has no closing page, so a finished lesson shows its last step."""
        return replace(self, finished=False)._slide()

    def _slide(self) -> Slide:
        step = self.step
        shown = replace(self.seen_as(step.seen_by), watched=True)
        cue, asked = shown.cue(), shown.question
        table = shown._stage() if step.staged else shown.still_table()
        # Paper prints the hands and moves itself, and they are all that `Clues` draws.
        diagram = table if step.staged and not isinstance(step.picture, Clues) else ""
        grid = ""
        if shown._grid_on_show or (step.tab == "Knowledge" and not shown.veiled):
            grid = panel_html(shown.thinker, shown.narrator, self.inspector.focus, ())
        usual = Slide(
            title=authored(looked_up(step.title or self.title)),
            key=str(self.outline.reference(self.index)),
            number=self.index + 1,
            total=len(self.steps),
            table=table,
            grid=grid,
            lead=cue.text,
            narration=cue.narration,
            reply=cue.reply,
            moves=list(enumerate(shown.clues, 1)),
            question=asked,
            source=self._source(),
            reworded=asked is not None and asked.text != looked_up(step.text),
            playing_out=shown.moved and not step.takes_moves,
            running=cue.running,
            paper=Paper(diagram, needs_screen=step.quick or (step.takes_moves and not asked)),
        )
        slide, proof = step.slide(shown, usual), shown.proof
        return proof.on(slide, shown.narrator) if proof else slide

    def _source(self) -> Source:
        title, number, step = looked_up(self.title), self.index + 1, looked_up(self.step.title)
        key = "audience.titled_step" if step else "audience.step"
        name = self.narrator.say(key, title=title, number=number, step=step)
        return Source(name, (self.title, self.outline.number(self.index)), title, number)

    def audience(self) -> Audience:
        """While pupils can still vote, they see nothing of an answer that is on its way."""
        if self.finished:
            return Audience.of(self._slide())
        voting = (asked := self.question) and not asked.revealed
        shown = self.step.covered(self) if voting else self
        return Presentable.audience(shown.seen_as(self.step.seen_by))

    def next_beat(self) -> Self:
        beat = self.step.next_beat(self)
        if not beat and self.index + 1 < len(self.steps):
            beat = self._first_beat(self.index + 1)
        return self._at_beat(beat) if beat else self

    def previous_beat(self) -> Self:
        beats = list(self._beats(self.index))
        places = [beat._place_in_step for beat in beats]
        # From a place that only a learner's taps lead to, Back goes to the start of the step.
        here = places.index(self._place_in_step) if self._place_in_step in places else 1
        if here:
            return self._at_beat(beats[here - 1])
        return self._at_beat([*self._beats(self.index - 1)][-1]) if self.index else self

    def _first_beat(self, index: int) -> Self:
        """The inspector stays closed unless the step opens it."""
        return replace(self, inspector=replace(self.inspector, open=False)).on_step(index)

    def _beats(self, index: int) -> Iterator[Self]:
        step = self.steps[index]
        beat: Self | None = self._first_beat(index)
        while beat:
            yield beat
            after = step.next_beat(beat)
            if after and after.cue().running:  # A whole run counts as one beat.
                yield step.revealed(step.revisited(beat))
                return
            beat = after

    @property
    def _place_in_step(self) -> object:
        return self.line.game, self.line.shown, self.choice, self.notes, self.beat

    def _at_beat(self, beat: Self) -> Self:
        """A clicker earns no stars."""
        return replace(beat.afresh(), solved=self.solved, hinted=0, finished=False)

    # Bookmarks

    def bookmark(self) -> dict[str, Any]:
        # The script stays in the notebook, so that a teacher's edit shows on the next run.
        own = self.line.game.to_data() if self.line.game != self._script.game else None
        trials = [
            [self.outline.reference(at), [*map(list, entries)]]
            for at, entries in self.trials.items()
        ]
        return saves.stamped(
            FORMAT,
            step=self.outline.number(self.index),
            name=self.step.name,
            shown=self.line.shown,
            reached=self.line.reached,
            choice=self.choice,
            notes=list(self.notes),
            beat=self.beat,
            solved=[self.outline.reference(index) for index in sorted(self.solved)],
            finished=self.finished,
            game=own,
            **({"trials": trials} if trials else {}),
        )

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            state = self.on_step(self.outline.linked(saved.get("name"), saved["step"]))
            notes = tuple(note for note in saved.get("notes", ()) if type(note) is int)
            state = state.step.resumed(state, saved["choice"], notes)
            own = saved["game"] and Game.from_data(saved["game"])
            if own and own.rewind(0) == state.line.game.rewind(0):
                own = played_from(state.line.game, own)
                line = Timeline.at(own, saved["shown"], saved["reached"])
            elif own:
                line = state.line
            else:
                limit = state.step.first if state.unanswered else state.end
                reached = max(state.line.reached, min(saved["reached"], limit))
                line = Timeline.at(state.line.game, min(saved["shown"], limit), reached)
            solved = frozenset(
                at for at in map(self.outline.find, saved["solved"]) if at is not None
            )
            state = replace(state, line=line, solved=solved, finished=saved["finished"] is True)
            trials = {
                at: checked(tuple(Entry(int(hits), int(count)) for hits, count in entries))
                for step, entries in saved.get("trials", ())
                if (at := self.outline.find(step)) is not None
            }
            beat = saved.get("beat", 0)
            fits = type(beat) is int and 0 <= beat <= state._extra_beats
            return replace(state, trials=trials, beat=beat if fits else 0)
