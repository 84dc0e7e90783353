"""A lesson by clicker: each step is a fixed row of beats, so Back can always find the last one."""

from collections.abc import Iterator
from dataclasses import replace

from ...locale.direction import authored
from ...locale.notebooks import looked_up
from ..board.timeline import Timeline
from ..lessons.choice_steps import Choose
from ..lessons.experiment_steps import Experiment, Progress
from ..lessons.lesson import Lesson
from ..lessons.odds_steps import Sample
from ..lessons.steps import Explore
from ..lessons.task import Do
from ..slide import Slide
from .slide import Show

SAMPLES = (1, 10, 100, 1000)


def _run_on(lesson: Lesson, step: Experiment) -> Lesson | None:
    run = Progress(*lesson.notes)
    if run.running:
        return step.marked(lesson, 0)
    halted = run.shown and step.trial.results[run.shown].tally.halted
    return None if halted or step.settled(lesson) else step.revealed(lesson)


def _done_rightly(lesson: Lesson, step: Do) -> Lesson | None:
    if lesson.verdict is not None:
        return None
    win = step.win_from(lesson.line.game)
    if win is None:
        return None
    if lesson.question and lesson.line.game == step.game:
        return lesson.on_show_answer()  # at once, or the class could vote on a move it has seen
    return lesson.moved_to(Timeline.at(win, lesson.line.shown + 1))


def _next_beat(lesson: Lesson) -> Lesson | None:
    """None once the step has nothing more to show."""
    step = lesson.step
    if isinstance(step, Experiment):
        return _run_on(lesson, step)
    if lesson.unanswered:
        return step.revealed(lesson)
    if lesson.line.shown < lesson.end:
        return lesson.moved_to(lesson.line.forward())
    if isinstance(step, Do):
        return _done_rightly(lesson, step)
    if isinstance(step, Sample):
        run, dealt = lesson.notes or (0, 0)
        return next((replace(lesson, notes=(run, it)) for it in SAMPLES if it > dealt), None)
    if isinstance(step, Explore):
        labels = [label for label, game in step.games.items() if game != step.game]
        later = labels[labels.index(lesson.choice) + 1 :] if lesson.choice in labels else labels
        return step.chosen(lesson, later[0]) if later else None
    return None


def _beats(lesson: Lesson, index: int) -> Iterator[Lesson]:
    """A run is one beat, however many slices it is drawn in."""
    beat: Lesson | None = lesson.on_step(index)
    while beat:
        yield beat
        if isinstance(beat.step, Experiment):
            yield beat.step.revealed(beat.step.revisited(beat))
            return
        beat = _next_beat(beat)


def _place(lesson: Lesson) -> object:
    return lesson.line.game, lesson.line.shown, lesson.choice, lesson.notes


def _taken_to(lesson: Lesson, beat: Lesson) -> Lesson:
    """A clicker earns no stars. The record keeps that an answer was shown before it was given."""
    return replace(
        lesson.afresh(),
        index=beat.index,
        line=beat.line,
        choice=beat.choice,
        notes=beat.notes,
        part=beat.part,
        seen_by=beat.seen_by,
        inspector=beat.inspector,
        record=beat.record,
        hinted=0,
        finished=False,
    )


def advanced(lesson: Lesson) -> Lesson:
    if beat := _next_beat(lesson):
        return _taken_to(lesson, beat)
    if lesson.index + 1 < len(lesson.steps):
        return _taken_to(lesson, lesson.on_step(lesson.index + 1))
    return lesson


def retreated(lesson: Lesson) -> Lesson:
    beats = list(_beats(lesson, lesson.index))
    places = list(map(_place, beats))
    # From anywhere that a learner's own taps led, Back goes to the start of the step.
    here = places.index(_place(lesson)) if _place(lesson) in places else 1
    if here:
        return _taken_to(lesson, beats[here - 1])
    return _taken_to(lesson, [*_beats(lesson, lesson.index - 1)][-1]) if lesson.index else lesson


def _stage_gives_reply(lesson: Lesson) -> bool:
    """With no words of its author's, a choice of asks has only the comparison's own verdict."""
    step = lesson.step
    if not isinstance(step, Choose) or lesson.choice is None:
        return False
    return not (step.moral or step.replies.get(step.asks[lesson.choice or step.right[0]]))


def slide(lesson: Lesson) -> Slide:
    step = lesson.step
    shown = replace(lesson.seen_as(step.seen_by), watched=True, finished=False)
    cue, asked = shown.cue(), shown.question
    # A step that a learner taps through has a question of its own for a class.
    reworded = asked is not None and asked.text != looked_up(step.text)
    playing_out = shown.moved and not isinstance(step, Do)
    return Slide(
        title=authored(looked_up(step.title or lesson.title)),
        key=str(lesson.outline.reference(lesson.index)),
        number=lesson.index + 1,
        total=len(lesson.steps),
        lead=authored(asked.text) if asked and reworded else cue.text,
        table=step.stage(shown) if step.staged else shown.still_table(),
        question=None if playing_out else asked,
        options=[(it.shown, it.chosen) for it in cue.choices] if isinstance(step, Explore) else (),
        narration=cue.narration,
        reply="" if _stage_gives_reply(shown) else cue.reply,
        moves=list(enumerate(shown.clues, 1)),
        grid=shown.tab_html() if step.tab == "Knowledge" and not shown.veiled else "",
        running=isinstance(step, Experiment) and Progress(*lesson.notes).running,
    )


SHOW = Show(slide, advanced, retreated)
