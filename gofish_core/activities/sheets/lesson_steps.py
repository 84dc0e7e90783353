"""Any step of a lesson as it goes on paper: what the pupil is given, and what the key says."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ...deduction import deduce
from ...engine import View
from ...engine.events import Dealt
from ...locale.direction import joined, verbatim
from ...locale.notebooks import looked_up
from ...render import knowledge
from ...render.narration import phrases
from ...render.templating import render, stills
from ..lessons.clues import setting
from ..lessons.lesson import Lesson
from ..own_lesson.own_lesson import OwnLesson
from ..own_lesson.own_step import Shipped
from ..puzzles.puzzle import MAX_MOVES
from ..questions.question import Question
from ..slide import Answer, Slide

MOST_EVENTS = 12  # told after a position. A longer step is printed at its end.
OCEAN_CARDS = 8  # for a viewer who sees everything


class PrintedStep(NamedTuple):
    slide: Slide
    title: str
    position: Markup
    writes: bool  # there is something to work out
    answers: Sequence[Answer]
    teacher_notes: str


def printed_step(own: OwnLesson, index: int) -> PrintedStep:
    lesson, kept = own.lesson(index), own.steps[index]
    step = lesson.step
    has_task = step.has_task(lesson)
    # A step with a task stops where it asks. What follows would give the answer.
    shown = lesson if has_task or step.last == step.first else lesson.on_jump(step.last)
    with stills():
        slide = shown.slide()._replace(lead=lesson.cue().text)
        revealed = step.revealed(lesson).slide() if lesson.unanswered else slide
    if not (slide.question or kept.words or isinstance(kept.source, Shipped)):
        slide = slide._replace(lead=phrases()["asking"]["look"])  # Paper has no Next to press.
    if slide.paper.blanks:
        slide = slide._replace(question=None)
    return PrintedStep(
        slide=slide,
        title=looked_up(step.title),
        position=_position(shown, slide) if step.has_table else Markup(),
        writes=has_task and not slide.paper.needs_screen,
        answers=[*_right_answers(slide.question), *revealed.paper.answers],
        teacher_notes=verbatim(kept.notes),
    )


def _position(lesson: Lesson, slide: Slide) -> Markup:
    step, narrator, end = lesson.step, lesson.narrator, lesson.line.shown
    at = end if end - step.first > MOST_EVENTS else step.first
    sight, later = lesson.sight_at(at), lesson.sight.events
    view, ocean = sight.view, sight.ocean or ()
    return render(
        "sheets/position",
        **setting(view, narrator),
        says=phrases()["lesson_sheet"],
        hands=sight.hands,
        dealt=Counter(it.player for it in view.events if isinstance(it, Dealt)),
        ocean=ocean[:OCEAN_CARDS] if any(view.hand_sizes) or step.quick else ocean,
        most_moves=MAX_MOVES,
        then=joined(" ", (narrator.event(later, it) for it in range(at, end))),
        cells=dict.fromkeys(slide.paper.blanks, "") or (slide.grid and _known(step.view(end))),
        paper=slide.paper,
    )


def _known(view: View) -> dict[tuple[int, str], str]:
    cells = knowledge.cells(deduce(view), view, range(view.players))
    return {(cell.player, cell.rank): cell.text for cell in cells}


def _right_answers(asked: Question | None) -> list[Answer]:
    """Choices that are right for the same reason share a line."""
    if not asked:
        return []
    if not asked.right:
        return [Answer("", phrases()["lesson_sheet"]["only_the_run"])]
    labels: dict[str, list[str]] = {}
    for choice in asked.choices:
        if choice in asked.right:
            labels.setdefault(asked.reply(choice), []).append(looked_up(choice))
    return [Answer(joined(" · ", alike), reason) for reason, alike in labels.items()]
