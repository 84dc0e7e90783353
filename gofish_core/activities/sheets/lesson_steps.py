"""Any step of a lesson as it goes on paper: what the pupil is given, and what the key says."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ...deduction import deduce
from ...engine.card_names import plural
from ...engine.events import Dealt
from ...locale.direction import joined, verbatim
from ...locale.notebooks import looked_up
from ...render import knowledge
from ...render.narration import phrases
from ...render.reasons import explain_whether
from ...render.sight import Sight
from ...render.templating import render, stills
from ..lessons.choice_steps import AddUp
from ..lessons.clues import MARKS, setting
from ..lessons.counting import Cases, Ways
from ..lessons.deduction_steps import Fill, Trick
from ..lessons.experiment_steps import Experiment
from ..lessons.lesson import Lesson
from ..lessons.odds_steps import CrossOut
from ..lessons.steps import Watch
from ..lessons.task import Do
from ..library.step_position import StepPosition
from ..own_lesson.own_lesson import OwnLesson
from ..puzzles.puzzle import MAX_MOVES

MOST_EVENTS = 12  # told after a position. A longer step is printed at its end.
OCEAN_CARDS = 8  # for a viewer who sees everything

Cells = dict[tuple[int, str], str]


class Answer(NamedTuple):
    label: str
    reason: str


class PrintedStep(NamedTuple):
    title: str
    text: str
    question: str  # if the words don't already ask it
    given: Markup
    choices: Sequence[str]
    writes: bool  # there is something to work out
    answers: Sequence[Answer]
    several: bool  # any one of the answers will do
    notes: str


def printed_step(own: OwnLesson, index: int) -> PrintedStep:
    lesson, kept = own.lesson(index), own.steps[index]
    step, asked, text = lesson.step, lesson.question, lesson.cue().text
    if isinstance(step, Watch) and isinstance(kept.source, StepPosition) and not kept.words:
        text = phrases()["asking"]["look"]  # Paper has no Next to press.
    if isinstance(step, Fill):
        asked = None  # Its grid asks about every cell.
    return PrintedStep(
        title=looked_up(step.title),
        text=text,
        question=asked.text if asked and asked.text != text else "",
        given=_given(lesson),
        choices=asked.labels if asked else (),
        writes=step.has_task(lesson) and not _needs_screen(lesson),
        answers=_answers(lesson),
        several=bool(asked and len(asked.right) > 1),
        notes=verbatim(kept.notes),
    )


def _needs_screen(lesson: Lesson) -> bool:
    return lesson.step.quick or (isinstance(lesson.step, Do) and not lesson.question)


def _given(lesson: Lesson) -> Markup:
    step, narrator = lesson.step, lesson.narrator
    if not step.has_table:
        setup = step.setup if isinstance(step, Experiment) else ""
        return Markup("<p>{}</p>").format(looked_up(setup)) if setup else Markup()
    game, at = step.game, step.first
    # A step with a task stops where it asks. What follows would give the answer.
    end = at if step.has_task(lesson) else step.last
    at = end if end - at > MOST_EVENTS else at
    sight, later = Sight.at(game, step.seen_by, at), Sight.at(game, step.seen_by, end).events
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
        cells=_cells(lesson, end),
        to_fill=isinstance(step, Fill),
        picture=_picture(lesson if end == step.first else lesson.on_jump(end)),
        on_screen=_needs_screen(lesson),
    )


def _cells(lesson: Lesson, at: int) -> Cells:
    step = lesson.step
    if isinstance(step, Fill):
        return dict.fromkeys(step.asked, "")
    if step.tab != "Knowledge" or step.veils(lesson):
        return {}
    view = step.view(at)
    cells = knowledge.cells(deduce(view), view, range(view.players))
    return {(cell.player, cell.rank): cell.text for cell in cells}


def _picture(lesson: Lesson) -> Markup:
    """Cases to count and trees to add up are drawn as they are on the screen."""
    step = lesson.step
    if not (isinstance(step, CrossOut | AddUp) or isinstance(step.picture, Cases | Ways)):
        return Markup()
    with stills():
        return step.stage(lesson)


def _answers(lesson: Lesson) -> list[Answer]:
    step, narrator, asked = lesson.step, lesson.narrator, lesson.question
    if isinstance(step, Fill):
        return [
            Answer(
                narrator.say(
                    "lesson_sheet.cell",
                    player,
                    wanted=plural(rank),
                    mark=narrator.say(f"stage.{MARKS[mark]}"),
                ),
                explain_whether(step.now, player, rank, narrator).text,
            )
            for (player, rank), mark in zip(step.asked, step.solution, strict=True)
        ]
    if isinstance(step, Trick):
        return [Answer("", explain_whether(step.now, step.player, step.rank, narrator).text)]
    if not asked:
        return []
    if not asked.right:
        return [Answer("", phrases()["lesson_sheet"]["only_the_run"])]
    labels: dict[str, list[str]] = {}
    for label, reason in zip(asked.choices, step.reasons(lesson), strict=True):
        if label in asked.right:
            labels.setdefault(reason, []).append(looked_up(label))
    answers = [Answer(joined(" · ", alike), reason) for reason, alike in labels.items()]
    if isinstance(step, CrossOut):
        gone = (hand for hand, out in zip(step.hands, step.solution, strict=True) if out)
        cases = ", ".join("\u00a0".join(map(str, hand)) for hand in gone)
        answers.append(Answer(phrases()["lesson_sheet"]["crossed_out"], cases))
    return answers
