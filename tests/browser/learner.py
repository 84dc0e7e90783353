"""A learner who gets every step of a lesson right."""

from gofish_core.engine.events import Dealt
from gofish_core.notebook import DealOut, Do, Explore, Predict
from tests.browser import driving


def winning_asks(step, game):
    """The asks that solve a Do step from here, or None."""
    verdict = step.verdict(game)
    if verdict is not None:
        return [] if verdict else None
    for move in game.legal_asks():
        if (rest := winning_asks(step, game.play(move))) is not None:
            return [move, *rest]
    return None


def solution(lesson):
    """Each action of a learner who gets everything right, with the lesson after it."""
    while not lesson.finished:
        step, line = lesson.step, lesson.line
        actions = [{"do": "next"}]
        if isinstance(step, Predict) and lesson.choice is None:
            actions = [{"do": "choose", "label": min(step.right)}]
        elif isinstance(step, Explore) and lesson.choice is None:
            actions = [{"do": "choose", "label": label} for label in step.games]
        elif isinstance(step, DealOut) and line.shown < step.last:
            if isinstance(event := line.game.events[line.shown], Dealt):
                actions = [{"do": "deal_to", "target": event.player}]
        elif isinstance(step, Do) and lesson.may_ask:
            move = winning_asks(step, line.game)[0]
            actions = [{"do": "pick", "wanted": move.wanted}, {"do": "ask", "target": move.target}]
        for action in actions:
            lesson = lesson.act(action)
            yield action, lesson


def control_for(page, action):
    match action:
        case {"label": label}:
            return page.locator(".gf-choice").and_(page.get_by_text(label, exact=True))
        case {"wanted": rank}:
            return driving.card(page, rank)
        case {"target": seat}:
            return driving.player(page, seat)
    return page.locator(".gf-steps").get_by_text("Next")
