"""A learner who gets every step of a lesson right."""

from gofish_core.activities.lessons.staged import CHECK, Marking
from gofish_core.engine.events import Dealt
from gofish_core.notebook import DealOut, Do, Explore, Predict, Sample, Trick
from tests.browser import driving


def taps(marks):
    """The taps that turn a blank stage into these marks."""
    return [{"do": "mark", "index": at} for at, mark in enumerate(marks) for _ in range(mark)]


def solution(lesson):
    """Each action of a learner who gets everything right, with the lesson after it."""
    while not lesson.finished:
        step, line = lesson.step, lesson.line
        actions = [{"do": "next"}]
        if isinstance(step, Predict) and lesson.choice is None:
            actions = [{"do": "choose", "label": min(step.right)}]
        elif isinstance(step, Explore) and lesson.choice is None:
            actions = [{"do": "choose", "label": label} for label in step.games]
        elif isinstance(step, Marking) and lesson.unanswered:
            actions = [*taps(step.solution), {"do": "choose", "label": CHECK}]
        elif isinstance(step, Trick | Sample) and step.has_task(lesson):
            actions = [{"do": "choose", "label": lesson.cue().choices[0].label}]
        elif isinstance(step, DealOut) and line.shown < step.last:
            if isinstance(event := line.game.events[line.shown], Dealt):
                actions = [{"do": "deal_to", "target": event.player}]
        elif isinstance(step, Do) and lesson.may_ask:
            move = step.win_from(line.game).moves[len(line.game.moves)]
            actions = [{"do": "pick", "wanted": move.wanted}, {"do": "ask", "target": move.target}]
        for action in actions:
            lesson = lesson.act(action)
            yield action, lesson


def control_for(page, action):
    match action:
        case {"label": label}:
            return page.locator(".gf-choice").and_(page.get_by_text(label, exact=True))
        case {"index": index}:
            return page.locator(f'[data-mark="{index}"]')
        case {"wanted": rank}:
            return driving.card(page, rank)
        case {"target": seat}:
            return driving.player(page, seat)
    return page.locator(".gf-steps").get_by_text("Next")
